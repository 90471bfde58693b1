"""auth256."""

import codecs
import json
import os
import shutil

from support.tools import BAD_INPUT, DATA, NO, OK, PLAIN, SANITIZED, SYSTEM, ToolTest, noise

TOOL = "auth256", "--key-file", "key"
CHECK = *TOOL, "--check"
NONCE = "--nonce", "ab" * 24
ODD_NAMES = [" two  spaces ", "back\\slash", "new\nline", "cr\r", "*star", "[a,b]", "é", os.fsdecode(b"\xff\x1b")]


class Auth256(ToolTest):
    def setUp(self):
        super().setUp()
        self.ok("auth256", "--keygen", "-o", "key")

    def test_a_key_is_private_and_is_not_replaced(self):
        key = self.read("key")
        self.assertRegex(key, rb"\A# lanewise-symmetric-key/1\n[0-9a-f]{64}\n\Z")
        self.assertEqual((self.dir / "key").stat().st_mode & 0o777, 0o600)
        self.fails(BAD_INPUT, "--force", "auth256", "--keygen", "-o", "key")
        self.fails(BAD_INPUT, "key file", *TOOL, "-o", "key")
        self.fails(BAD_INPUT, "secret key", "auth256", "--key-file", self.write("other", noise(32)), "-o", "key")
        self.assertEqual(self.read("key"), key)
        self.ok("auth256", "--keygen", "-o", "key", "--force")
        self.assertNotEqual(self.read("key"), key)

    def test_frozen_tags(self):
        shutil.copy(DATA / "symmetric.secret", self.dir / "key")
        self.write("plain.txt", PLAIN)
        self.assertEqual(self.ok(*CHECK, DATA / "plain.tags"), b"plain.txt: OK\n" * 2)
        self.assertEqual(self.ok(*CHECK, "--mode", "wc", *NONCE, DATA / "plain.wc-tag"), b"plain.txt: OK\n")

    def test_pipes_threads_and_back_ends_agree(self):
        data = noise((5 << 20) + 3)
        self.write("big", data)
        for mode in [], ["--mode", "wc", *NONCE]:
            expected = self.ok(*TOOL, *mode, stdin=data)
            self.assertRegex(expected, rb"\A[0-9a-f]{64}  -\n\Z")
            for flags in ["--threads", 1], ["--threads", 7], ["--backend", "portable"]:
                self.assertEqual(self.ok(*TOOL, *mode, *flags, "big"), expected[:66] + b"big\n")
        self.assertEqual(
            self.ok("sh", "-c", "(head -c 9 >/dev/null; $*) <big", "sh", *TOOL), self.ok(*TOOL, stdin=data[9:])
        )

    def test_any_name_survives_a_list(self):
        for name in ODD_NAMES:
            self.write(name, os.fsencode(name))
        text, objects = self.ok(*TOOL, *ODD_NAMES), self.ok(*TOOL, "--json", *ODD_NAMES)
        self.assertRegex(text.split(b"\n")[2], rb"\A\\[0-9a-f]{64}  new\\nline\Z")
        self.assertEqual([json.loads(line)["file"] for line in objects.splitlines()][:-1], ODD_NAMES[:-1])
        for listed in text, objects, codecs.BOM_UTF8 + b"# saved\r\n\r\n" + text.replace(b"\n", b"\r\n").strip(b"\r\n"):
            self.assertEqual(self.ok(*CHECK, stdin=listed).count(b": OK\n"), len(ODD_NAMES))

    def test_a_check_reports_everything(self):
        listed = self.write("list", self.ok(*TOOL, *(self.write(name, PLAIN) for name in "abcd")))
        self.write("a", PLAIN + b"\0")
        self.write("d", b"")
        (self.dir / "b").unlink()
        done = self.call(*CHECK, listed)
        self.assertEqual((done.returncode, done.stdout), (NO, b"a: FAILED\nb: FAILED open or read\nc: OK\nd: FAILED\n"))
        self.assertRegex(done.stderr, "b: cannot open.*\n.*of 4 listed, 2 did not match and 1 could not be read\n")
        statuses = [
            json.loads(line)["status"] for line in self.call(*CHECK, "--json", "-q", listed).stdout.splitlines()
        ]
        self.assertEqual(statuses, ["mismatch", "unreadable", "mismatch"])

    def test_malformed_lines_are_named_and_fail_the_check(self):
        good = self.ok(*TOOL, self.write("a", PLAIN))
        for bad in good[2:], good[:64], b"\\" + good[:66] + b"\\t", b"{}", good[:66] + b"-", good[:66] + b"a\0b":
            done = self.call(*CHECK, stdin=bad + b"\n" + good.replace(good[:64], good[:64].upper()))
            self.assertEqual((done.returncode, done.stdout), (BAD_INPUT, b"a: OK\n"), bad)
            self.assertIn("standard input:1: ", done.stderr)
        self.fails(BAD_INPUT, "lists no file", *CHECK, stdin=b"# nothing\n")

    def test_a_bad_list_does_not_stop_the_others(self):
        good = self.write("good", self.ok(*TOOL, self.write("a", PLAIN)))
        other_mode = self.write("wc", self.ok(*TOOL, "--json", "--mode", "wc", *NONCE, "a"))
        for bad, status, message in (
            ("missing", SYSTEM, "missing: cannot open"),
            (self.write("empty", b""), BAD_INPUT, "lists no file"),
            (self.write("prose", b"word\n" * 99), BAD_INPUT, "prose:10: expected.*\n.*no list of tags"),
            (other_mode, BAD_INPUT, "wc:1: this line is for --mode wc"),
        ):
            done = self.call(*CHECK, bad, good)
            self.assertEqual((done.returncode, done.stdout), (status, b"a: OK\n"))
            self.assertRegex(done.stderr, message)
        self.fails(BAD_INPUT, "a listed file", *CHECK, good, "-o", "a")
        self.assertEqual(self.read("a"), PLAIN)

    def test_a_missing_file_does_not_stop_the_others(self):
        done = self.call(*TOOL, "missing", ".", self.write("a", PLAIN))
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (SYSTEM, self.ok(*TOOL, "a"), 2))

    def test_raw_mode(self):
        raw = "auth256", "--mode", "raw", "--key-file", self.write("long", noise(1024)), "--layout", 8
        bare = self.ok(*raw, self.write("a", noise(1000)))
        padded = self.ok(*raw, "--pad-file", self.write("pad", noise(32)), "a")
        self.assertEqual(int(bare[:64], 16) ^ int(padded[:64], 16), int(noise(32).hex(), 16))
        self.assertEqual(self.call(*raw, "--pad-file", "pad", "-c", stdin=padded).returncode, OK)
        self.assertEqual(self.call(*raw, "-c", stdin=padded).returncode, NO)
        self.fails(BAD_INPUT, "long: the raw key has only 1024 bytes", *raw, stdin=noise(1024))

    def test_bad_usage(self):
        self.write("a", PLAIN)
        for message, flags in (
            ("needs --nonce", ["--mode", "wc"]),
            ("one input", ["--mode", "wc", *NONCE, "a", "a"]),
            ("48 hex digits, not 4", ["--nonce", "abcd"]),
            ("need --mode raw", ["--layout", 8]),
            ("it is text", ["--mode", "raw"]),
            ("file, wc or raw", ["--mode", "cbc"]),
            ("one file only", ["-", "-"]),
            ("an input", ["a", "-o", "a"]),
        ):
            self.fails(BAD_INPUT, message, *TOOL, *flags)
        self.fails(BAD_INPUT, "--keygen", "auth256", "a")
        self.write("key", b"ab" * 31 + b"\n")
        self.fails(BAD_INPUT, "key: it has 62 hex digits, not 64", *TOOL)

    def test_memory_is_bounded(self):
        with (self.dir / "big").open("wb") as file:
            file.truncate(200 << 20)
        self.assertLess(self.peak_kib(*TOOL, "--threads", 1000, "big"), (320 if SANITIZED else 32) << 10)
