"""fsb-hash. Its lists are those of auth256, whose tests try their odd forms."""

import json

from support.tools import BAD_INPUT, DATA, NO, SYSTEM, ToolTest

FSB = "fsb-hash"
FROZEN = DATA / "abc.fsb"
LINES = FROZEN.read_bytes().splitlines(keepends=True)


class FsbHash(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("abc", b"abc")

    def test_known_digests(self):
        self.assertEqual([self.ok(FSB, "--size", size, "abc") for size in (48, 160, 224, 256, 384, 512)], LINES[:6])
        self.assertEqual(self.ok(FSB, stdin=b"abc"), LINES[3].replace(b"  abc", b"  -"))
        self.assertEqual(self.ok(FSB, "--json", "abc"), LINES[6])

    def test_the_collision_of_the_thesis(self):
        for message in "d810d0d1f9a5", "6e80310bfdc2":
            self.assertEqual(self.ok(FSB, "--size", 48, stdin=bytes.fromhex(message)), b"3b5f861e2275  -\n")

    def test_a_check_takes_each_size_from_its_line(self):
        self.assertEqual(self.ok(FSB, "--check", FROZEN), b"abc: OK\n" * 7)
        saved = FROZEN.read_text().replace("\n", "\r\n").encode("utf-8-sig")
        self.assertEqual(self.ok(FSB, "-c", stdin=saved), b"abc: OK\n" * 7)
        self.write("abc", b"abd")
        done = self.call(FSB, "--check", "--json", FROZEN)
        verdict = {"format": "lanewise-fsb-check/1", "file": "abc", "status": "mismatch"}
        self.assertEqual((done.returncode, [*map(json.loads, done.stdout.splitlines())]), (NO, [verdict] * 7))

    def test_refusals(self):
        self.fails(BAD_INPUT, "384 or 512 bits, not 128", FSB, "--size", 128, "abc")
        self.fails(BAD_INPUT, ":1: expected a digest of 64 hex", FSB, "--size", 256, "-c", stdin=LINES[0])
        self.fails(BAD_INPUT, ":1: expected a digest of 12 or 40", FSB, "-c", stdin=LINES[0][2:])
        self.fails(BAD_INPUT, "an input", FSB, "-o", "abc", "abc")
        done = self.call(FSB, "absent", "abc")
        self.assertEqual((done.returncode, done.stdout), (SYSTEM, LINES[3]))
