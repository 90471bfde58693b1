"""ct-aes."""

import os

from support.tools import BAD_INPUT, DATA, NO, OK, PLAIN, SANITIZED, SYSTEM, ToolTest, needs, noise

SEAL, OPEN, CTR = (("ct-aes", verb, "--key-file", "key") for verb in ("gcm-seal", "gcm-open", "ctr"))
SALTED = "ct-aes", "ctr", "--passphrase-fd", 0
PIECE = 256 << 10


class CtAes(ToolTest):
    def setUp(self):
        super().setUp()
        self.ok("ct-aes", "keygen", "-o", "key")

    def test_a_known_answer_on_every_implementation(self):
        """Test case 2 of McGrew and Viega's specification of GCM."""
        self.write("key", bytes(16))
        expected = bytes.fromhex("0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf")
        for flags in [], ["--impl", "bitsliced"], ["--impl", "table"], ["--backend", "portable"]:
            done = self.call(*SEAL, "--iv", "0x" + "00" * 12, *flags, stdin=bytes(16))
            self.assertEqual((done.returncode, done.stdout), (OK, expected))
            self.assertEqual("leaks the key" in done.stderr, "table" in flags)

    def test_frozen_files(self):
        self.assertEqual(self.ok(*OPEN[:3], DATA / "symmetric.secret", DATA / "plain.gcm"), PLAIN)
        self.assertEqual(self.ok(*SALTED, "-d", DATA / "plain.enc", stdin=b"correct horse\r\n"), PLAIN)

    def every_way(self, sealed, *flags):
        """Opens it from a pipe and from a file, to a pipe and to a file. Yields the status and the output."""
        for source in "-", self.write("sealed", sealed):
            done = self.call(*OPEN, *flags, source, stdin=sealed)
            yield done.returncode, done.stdout
            self.write("out", b"")
            yield self.call(*OPEN, *flags, source, "-o", "out", stdin=sealed).returncode, self.read("out")

    def test_nothing_is_released_unless_the_tag_is_right(self):
        flags = "--aad-file", self.write("aad", noise(PIECE + 99)), "--tag-bytes", 13
        for size in 0, PIECE - 1, PIECE, 2 * PIECE + 1, 33 * PIECE:
            sealed = self.ok(*SEAL, *flags, stdin=noise(size))
            self.assertEqual(len(sealed), 12 + size + 13)
            self.assertTrue(set(self.every_way(sealed, *flags)) == {(OK, noise(size))}, size)
            damaged = sealed[:-14] + bytes([sealed[-14] ^ 1]) + sealed[-13:]
            self.assertTrue(set(self.every_way(damaged, *flags)) == {(NO, b"")}, size)
        self.fails(NO, "sealed: the tag is wrong", *OPEN, self.write("sealed", sealed))
        self.assertEqual(self.names(), ["aad", "key", "out", "sealed"])

    def test_each_sealing_has_a_fresh_nonce(self):
        first, second = self.ok(*SEAL, stdin=PLAIN), self.ok(*SEAL, stdin=PLAIN)
        self.assertNotEqual(first[:12], second[:12])
        self.assertEqual(self.ok(*OPEN, "--iv", first[:12].hex(), stdin=first[12:]), PLAIN)

    def test_a_file_that_changes_after_its_check_is_not_released(self):
        data = noise(40 * PIECE)
        sealed = self.ok(*SEAL, stdin=data)
        process = self.start(*OPEN, self.write("sealed", sealed))
        first = process.stdout.read(1)
        with (self.dir / "sealed").open("r+b") as file:
            file.seek(30 * PIECE + 100)
            file.write(bytes([sealed[file.tell()] ^ 1]))
        self.assertTrue(first + process.stdout.read() == data[: 30 * PIECE])
        self.assertEqual((process.wait(), b"changed while" in process.stderr.read()), (NO, True))

    @needs("openssl")
    def test_ctr_agrees_with_openssl(self):
        data, iv = noise(3 * PIECE + 5), "ff" * 14 + "f000"
        self.write("plain", data)
        for bits in 128, 192, 256:
            enc, key = ("openssl", "enc", f"-aes-{bits}-ctr"), noise(bits // 8)
            self.write("key", key.hex().upper().encode() + b"\r\n" if bits == 192 else key)
            done = self.call(*CTR, "--iv", iv, stdin=data)
            self.assertTrue(done.stdout == self.ok(*enc, "-K", key.hex(), "-iv", iv, stdin=data))
            self.assertRegex(done.stderr, r"\Act-aes: warning: ctr does not authenticate.*\n\Z")

            iterations = [] if bits == 256 else ["-iter", bits]
            enc += "-pbkdf2", "-pass", "pass: sésame ", *iterations
            ours = *SALTED, *([] if bits == 256 else ["--bits", bits, "--iter", bits])
            line = " sésame \n".encode()
            self.assertTrue(self.ok(*enc, "-d", stdin=self.ok(*ours, "plain", stdin=line)) == data)
            done = self.call(*ours, "-d", "-q", stdin=line + self.ok(*enc, stdin=data))
            self.assertTrue((done.stdout, done.stderr) == (data, ""))

    def test_text_is_not_silently_a_key(self):
        key = self.read("key")
        for message, text in (
            ("damaged hex", key[:16]),
            ("cut short", key[:24]),
            ("5 hex digits", key[:32]),
            ("damaged hex", b"0123456789abcdef0123456789abcdeO"),
            ("another version", key.replace(b"/1", b"/2")),
        ):
            self.write("key", text)
            self.fails(BAD_INPUT, message, *SEAL)
        self.write("key", b"YELLOW SUBMARINE")
        done = self.call(*SEAL)
        self.assertEqual((done.returncode, "its 16 characters are the key" in done.stderr), (OK, True))

    def test_bad_input(self):
        with (self.dir / "huge").open("wb") as file:
            file.truncate(2**36 - 3)
        self.write("plain", PLAIN)
        for message, command in (
            ("too long for one message", [*SEAL, "huge"]),
            ("too long for one message", [*OPEN, "huge"]),
            ("too short to hold a nonce and a tag", [*OPEN, self.write("short", noise(27))]),
            ("4 or 8, not 11", [*SEAL, "--tag-bytes", 11]),
            ("32 hex digits, not 24", [*CTR, "--iv", "00" * 12]),
            ("pairs of hex digits", [*SEAL, "--iv", "abc"]),
            ("needs --key-file and --iv", CTR),
            ("no implementation 'fast'", [*SEAL, "--impl", "fast"]),
            ("no implementation 'vaes'", [*SEAL, "--impl", "vaes", "--backend", "portable"]),
            ("neither 32, 48 or 64 hex digits nor 16, 24 or 32 raw", [*SEAL[:3], self.write("odd", noise(17))]),
            ("no file of openssl enc", [*SALTED, "-d", "plain"]),
            ("base64", [*SALTED, "-d", self.write("text", b"U2FsdGVkX1" + b"A" * 30)]),
            ("passphrase is empty", [*SALTED, "plain"]),
            ("passphrase is empty", [*SALTED, "-d", DATA / "plain.enc"]),
            ("already encrypted", [*SALTED, DATA / "plain.enc"]),
            ("128, 192 or 256", ["ct-aes", "keygen", "--bits", 200]),
            ("the key file", [*SEAL, "-o", "key"]),
            ("the input", [*SEAL, "-o", "plain", "plain"]),
            ("one file only", [*SEAL, "--aad-file", "-"]),
        ):
            self.fails(BAD_INPUT, message, *command)
        self.fails(SYSTEM, "no space", *SEAL, "plain", "-o", "/dev/full")

    def test_memory_is_bounded(self):
        with (self.dir / "big").open("wb") as file:
            file.truncate(100 << 20)
        script = " ".join((*SEAL, "big |", *OPEN, "| cmp - big"))
        self.assertLess(self.peak_kib("bash", "-o", "pipefail", "-c", script), (320 if SANITIZED else 32) << 10)
        self.env["TMPDIR"] = os.fspath(self.dir / "missing")
        self.fails(SYSTEM, "a temporary file in", *OPEN, stdin=bytes(9 << 20))
