"""sandy2x's keys, signatures and secrets, which OpenSSL must exchange with it."""

import base64
import stat

from support.tools import BAD_INPUT, DATA, NO, PLAIN, SANITIZED, ToolTest, needs, noise

FORMATS = "pem", "der", "raw", "hex", "base64"
ED_KEY, ED_PUB, X_KEY, X_PUB = (DATA / name for name in ("ed25519.key", "ed25519.pub", "dh.key", "dh-peer.pub"))


@needs("openssl")
class Sandy2x(ToolTest):
    def pair(self, name, kind, by_openssl=False):
        if by_openssl:
            self.ok("openssl", "genpkey", "-algorithm", kind, "-out", name)
        else:
            self.ok("sandy2x", "keygen", "--type", kind, "-o", name)
        self.ok("sandy2x", "pubkey", "-o", f"{name}.pub", name)
        self.assertEqual(self.read(f"{name}.pub"), self.ok("openssl", "pkey", "-in", name, "-pubout"))
        self.assertEqual(self.read(name), self.ok("openssl", "pkey", "-in", name))

    def test_secrets(self):
        self.pair("a", "x25519")
        self.pair("b", "X25519", by_openssl=True)
        wanted = self.ok("openssl", "pkeyutl", "-derive", "-inkey", "a", "-peerkey", "b.pub")
        derive = "sandy2x", "derive", "--key", "b", "--peer", "a.pub"
        self.ok(*derive, "-o", "secret")
        self.assertEqual((self.read("secret"), self.ok(*derive, "--hex")), (wanted, wanted.hex().encode() + b"\n"))
        for name in "a", "secret":
            self.assertEqual(stat.S_IMODE((self.dir / name).stat().st_mode), 0o600)
            self.fails(BAD_INPUT, "--force", *derive, "-o", name)
            self.fails(BAD_INPUT, "--force", "sandy2x", "pubkey", "-o", name, "b")
        self.fails(BAD_INPUT, "also an input", *derive, "--force", "-o", "b")
        self.fails(BAD_INPUT, "low: the key is a point of low order", *derive[:-1], self.write("low", bytes(32)))

    def test_signatures(self):
        self.pair("key", "ed25519")
        for size in 1, 200, 300000:
            name = self.write("message", noise(size))
            wanted = self.ok("openssl", "pkeyutl", "-sign", "-rawin", "-inkey", "key", "-in", name)
            for backend in [], ["--backend", "portable"]:
                self.assertEqual(self.ok("sandy2x", "sign", "--key", "key", name, *backend), wanted)
            self.assertEqual(self.ok("sandy2x", "sign", "--key", "key", stdin=noise(size)), wanted)
            verify = "sandy2x", "verify", "--pub", "key.pub", "--sig", self.write("sig", wanted)
            self.assertEqual(self.ok(*verify, name) + self.ok(*verify, stdin=noise(size)), b"")
            self.fails(NO, "does not match", *verify, stdin=noise(size) + b"\n")
            self.fails(NO, "does not match", *verify, "--prehash", name)
        self.ok("sandy2x", "sign", "--key", "key", "--prehash", "--hex", "-o", "sig", stdin=b"")
        self.ok(*verify, "--prehash", self.write("empty", b""))
        self.write("sig", wanted[:63])
        self.fails(BAD_INPUT, "sig: no signature", *verify, "empty")

    def test_each_defect_has_its_message(self):
        key = self.ok("sandy2x", "convert", "--format", "raw", ED_PUB)
        good, over = (DATA / "plain.ed25519").read_bytes(), (2**255 - 19 + 3).to_bytes(32, "little")
        for pub, sig, message in (
            (bytes(32), good, "key is a point of low order"),
            (over, good, "key is not a canonical"),
            (b"\x02" + bytes(31), good, "key is not on the curve"),
            (key, bytes(64), "R is a point of low order"),
            (key, over + good[32:], "R is not a canonical"),
            (key, good[:63] + b"\xff", "S is not reduced"),
        ):
            flags = "--pub", self.write("pub", pub), "--sig", self.write("sig", sig)
            self.fails(NO, message, "sandy2x", "verify", *flags, stdin=PLAIN)
        self.write("pub", bytes(32))
        self.write("sig", bytes(64))
        self.ok("sandy2x", "verify", *flags, "--cofactored")

    def test_large_input_streams(self):
        size = 9 * 2**20 if SANITIZED else 40 * 2**20
        self.write("big", noise(size))
        peaks = [
            self.peak_kib("sandy2x", "sign", "--key", ED_KEY, "-o", "one", "big"),
            self.peak_kib("sh", "-c", f"cat big | sandy2x sign --key '{ED_KEY}' -o two"),
            self.peak_kib("sh", "-c", f"cat big | sandy2x verify --pub '{ED_PUB}' --sig two"),
        ]
        self.assertTrue(SANITIZED or max(peaks) < 32 * 1024, peaks)
        self.assertEqual(self.read("one"), self.read("two"))
        self.ok("openssl", "pkeyutl", "-verify", "-rawin", "-pubin", "-inkey", ED_PUB, "-in", "big", "-sigfile", "one")

    def test_frozen_samples_in_every_format(self):
        signature = (DATA / "plain.ed25519").read_bytes()
        self.ok("sandy2x", "verify", "--pub", ED_PUB, "--sig", DATA / "plain.ed25519ph", "--prehash", stdin=PLAIN)
        self.assertEqual(
            self.ok("sandy2x", "derive", "--key", X_KEY, "--peer", X_PUB), (DATA / "dh.secret").read_bytes()
        )
        key, pub = (
            {f: self.ok("sandy2x", "convert", "--format", f, path) for f in FORMATS} for path in (ED_KEY, ED_PUB)
        )
        self.assertEqual(key["der"], self.ok("openssl", "pkey", "-in", ED_KEY, "-outform", "DER"))
        raw = key["der"][16:]
        self.assertEqual(
            [key[f] for f in FORMATS[2:]], [raw, raw.hex().encode() + b"\n", base64.b64encode(raw) + b"\n"]
        )
        for form in FORMATS:
            self.write("key", key[form])
            self.assertEqual(self.ok("sandy2x", "pubkey", "--type", "ed25519", "--format", form, "key"), pub[form])
            self.ok(
                "sandy2x", "verify", "--pub", self.write("pub", pub[form]), "--sig", DATA / "plain.ed25519", stdin=PLAIN
            )
        second_version = b"\x30\x51\x02\x01\x01" + key["der"][5:] + b"\x81\x21\x00"
        texts = [key[f].decode() for f in ("pem", "hex", "base64")]
        for data in (
            *(
                f"# mine\n\n{text}".replace("\n", " \r\n").encode(code)
                for text in texts
                for code in ("utf-8-sig", "utf-16")
            ),
            *(text.strip().encode() for text in texts),
            pub["pem"] + key["pem"],
            raw + pub["raw"],
            second_version + pub["raw"],
        ):
            self.assertEqual(self.ok("sandy2x", "sign", "--key", self.write("key", data), stdin=PLAIN), signature)
        for data in raw + bytes(32), second_version + bytes(32):
            self.fails(BAD_INPUT, "does not belong", "sandy2x", "sign", "--key", self.write("key", data))

    def test_conversion(self):
        self.ok("sandy2x", "convert", "--to", "x25519", "-o", "x", ED_KEY)
        raw = self.ok("sandy2x", "convert", "--format", "raw", ED_PUB)
        converted = self.ok("sandy2x", "convert", "--public", "--type", "ed25519", "--to", "x25519", stdin=raw)
        self.assertEqual(converted, self.ok("openssl", "pkey", "-in", "x", "-pubout"))
        self.fails(BAD_INPUT, "--private or --public", "sandy2x", "convert", "--type", "ed25519", stdin=raw)
        self.fails(BAD_INPUT, "cannot become", "sandy2x", "convert", "--to", "ed25519", "x")

    def test_wrong_keys(self):
        der = self.ok("sandy2x", "convert", "--format", "der", ED_KEY)
        encrypt = "openssl", "pkcs8", "-topk8", "-in", ED_KEY, "-passout", "pass:x"
        for data, message in (
            (X_KEY.read_bytes(), "an X25519 key, and this needs an Ed25519"),
            (ED_PUB.read_bytes(), "a public key, and this needs a private"),
            (self.ok(*encrypt), "key:1: it is encrypted"),
            (self.ok(*encrypt, "-outform", "DER"), "it is encrypted"),
            ((DATA / "curve.key").read_bytes(), "a key for EC"),
            (self.ok("openssl", "genpkey", "-algorithm", "ed448"), "a key for Ed448"),
            (self.ok("openssl", "req", "-x509", "-key", ED_KEY, "-subj", "/CN=a"), "certificate"),
            (b"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me\n", "OpenSSH"),
            (ED_KEY.read_bytes() * 2, "key:4: a second key"),
            (der + b"\n", "more bytes than it should"),
            (der[:-1], "the key"),
            (b"ab" * 31 + b"\n", "62 hex digits"),
            (b"", "no key"),
        ):
            self.fails(BAD_INPUT, message, "sandy2x", "sign", "--key", self.write("key", data))
        self.fails(BAD_INPUT, "sandy2x pubkey makes that", "sandy2x", "derive", "--key", X_KEY, "--peer", X_KEY)
        ec = self.write("ec", self.ok("openssl", "ecparam", "-genkey", "-name", "prime256v1"))
        self.fails(BAD_INPUT, "a key for EC", "sandy2x", "derive", "--key", X_KEY, "--peer", ec)
        self.fails(BAD_INPUT, "writes nothing", "sandy2x", "-o", "out", "verify", "--pub", ED_PUB, "--sig", ec)
        self.fails(BAD_INPUT, "give --type", "sandy2x", "pubkey", stdin=der[16:])
        self.fails(BAD_INPUT, "x25519 or ed25519, not 'rsa'", "sandy2x", "keygen", "--type", "rsa")
        self.fails(BAD_INPUT, "one file only", "sandy2x", "sign", "--key", "-")
        self.fails(BAD_INPUT, "it needs a verb: x25519, verify", "sandy2x", "batch")
