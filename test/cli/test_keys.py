"""Making, storing and reading keys."""

import base64
import hashlib

from support.tools import BAD_INPUT, DATA, NO, PLAIN, SYSTEM, ToolTest, noise


def as_people_save(text):
    yield text.replace(b"\n", b"\r\n")
    yield text.replace(b"\n", b"\r")
    yield b"\xef\xbb\xbf" + text
    yield b"\n\t " + text.replace(b"\n", b" \t\n  ")
    yield b"# caf\xe9\n" + text.replace(b"\n", b"\n\n").rstrip()
    yield text.decode().replace("\n", "\r\n").encode("utf-16")


class Keygen(ToolTest):
    def test_default_key(self):
        recipient = self.ok("mcbits-keygen", "-o", "key").decode().strip()
        self.assertEqual((self.dir / "key").stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.ok("mcbits-keygen", "-y", "key"), self.read("key.pub"))
        self.assertEqual(self.ok("mcbits-keygen", "-y", "--short", stdin=self.read("key")).decode(), recipient + "\n")
        first_lines = self.read("key.pub").decode().splitlines()[:2]
        self.assertEqual(first_lines, ["# type: mcbits-v1/mceliece6688128mlkem768x25519", recipient])

    def test_a_key_is_not_replaced_by_a_slip(self):
        self.keygen()
        before = self.read("key"), self.read("key.pub")
        self.fails(BAD_INPUT, "--force", "mcbits-keygen", "-o", "key")
        self.fails(BAD_INPUT, "secret key", "mcbits-keygen", "-y", "key", "-o", "key", "--force")
        self.fails(BAD_INPUT, "secret key", "mcbits-keygen", "-y", DATA / "long.key", "-o", "key")
        self.fails(BAD_INPUT, "secret key", "mcbits-encrypt", "-R", "key.pub", "-o", "key")
        self.fails(BAD_INPUT, "key file", "mcbits-encrypt", "-R", "key.pub", "-o", "key.pub", "--force")
        self.fails(BAD_INPUT, "key file", "mcbits-decrypt", "-i", "key", "-o", "key", "--force")
        self.fails(BAD_INPUT, "unknown set", "mcbits-keygen", "--set", "rsa", "-o", "key", "--force")
        self.assertEqual((self.read("key"), self.read("key.pub")), before)
        self.keygen("key", "--force")
        self.assertNotEqual(self.read("key"), before[0])

    def test_no_tool_replaces_any_kind_of_secret_key(self):
        self.keygen()
        self.ok("mcbits-keygen", "-p", "--passphrase-fd", 0, "-o", "locked", stdin=b"sesame")
        self.ok("sh", "-c", "umask 022; mcbits-keygen -q -p --passphrase-fd 0 --short > alone", stdin=b"sesame")
        self.assertEqual((self.dir / "alone").stat().st_mode & 0o777, 0o600)
        self.write("commented", b"# a long story\n" * 500 + self.read("key"))
        kem = "mcbits-kem", "keygen", "--set", "mceliece348864f"
        self.ok(*kem, "--pk", "pk", "--sk", "raw")
        for name in "key", "locked", "alone", "commented", "raw":
            before = self.read(name)
            for command in (
                ("mcbits-encrypt", "-R", "key.pub", "-o"),
                ("mcbits-decrypt", "-i", DATA / "long.key", DATA / "long.age", "-o"),
                ("mcbits-keygen", "-y", DATA / "x25519.key", "-o"),
                (*kem, "--sk", "new", "--pk"),
                ("lanewise-bench", "--list", "-o"),
            ):
                self.fails(BAD_INPUT, "secret key", *command, name, umask=0o022)
            self.assertEqual(self.read(name), before)

    def test_a_passphrase_file_is_kept_and_its_ciphertext_is_replaced(self):
        self.write("pw", b"sesame\n")
        encrypt = "mcbits-encrypt -a -p --passphrase-fd 3 3<pw -o"
        self.fails(BAD_INPUT, "passphrase's file", "sh", "-c", f"{encrypt} pw")
        self.assertEqual(self.read("pw"), b"sesame\n")
        self.ok("sh", "-c", f"umask 077; {encrypt} out && {encrypt} out")

    def test_no_half_of_a_pair_is_left(self):
        (self.dir / "key.pub").mkdir()
        self.fails(SYSTEM, "key.pub", "mcbits-keygen", "-o", "key")
        self.assertEqual(self.names(), ["key.pub"])

    def test_protected_key(self):
        self.ok("mcbits-keygen", "-p", "--passphrase-fd", 0, "-o", "key", stdin=b"sesame")
        self.assertNotIn(b"AGE-PLUGIN", self.read("key"))
        self.write("sealed", self.ok("mcbits-encrypt", "-R", "key.pub", stdin=PLAIN))
        decrypt = "mcbits-decrypt", "-i", "key", "--passphrase-fd", 0, "sealed"
        self.assertEqual(self.ok(*decrypt, stdin=b"sesame\n"), PLAIN)
        self.fails(NO, "key: wrong passphrase", *decrypt, stdin=b"barley\n")
        # It is not opened when another key will do.
        self.assertEqual(self.ok("mcbits-decrypt", "-i", "key", "-i", DATA / "long.key", DATA / "long.age"), PLAIN)


class KeyFiles(ToolTest):
    def test_as_people_save_them(self):
        self.write("public", self.ok("mcbits-keygen", "-y", DATA / "long.key"))
        for text in as_people_save(self.read("public")):
            sealed = self.ok("mcbits-encrypt", "-R", self.write("saved", text), stdin=PLAIN)
            self.assertEqual(self.ok("mcbits-decrypt", "-i", DATA / "long.key", stdin=sealed), PLAIN)
        for name in "long", "x25519", "protected":
            for text in as_people_save((DATA / f"{name}.key").read_bytes()):
                flags = "-i", self.write("saved", text), "--passphrase-fd", 0, DATA / f"{name}.age"
                self.assertEqual(self.ok("mcbits-decrypt", *flags, stdin=b"correct horse"), PLAIN)

    def test_a_secret_is_refused_and_never_echoed(self):
        for name in "short", "x25519", "xwing":
            secret = (DATA / f"{name}.key").read_text().split()[-1]
            for said in (
                self.fails(BAD_INPUT, "secret key", "mcbits-encrypt", "-r", secret),
                self.fails(BAD_INPUT, "secret key", "mcbits-encrypt", "-r", secret.lower()),
                self.fails(BAD_INPUT, "secret key", "mcbits-encrypt", "-R", DATA / f"{name}.key"),
                self.fails(BAD_INPUT, "secret key", "mcbits-decrypt", "-i", secret),
                self.fails(BAD_INPUT, "secret key", "mcbits-encrypt", "-R", secret),
                self.fails(BAD_INPUT, "secret key", "mcbits-encrypt", "-r", f"# my key\n{secret}\n"),
                self.fails(SYSTEM, "secret key", "mcbits-decrypt", f"{secret[:40]}\n {secret[40:]}"),
                self.fails(BAD_INPUT, "secret key", "mcbits-decrypt", "a", secret),
                self.fails(BAD_INPUT, "typo:2", "mcbits-decrypt", "-i", self.write("typo", f"\n{secret}Q".encode())),
            ):
                self.assertNotIn(secret[-20:], said.upper())
        self.fails(BAD_INPUT, "secret key", "mcbits-encrypt", "-R", DATA / "protected.key")

    def test_mistakes_are_named(self):
        self.keygen("a")
        self.keygen("b")
        a, b = (self.read(name).splitlines(keepends=True) for name in ("a.pub", "b.pub"))
        for text, message in (
            (b"".join(a[:2] + b[2:]), "bad:2: the key in the '#:' lines below does not match"),
            (b"".join(a[:-5]), "bad:2: the public key has"),
            (b"".join(a)[:-30], "bad:2: the '#:' lines below this recipient are damaged"),
            (b"".join(a[:2]), "--import"),
            (b"# nobody\n", "no recipient"),
            (b"ssh-ed25519 AAAA\n", "SSH"),
            (b"age1yubikey1qqqqqqqqqq\n", "plugin"),
        ):
            self.fails(BAD_INPUT, message, "mcbits-encrypt", "-R", self.write("bad", text))
        self.fails(BAD_INPUT, "use -R", "mcbits-encrypt", "-r", "a.pub")
        self.fails(BAD_INPUT, "a.pub:2: this is a public key", "mcbits-decrypt", "-i", "a.pub")
        self.fails(BAD_INPUT, "too large", "mcbits-decrypt", "-i", "/dev/zero")
        self.fails(BAD_INPUT, "standard input", "mcbits-decrypt", "-i", "-")
        self.fails(BAD_INPUT, "standard input", "mcbits-encrypt", "-R", "/dev/stdin", stdin=self.read("a.pub"))

    def test_a_team_file_with_a_member_commented_out(self):
        self.keygen("a")
        self.keygen("b")
        lattice = self.ok("mcbits-keygen", "-y", DATA / "xwing.key")
        self.write("team", self.read("a.pub") + self.read("b.pub").replace(b"\nage1", b"\n# age1") + lattice)
        sealed = self.ok("mcbits-encrypt", "-R", "team", stdin=PLAIN)
        for key in "a", DATA / "xwing.key":
            self.assertEqual(self.ok("mcbits-decrypt", "-i", key, stdin=sealed), PLAIN)
        self.fails(NO, "wrong key", "mcbits-decrypt", "-i", "b", stdin=sealed)
        self.assertEqual(self.ok("mcbits-keygen", "--import", "team").split(), self.read("a.pub").split()[3:4])
        self.fails(BAD_INPUT, "need no store", "mcbits-keygen", "--import", "-", stdin=lattice)


class KeyStore(ToolTest):
    def test_a_short_recipient_is_found_and_checked(self):
        recipient = self.keygen()
        self.keygen("other")
        self.fails(BAD_INPUT, "mcbits-keygen --import", "mcbits-encrypt", "-r", recipient)
        self.ok("mcbits-keygen", "--import", "key.pub")
        key = base64.b64decode(b"".join(line[2:] for line in self.read("key.pub").splitlines()[2:]))
        entry = f"{hashlib.sha256(key).hexdigest()}.pub"
        self.assertEqual(self.read(f".local/share/lanewise/keys/{entry}"), self.read("key.pub"))

        # An impostor earlier in the path is passed over, and is never used.
        self.write(entry, self.read("other.pub"))
        self.env["LANEWISE_KEY_PATH"] = f"relative::{self.dir}"
        sealed = self.ok("mcbits-encrypt", "-r", recipient, stdin=PLAIN)
        self.assertEqual(self.ok("mcbits-decrypt", "-i", "key", stdin=sealed), PLAIN)
        self.env["XDG_DATA_HOME"] = str(self.dir / "empty")
        self.fails(BAD_INPUT, "another key", "mcbits-encrypt", "-r", recipient)
        self.write(entry, recipient.encode())
        self.fails(BAD_INPUT, "missing", "mcbits-encrypt", "-r", recipient)

    def test_a_large_passphrase_file_is_not_taken_for_a_key(self):
        encrypt = "mcbits-encrypt", "-p", "--passphrase-fd", 0, "-o", "big.age", self.write("big", noise(2 << 20))
        for _ in range(2):
            self.ok(*encrypt, stdin=b"correct horse")
            (self.dir / "big.age").chmod(0o600)
