"""mcbits-kem."""

import hashlib
import json
import os

from support.tools import BAD_INPUT, DATA, SANITIZED, ToolTest

KNOWN = json.loads((DATA / "mceliece.json").read_text())

# The first 32 bytes from NIST's generator, for record 0 of every set.
SEED = "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d"


def kem(verb, name="mceliece6960119f"):
    return "mcbits-kem", verb, "--set", name


class Kem(ToolTest):
    def test_every_set_gives_its_known_answer(self):
        sets = {entry["name"]: entry for entry in map(json.loads, self.ok("mcbits-kem", "sets", "--json").splitlines())}
        self.assertEqual(set(sets), {known["set"] for known in KNOWN})
        self.assertEqual(len(self.ok("mcbits-kem", "sets").splitlines()), 21)
        for i, known in enumerate(KNOWN):
            seed = self.write("seed", f"0x{SEED.upper()}\r\n".encode() if i % 2 else bytes.fromhex(SEED))
            self.ok(*kem("keygen", known["set"]), "--pk", "pk", "--sk", "sk", "--seed-file", seed, "--force")
            for half, size in ("pk", "public_key_bytes"), ("sk", "secret_key_bytes"):
                self.assertEqual(hashlib.sha256(self.read(half)).hexdigest(), known[f"{half}_sha256"])
                self.assertEqual(len(self.read(half)), sets[known["set"]][size])
            flags = "--sk", "sk", "--ct", "-", "--ss", "-"
            self.assertEqual(
                self.ok(*kem("decap", known["set"]), *flags, stdin=bytes.fromhex(known["ct"])).hex(), known["ss"]
            )

    def exchange(self):
        self.ok("mcbits-kem", "--backend", "portable", *kem("keygen")[1:], "--pk", "pk", "--sk", "sk")
        self.ok(*kem("encap"), "--pk", "pk", "--ct", "ct", "--ss", "sent", "--count", 5)

    def test_many_ciphertexts_and_one_bad_one(self):
        self.exchange()
        damaged = bytearray(self.read("ct"))
        damaged[2 * 194] ^= 1
        self.ok(*kem("decap"), "--sk", "sk", "--ct", self.write("ct", damaged), "--ss", "got")
        sent, got = ([data[i : i + 32] for i in range(0, len(data), 32)] for data in map(self.read, ("sent", "got")))
        self.assertEqual([a == b for a, b in zip(sent, got, strict=True)], [True, True, False, True, True])
        self.assertEqual(len(set(sent)), 5)
        for name in "sk", "sent", "got":
            self.assertEqual((self.dir / name).stat().st_mode & 0o777, 0o600)

    def test_batches_do_not_depend_on_threads_or_pipes(self):
        self.ok(*kem("keygen", "mceliece348864pcf"), "--pk", "pk", "--sk", "sk")
        self.ok(
            *kem("encap", "mceliece348864pc"),
            "--pk",
            "pk",
            "--ct",
            "ct",
            "--ss",
            "sent",
            "--count",
            2100,
            "--threads",
            3,
        )
        sent = self.read("sent")
        self.assertEqual(len({sent[i : i + 32] for i in range(0, len(sent), 32)}), 2100)
        decap = *kem("decap", "mceliece348864pc"), "--sk", "sk", "--ss", "-"
        for threads in 1, 4:
            self.assertEqual(self.ok(*decap, "--ct", "ct", "--threads", threads), sent)
            self.assertEqual(self.ok(*decap, "--ct", "-", "--threads", threads, stdin=self.read("ct")), sent)

        # A secret does not wait for the next ciphertext.
        process = self.start(*decap, "--ct", "-", bufsize=0)
        for i in range(3):
            process.stdin.write(self.read("ct")[128 * i : 128 * (i + 1)])
            self.assertEqual(process.stdout.read(32), sent[32 * i : 32 * (i + 1)])

    def test_memory_is_bounded_on_any_number_of_threads(self):
        name = "mceliece8192128pcf"
        flags = "--ct", "ct", "--threads", 1000
        self.ok(*kem("keygen", name), "--pk", "pk", "--sk", "sk")
        count = 600 if SANITIZED else 100000
        peaks = [self.peak_kib(*kem("encap", name), *flags, "--pk", "pk", "--ss", "sent", "--count", count)]
        peaks += [self.peak_kib(*kem("decap", name), *flags, "--sk", "sk", "--ss", "got")]
        self.assertEqual(self.read("got"), self.read("sent"))
        self.assertTrue(SANITIZED or max(peaks) < 64 << 10, peaks)

    def test_padding_late_in_a_batch_releases_no_secret(self):
        self.exchange()
        good = self.read("ct") * 300
        bad = bytearray(good)
        for index in 1234, 1400:
            bad[index * 194 + 193] |= 0x08
        self.write("bad", bad)
        before = self.names()
        decap = *kem("decap"), "--sk", "sk", "--threads", 3
        for output in "-", "/dev/stdout", "got":
            self.fails(BAD_INPUT, "bad: ciphertext 1234: padding", *decap, "--ct", "bad", "--ss", output)
            self.fails(BAD_INPUT, "input: ciphertext 1234: padding", *decap, "--ct", "-", "--ss", output, stdin=bad)
        self.assertEqual(self.ok(*decap, "--ct", "-", "--ss", "-", stdin=good), self.read("sent") * 300)
        self.assertEqual(self.names(), before)

        with (self.dir / "ct").open("rb") as file:
            os.lseek(file.fileno(), 194, os.SEEK_SET)
            process = self.start(*decap, "--ct", "-", "--ss", "-", stdin=file)
            self.assertEqual(process.communicate()[0], self.read("sent")[32:])

    def test_held_secrets_are_released_to_a_writer_that_waits(self):
        self.exchange()
        process = self.start(*kem("decap"), "--sk", "sk", "--ct", "-", "--ss", "-", bufsize=0)
        for i in range(5):
            process.stdin.write(self.read("ct")[194 * i : 194 * (i + 1)])
            self.assertEqual(process.stdout.read(32), self.read("sent")[32 * i : 32 * (i + 1)])
        self.assertEqual((process.communicate()[0], process.returncode), (b"", 0))

    def test_bad_input_writes_nothing(self):
        self.exchange()
        before = {name: self.read(name) for name in self.names()}
        padded = bytearray(self.read("ct"))
        padded[3 * 194 + 193] |= 0x80
        decap = "--sk", "sk", "--ct", "-", "--ss", "got"
        self.fails(BAD_INPUT, "ciphertext 3: padding", *kem("decap"), *decap, stdin=padded)
        self.fails(BAD_INPUT, "969 bytes", *kem("decap"), *decap, stdin=self.read("ct")[:-1])
        self.fails(BAD_INPUT, "0 bytes", *kem("decap"), *decap)
        self.fails(BAD_INPUT, "size for mceliece6960119", *kem("decap", "mceliece348864"), *decap)
        self.fails(
            BAD_INPUT,
            "1130 bytes, but each ciphertext of mceliece6960119f has 194; that is the size for 5 of mceliece6960119pc",
            *kem("decap"),
            *decap,
            stdin=bytes(1130),
        )
        self.fails(BAD_INPUT, "size of a public key of mceliece6960119f", *kem("decap"), *decap[2:], "--sk", "pk")
        self.fails(BAD_INPUT, "unknown set", *kem("decap", "kyber"), *decap)
        self.fails(BAD_INPUT, "--force", *kem("keygen"), "--pk", "pk", "--sk", "sk")
        self.fails(BAD_INPUT, "--force", *kem("encap"), "--pk", "pk", "--ct", "ct", "--ss", "sent")
        self.fails(BAD_INPUT, "other output", *kem("keygen"), "--pk", "new", "--sk", "./new")
        self.fails(BAD_INPUT, "an input", *kem("decap"), "--sk", "sk", "--ct", "ct", "--ss", "sk", "--force")
        self.fails(BAD_INPUT, "62 hex", *kem("keygen"), "--pk", "a", "--sk", "b", "--seed-file", "-", stdin=b"0" * 62)
        self.fails(BAD_INPUT, "sets, keygen, encap, decap, seal, open", "mcbits-kem")
        self.fails(BAD_INPUT, "--pk is required; see mcbits-kem encap --help", *kem("encap"))
        self.assertEqual({name: self.read(name) for name in self.names()}, before)
