"""Bad input, failing systems and signals: one line, the right status, and nothing lost."""

import os
import resource
import signal
import struct
import tempfile
from pathlib import Path

from support.tools import BAD_INPUT, CHUNK, DATA, NO, PLAIN, SANITIZED, SYSTEM, ToolTest, limit, noise

KEY = "-i", DATA / "long.key"


class Faults(ToolTest):
    def setUp(self):
        super().setUp()
        self.sealed = self.ok("mcbits-encrypt", *KEY, stdin=noise(60 * CHUNK))
        self.write("out", b"old")

    def assert_untouched(self):
        self.assertEqual((self.names(), self.read("out")), (["out"], b"old"))

    def test_damaged_files(self):
        def flipped(i):
            return self.sealed[:i] + bytes([self.sealed[i] ^ 1]) + self.sealed[i + 1 :]

        footer = self.sealed.index(b"\n--- ")
        for status, message, data in (
            (NO, "damaged", flipped(len(self.sealed) - 1)),
            (NO, "cut short", self.sealed[: -CHUNK - 16]),
            (NO, "cut short", self.sealed[: footer + 55]),
            (NO, "more data", self.sealed + b"\n"),
            (NO, "MAC", self.sealed[:footer] + b"\n-> extra\n" + self.sealed[footer:]),
            (BAD_INPUT, "header is cut short", self.sealed[:500]),
            (BAD_INPUT, "CRLF", self.sealed.replace(b"\n", b"\r\n")),
            (BAD_INPUT, "another version", flipped(20)),
            (BAD_INPUT, "not an age file", PLAIN),
            (BAD_INPUT, "empty", b""),
            (BAD_INPUT, "armor is cut short", (DATA / "short.age").read_bytes()[:999]),
        ):
            self.fails(status, message, "mcbits-decrypt", *KEY, "-o", "out", stdin=data)
            self.assert_untouched()
        self.fails(NO, "wrong key", "mcbits-decrypt", "-i", DATA / "x25519.key", "-o", "out", stdin=self.sealed)
        self.fails(NO, "with -i", "mcbits-decrypt", "-o", "out", stdin=self.sealed)
        self.assert_untouched()

    def test_full_disk(self):
        for tool, data in ("mcbits-decrypt", self.sealed), ("mcbits-encrypt", noise(60 * CHUNK)):
            self.fails(SYSTEM, "no space", tool, *KEY, "-o", "/dev/full", stdin=data)
            full = limit(resource.RLIMIT_FSIZE, 2 << 20)
            self.fails(SYSTEM, "out: cannot write", tool, *KEY, "-o", "out", stdin=data, **full)
            self.assert_untouched()

    def test_signals(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL:
            default = {"preexec_fn": lambda: [signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)]}
            process = self.start("mcbits-decrypt", *KEY, "-o", "out", **default)
            # This is more than the pipe and the tool's buffers hold, so some plaintext has been written.
            process.stdin.write(self.sealed[:-100])
            process.stdin.flush()
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assert_untouched()

    def test_an_access_list_is_kept_and_none_is_gained(self):
        # Version 2, then (tag, rights, id) for the owner, user 1234, the group, the mask and the others.
        entries = (1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)
        acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
        name = "system.posix_acl_access"
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            listed, plain = Path(folder, "listed"), Path(folder, "plain")
            listed.touch()
            plain.touch(0o640)
            try:
                os.setxattr(listed, name, acl)
            except OSError as error:
                self.skipTest(f"/dev/shm takes no access lists: {error}")
            os.setxattr(folder, "system.posix_acl_default", acl)
            for path in listed, plain:
                self.ok("mcbits-decrypt", *KEY, "-o", path, DATA / "long.age")
            self.assertEqual((os.getxattr(listed, name), listed.read_bytes()), (acl, PLAIN))
            self.assertNotIn(name, os.listxattr(plain))

    def test_output_that_is_the_input(self):
        os.link(self.dir / "out", self.dir / "alias")
        for name in "out", "./out", "alias":
            self.fails(BAD_INPUT, "also the input", "mcbits-encrypt", *KEY, "-o", name, "out")
        with (self.dir / "out").open("ab") as log:
            self.fails(BAD_INPUT, "also the input", "mcbits-encrypt", *KEY, "--force", "out", stdout=log)
        self.assertEqual(self.read("out"), b"old")
        self.ok("mcbits-encrypt", *KEY, "--force", "-o", "out", "out")
        self.assertTrue(self.read("out").startswith(b"age-"))
        self.ok("mcbits-decrypt", *KEY, "--force", "-o", "out", "out")
        self.assertEqual(self.read("out"), b"old")

    def test_costs_are_refused_before_memory_is_spent(self):
        small = {} if SANITIZED else limit(resource.RLIMIT_AS, 128 << 20)
        costly = (DATA / "passphrase.age").read_bytes().replace(b" 18\n", b" 23\n")
        self.fails(BAD_INPUT, "work factor", "mcbits-decrypt", stdin=costly, **small)
        endless = "(printf 'age-encryption.org/v1\\n-> '; cat /dev/zero) 2>/dev/null | mcbits-decrypt"
        self.fails(BAD_INPUT, "larger than 2 MiB", "sh", "-c", endless, **small)
        if small:
            flags = "--passphrase-fd", 0, DATA / "passphrase.age"
            self.fails(SYSTEM, "memory", "mcbits-decrypt", *flags, stdin=b"correct horse", **small)

    def test_closed_streams(self):
        self.fails(SYSTEM, "standard input", "sh", "-c", 'mcbits-encrypt "$@" -o out <&-', "sh", *KEY)
        self.fails(SYSTEM, "standard output", "sh", "-c", 'mcbits-encrypt "$@" >&-', "sh", *KEY)
        self.assert_untouched()
        process = self.start("mcbits-encrypt", *KEY, "/dev/zero")
        process.stdout.close()
        self.assertEqual((process.wait(), process.stderr.read()), (-signal.SIGPIPE, b""))

    def test_bad_usage(self):
        for message, flags in (
            ("no recipient", []),
            ("--help", ["--bogus"]),
            ("excludes", ["-p", *KEY]),
            ("--threads takes", [*KEY, "--threads", "0"]),
            ("--threads takes", [*KEY, "--threads", "-1"]),
            ("--threads takes", [*KEY, "--threads", "1e9"]),
            ("empty", [*KEY, "-o", ""]),
            ("no use", ["-r", "age1", "--passphrase-fd", "0"]),
            ("not expected", [*KEY, "a", "b"]),
        ):
            self.fails(BAD_INPUT, message, "mcbits-encrypt", *flags)
        self.fails(SYSTEM, r"a\x0a\x1b[2J{}: cannot open", "mcbits-encrypt", *KEY, "a\n\x1b[2J{}")
        self.fails(SYSTEM, "is a directory", "mcbits-encrypt", *KEY, ".")
        self.fails(SYSTEM, "is a directory", "mcbits-encrypt", *KEY, "-o", ".")
        self.fails(SYSTEM, "cannot create", "mcbits-encrypt", *KEY, "-o", "missing/out")
        self.assert_untouched()
