"""Encrypting and decrypting, when all goes well."""

import hashlib
import json
import os
import threading

from support.tools import BAD_INPUT, CHUNK, DATA, NO, PLAIN, SANITIZED, ToolTest, noise

PASSPHRASE = b"correct horse\n"


class FrozenFormats(ToolTest):
    def test_old_files_open(self):
        for name in "long", "short", "x25519", "xwing", "protected":
            flags = "-i", DATA / f"{name}.key", "--passphrase-fd", 0
            self.assertEqual(self.ok("mcbits-decrypt", *flags, DATA / f"{name}.age", stdin=PASSPHRASE), PLAIN)
        opened = self.ok("mcbits-decrypt", "--passphrase-fd", 0, DATA / "passphrase.age", stdin=PASSPHRASE)
        self.assertEqual(opened, PLAIN)

    def test_each_set_opens_its_own_stanza(self):
        keys = [line for line in (DATA / "short.key").read_bytes().splitlines() if line.startswith(b"AGE-")]
        self.assertEqual(len(keys), 5)
        for key in keys:
            self.assertEqual(self.ok("mcbits-decrypt", "-i", "-", DATA / "short.age", stdin=key), PLAIN)

    def test_old_keys_give_the_same_public_files(self):
        for name, digest in {
            "long.key": "2295b9f9c11668d3e476e9fadf98251e5ebab7f75530efb848f6d6fa4d9b5510",
            "short.key": "ca41faf546d19672557c666f1f101cbb606efa93441bf58e2a0e3bf8ba5048bb",
        }.items():
            self.assertEqual(hashlib.sha256(self.ok("mcbits-keygen", "-y", DATA / name)).hexdigest(), digest)


class RoundTrips(ToolTest):
    def test_files_and_pipes(self):
        self.keygen()
        for size in 0, 1, CHUNK, CHUNK + 1, 50 * CHUNK + 3:
            for armor in [], ["-a"]:
                self.ok("mcbits-encrypt", "-R", "key.pub", *armor, "-o", "sealed", self.write("in", noise(size)))
                self.ok("mcbits-decrypt", "-i", "key", "-o", "out", "sealed")
                self.assertEqual(self.read("out"), noise(size))
                sealed = self.ok("mcbits-encrypt", "-R", "key.pub", *armor, "--threads", 5, stdin=noise(size))
                self.assertEqual(self.ok("mcbits-decrypt", "-i", "key", "-", stdin=sealed), noise(size))

    def test_many_recipients(self):
        for name in "a", "b", "c", "stranger":
            self.keygen(name)
        self.write("team", self.read("a.pub") + b"\n# Bob\n" + self.read("b.pub"))
        lattice = self.ok("mcbits-keygen", "-y", DATA / "xwing.key").decode().strip()
        sealed = self.ok("mcbits-encrypt", "-R", "team", "-r", lattice, "-R", "c.pub", stdin=PLAIN)
        for key in "a", "b", "c", DATA / "xwing.key":
            self.assertEqual(self.ok("mcbits-decrypt", "-i", "stranger", "-i", key, stdin=sealed), PLAIN)
        self.fails(NO, "wrong key", "mcbits-decrypt", "-i", "stranger", stdin=sealed)
        self.fails(BAD_INPUT, "X25519", "mcbits-encrypt", "-R", "team", "-i", DATA / "x25519.key")

    def test_passphrase_may_precede_the_data(self):
        sealed = self.ok("mcbits-encrypt", "-p", "--passphrase-fd", 0, stdin=b"\xef\xbb\xbf a b \r\n" + PLAIN)
        self.assertRegex(sealed, rb"-> scrypt \S+ 18\n")
        self.assertEqual(self.ok("mcbits-decrypt", "--passphrase-fd", 0, stdin=b" a b \n" + sealed), PLAIN)
        self.fails(NO, "wrong passphrase", "mcbits-decrypt", "--passphrase-fd", 0, stdin=b"a b\n" + sealed)
        self.fails(BAD_INPUT, "--passphrase-fd", "mcbits-decrypt", stdin=sealed)
        self.fails(NO, "leave out -i", "mcbits-decrypt", "-i", DATA / "long.key", stdin=sealed)
        self.fails(BAD_INPUT, "empty", "mcbits-encrypt", "-p", "--passphrase-fd", 0, stdin=b"\n")

    def test_armor_as_mail_and_editors_leave_it(self):
        armor = (DATA / "short.age").read_bytes()
        for text in armor.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + armor, b"\n \n" + armor + b" \n\n", armor[:-1]:
            self.assertEqual(self.ok("mcbits-decrypt", "-i", DATA / "short.key", stdin=text), PLAIN)

    def test_inspect(self):
        for name, armored, stanzas in ("long", False, 1), ("short", True, 5):
            report = json.loads(self.ok("mcbits-decrypt", "--inspect", DATA / f"{name}.age"))
            piped = self.ok("mcbits-decrypt", "--inspect", stdin=(DATA / f"{name}.age").read_bytes())
            self.assertEqual(json.loads(piped), report)
            self.assertEqual(report["stanzas"][0]["type"], "mcbits-v1/mceliece348864mlkem768x25519")
            facts = report["armored"], report["post_quantum"], len(report["stanzas"]), report["plaintext_bytes"]
            self.assertEqual(facts, (armored, True, stanzas, len(PLAIN)))
        odd = b'age-encryption.org/v1\n-> "\\ x\n\n--- ' + b"A" * 43 + b"\n"
        report = json.loads(self.ok("mcbits-decrypt", "--inspect", stdin=odd))
        facts = report["stanzas"][0]["type"], report["post_quantum"], report["plaintext_bytes"]
        self.assertEqual(facts, ('"\\', False, None))

    def test_backend_is_chosen_by_flag_then_environment(self):
        command = "mcbits-decrypt", "-v", "-i", DATA / "long.key", DATA / "long.age"
        self.env["LANEWISE_BACKEND"] = "portable"
        self.assertIn("portable back end", self.call(*command).stderr)
        self.env["LANEWISE_BACKEND"] = "mmx"
        self.fails(BAD_INPUT, "mcbits-decrypt: LANEWISE_BACKEND: no back end 'mmx'", *command)
        self.assertIn("portable back end", self.call(*command, "--backend", "portable").stderr)


class Streaming(ToolTest):
    def test_a_slow_pipe_is_not_held_back(self):
        encrypt = self.start("mcbits-encrypt", "-i", DATA / "x25519.key", "--threads", 3)
        decrypt = self.start("mcbits-decrypt", "-i", DATA / "x25519.key", "--threads", 3, stdin=encrypt.stdout)
        encrypt.stdin.write(b"x")
        for _ in range(40):
            encrypt.stdin.write(b"x" * CHUNK)
            encrypt.stdin.flush()
            self.assertEqual(decrypt.stdout.read(CHUNK), b"x" * CHUNK)
        encrypt.stdin.close()
        self.assertEqual((decrypt.stdout.read(), decrypt.wait()), (b"x", 0))

    def test_fifos_and_descriptors_are_written_directly(self):
        decrypt = "mcbits-decrypt", "-i", DATA / "long.key", DATA / "long.age", "-o"
        os.mkfifo(self.dir / "fifo")
        process = self.start(*decrypt, "fifo")
        self.assertEqual((self.read("fifo"), process.wait()), (PLAIN, 0))
        with (self.dir / self.write("log", b"first\n")).open("ab") as log:
            self.ok(*decrypt, "/dev/stdout", stdout=log)
        self.assertEqual(self.read("log"), b"first\n" + PLAIN)

    def test_memory_stays_under_32_mib(self):
        """The peak is read while each tool waits at the end of a long stream."""
        size, limit = (64 << 20, 1 << 20) if SANITIZED else (256 << 20, 32 << 10)
        self.keygen()
        with (self.dir / "in").open("wb") as sparse:
            sparse.truncate(size)
        for flags in ["--threads", 2], ["--threads", 1000], ["--threads", 32, "-a"]:
            encrypt = self.start("mcbits-encrypt", "-R", "key.pub", *flags, "in")
            decrypt = self.start("mcbits-decrypt", "-i", "key", *flags[:2], stdin=encrypt.stdout)
            for _ in range(size * 3 // 4 // CHUNK):
                decrypt.stdout.read(CHUNK)
            for process in encrypt, decrypt:
                with open(f"/proc/{process.pid}/status") as status:
                    [peak] = [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
                self.assertLess(peak, limit)
            self.assertEqual((len(decrypt.stdout.read()), decrypt.wait()), (size // 4, 0))

    def test_an_error_does_not_wait_for_a_stalled_pipe(self):
        sealed = bytearray(self.ok("mcbits-encrypt", "-i", DATA / "x25519.key", stdin=noise(40 * CHUNK)))
        sealed[-CHUNK - 100] ^= 1
        process = self.start("mcbits-decrypt", "-i", DATA / "x25519.key", "--threads", 4, "-o", "out", bufsize=0)
        writer = threading.Thread(target=process.stdin.write, args=(sealed[: -CHUNK - 16],))
        writer.start()
        self.assertEqual(process.wait(timeout=120), NO)
        writer.join()
