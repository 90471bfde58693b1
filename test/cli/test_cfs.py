"""cfs."""

from support import cfs_model
from support.tools import BAD_INPUT, DATA, NO, PLAIN, SANITIZED, SYSTEM, ToolTest, noise


def cfs(verb, name="cfs-12-6"):
    return "cfs", verb, "--set", name


class Cfs(ToolTest):
    def make_keys(self, seed=bytes(32)):
        self.ok(*cfs("keygen"), "--pk", "pk", "--sk", "sk", "--seed-file", self.write("seed", seed), "--force")

    def test_keys_and_signatures_agree_with_the_model(self):
        for i in range(3):
            self.make_keys(noise(32 + i)[:32])
            self.assertEqual(self.read("pk"), cfs_model.public_key(self.read("seed")))
            signature = self.ok(*cfs("sign"), "--sk", "sk", stdin=noise(70000 * i))
            self.assertTrue(cfs_model.verifies(12, 6, self.read("pk"), noise(70000 * i), signature))
            self.assertFalse(cfs_model.verifies(12, 6, self.read("pk"), b"other", signature))

    def test_the_papers_set(self):
        peak = self.peak_kib(*cfs("keygen", "cfs-20-8"), "--pk", "pk", "--sk", "sk")
        self.assertTrue(SANITIZED or peak < 256 << 10, peak)
        self.assertEqual((self.dir / "sk").stat().st_mode & 0o777, 0o600)
        self.ok(*cfs("sign", "cfs-20-8"), "--sk", "sk", "-o", "sig", self.write("message", PLAIN))
        self.assertTrue(cfs_model.verifies(20, 8, self.read("pk"), PLAIN, self.read("sig")))
        verify = *cfs("verify", "cfs-20-8"), "--sig", "sig"
        self.ok(*verify, "--pk", "pk", stdin=PLAIN)
        self.ok(*verify, "--pk", "-", "message", stdin=self.read("pk"))
        self.fails(NO, "not valid", *verify, "--pk", "pk", stdin=PLAIN + b"\n")
        self.fails(BAD_INPUT, "size for cfs-20-8", *cfs("verify"), "--sig", "sig", "--pk", "pk")
        self.fails(BAD_INPUT, "size for cfs-20-8", *cfs("sign"), "--sk", "sk")
        self.fails(BAD_INPUT, "seems to hold a secret key", "lanewise-bench", "--list", "-o", "sk")

    def test_the_frozen_key_gives_the_frozen_signature(self):
        """A release that gave another one would reveal a light codeword."""
        signature = self.ok(*cfs("sign"), "--sk", DATA / "cfs-12-6.sk", stdin=PLAIN)
        self.assertEqual(signature, (DATA / "cfs-12-6.sig").read_bytes())
        self.make_keys((DATA / "cfs-12-6.sk").read_bytes()[32:64])
        self.assertEqual(self.read("sk"), (DATA / "cfs-12-6.sk").read_bytes())
        self.ok(*cfs("verify"), "--pk", "pk", "--sig", DATA / "cfs-12-6.sig", DATA / "plain.txt")

    def test_every_verb_warns_unless_quiet(self):
        for command in (
            (*cfs("keygen"), "--pk", "pk", "--sk", "sk", "--force"),
            (*cfs("sign"), "--sk", "sk", "-o", "sig"),
            (*cfs("verify"), "--pk", "pk", "--sig", "sig"),
        ):
            self.assertRegex(self.call(*command).stderr, r"\Acfs: warning: cfs-12-6 is for research only.*\n\Z")
            self.assertEqual(self.call(*command, "-q").stderr, "")

    def test_bad_input_writes_nothing(self):
        self.make_keys()
        self.ok(*cfs("sign"), "--sk", "sk", "-o", "sig")
        key = self.read("sk")
        self.write("damaged", key[:999] + bytes([key[999] ^ 1]) + key[1000:])
        self.write("later", key.replace(b"key/1\n", b"key/2\n") + b"more")
        before = {name: self.read(name) for name in self.names()}
        sign = *cfs("sign"), "-o", "sig", "--sk"
        self.fails(BAD_INPUT, "damaged: the secret key is damaged", *sign, "damaged")
        self.fails(BAD_INPUT, "later format", *sign, "later")
        self.fails(
            BAD_INPUT, "36216 bytes, but a secret key of cfs-12-6 has 6288; that is the size of a public", *sign, "pk"
        )
        self.fails(SYSTEM, "missing", *sign, "sk", "missing")
        self.fails(BAD_INPUT, "one file only", *sign, "-")
        self.fails(BAD_INPUT, "an input", *sign, "sk", "sig")
        self.fails(BAD_INPUT, "--force", *cfs("sign"), "--sk", "sk", "-o", "damaged")
        self.fails(BAD_INPUT, "--force", *cfs("keygen"), "--pk", "new", "--sk", "sk")
        self.fails(BAD_INPUT, "size of a secret key", *cfs("verify"), "--pk", "sk", "--sig", "sig")
        self.fails(BAD_INPUT, "32 bytes, but a signature", *cfs("verify"), "--pk", "pk", "--sig", "seed")
        self.fails(BAD_INPUT, "unknown set", *cfs("sign", "cfs-16-9"), "--sk", "sk")
        self.assertEqual({name: self.read(name) for name in self.names()}, before)
