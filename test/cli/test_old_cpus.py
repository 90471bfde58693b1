"""Every tool on emulated CPUs, where an instruction that has leaked out of its back end would trap."""

import json

from support.tools import BAD_INPUT, BUILD, CHUNK, DATA, PLAIN, ToolTest, needs, noise


@needs("qemu-x86_64")
class OldCpus(ToolTest):
    def check(self, cpu, backend, lacking):
        def tool(name):
            return "qemu-x86_64", "-cpu", cpu, BUILD / "bin" / name

        self.assertIn(b"All tests passed", self.ok(*tool("../test/lanewise-tests"), "[smoke]"))
        self.ok(*tool("mcbits-keygen"), "--set", "mceliece460896", "-o", "key")
        self.assertEqual(self.ok("mcbits-keygen", "-y", "key"), self.read("key.pub"))
        done = self.call(*tool("mcbits-encrypt"), "-v", "-a", "-R", "key.pub", stdin=noise(20 * CHUNK + 9))
        self.assertIn(f"{backend} back end", done.stderr)
        self.assertEqual(self.ok("mcbits-decrypt", "-i", "key", stdin=done.stdout), noise(20 * CHUNK + 9))
        self.assertEqual(self.ok(*tool("mcbits-decrypt"), "-i", "key", stdin=done.stdout), noise(20 * CHUNK + 9))
        self.assertEqual(self.ok(*tool("mcbits-decrypt"), "-i", DATA / "xwing.key", DATA / "xwing.age"), PLAIN)
        self.ok(*tool("mcbits-kem"), "keygen", "--set", "mceliece348864f", "--pk", "pk", "--sk", "sk")
        self.ok(
            *tool("mcbits-kem"),
            "encap",
            "--set",
            "mceliece348864",
            "--pk",
            "pk",
            "--ct",
            "ct",
            "--ss",
            "ss",
            "--count",
            99,
        )
        secrets = self.ok(
            *tool("mcbits-kem"), "decap", "--set", "mceliece348864", "--sk", "sk", "--ct", "ct", "--ss", "-"
        )
        self.assertEqual(secrets, self.read("ss"))
        signature = self.ok(*tool("cfs"), "sign", "--set", "cfs-12-6", "--sk", DATA / "cfs-12-6.sk", stdin=PLAIN)
        self.assertEqual(signature, (DATA / "cfs-12-6.sig").read_bytes())
        self.assertEqual(self.ok(*tool("qcbits-keygen"), "-y", DATA / "bike.key"), (DATA / "bike.pub").read_bytes())
        sealed = self.ok(*tool("qcbits-encrypt"), "-R", DATA / "bike.pub", stdin=PLAIN)
        self.assertEqual(self.ok(*tool("qcbits-decrypt"), "-i", DATA / "bike.key", stdin=sealed), PLAIN)
        opening = "open", "--set", "qcbits-80", "--sk", DATA / "qcbits-80.sk", DATA / "qcbits-80.sealed"
        self.assertEqual(self.ok(*tool("qcbits-kem"), *opening), PLAIN)
        simulation = "failure-rate", "--set", "qcbits-80", "--trials", 9, "--seed", 1
        self.assertEqual(self.ok(*tool("qcbits-kem"), *simulation), self.ok("qcbits-kem", *simulation))
        making = "--bits", 160, "--twist-secure", "--seed", "01"
        curve = self.ok(*tool("curvegen"), *making)
        self.assertEqual(curve, self.ok("curvegen", *making))
        self.ok(*tool("curve-audit"), "--policy", "validity", "--work", 0, stdin=curve)
        for search in "seeds --prime 65521 --vulnerability prefix:b", f"increment --prime {2**89 - 1} --start 1":
            ours, theirs = self.call("bada55", *search.split()), self.call(*tool("bada55"), *search.split())
            self.assertEqual((theirs.returncode, theirs.stdout), (ours.returncode, ours.stdout))
        factors = self.ok(*tool("nfs-cofactor"), "--factor", 2**67 - 1)
        self.assertEqual(factors, b"147573952589676412927: 193707721 761838257287\n")
        for curve in ("--bits", 32), ("--koblitz", 41):
            problem = self.ok(*tool("ecdlp-rho"), "make", *curve, "--log", 123456789)
            self.assertEqual(self.ok(*tool("ecdlp-rho"), "solve", stdin=problem), b"123456789\n")
        key = "--key-file", DATA / "symmetric.secret"
        self.assertEqual(self.ok(*tool("ct-aes"), "gcm-open", *key, DATA / "plain.gcm"), PLAIN)
        self.assertEqual(self.ok(*tool("auth256"), *key, stdin=PLAIN)[:64], (DATA / "plain.tags").read_bytes()[:64])
        mine = "equihash", "-n", 48, "-k", 5, "--input", "00", "--count", 4
        self.assertEqual(self.ok(*tool("wagner"), *mine), self.ok("wagner", *mine))
        self.write("abc", b"abc")
        self.assertEqual(self.ok(*tool("fsb-hash"), "--check", DATA / "abc.fsb"), b"abc: OK\n" * 7)
        signature = self.ok(*tool("sandy2x"), "sign", "--key", DATA / "ed25519.key", stdin=PLAIN)
        self.assertEqual(signature, (DATA / "plain.ed25519").read_bytes())
        for curve, (row, *_) in json.loads((DATA / "pairings.json").read_text()).items():
            values = self.ok(*tool("bn-pairing"), "pair", "--curve", curve, stdin=f"{row['input']}\n".encode() * 5)
            self.assertEqual(values.decode().split(), [row["output"]] * 5)
        for flags in [], ["--method", "xl"]:
            system = self.ok("xl-solve", "make", "--field", 31 if flags else 2, "-n", 9, "-m", 40, "--answer", "x")
            self.assertEqual(self.ok(*tool("xl-solve"), *flags, stdin=system), self.read("x"))
        offer = self.call(
            *tool("simplest-ot"), "send", "--stdio", DATA / "plain.txt", "pk", stdin=bytes(16) + b"X" + b"f" * 31
        )
        self.assertEqual((offer.returncode, offer.stdout[:4]), (0, b"LWOT"))
        for family in "mcbits", "qcbits":
            self.ok(*tool(f"age-plugin-{family}"), "--age-plugin=identity-v1", stdin=b"-> done\n\n")
        self.ok(*tool("lanewise-bench"), "--time", 1, "chacha")
        self.assertEqual(self.call(*tool("mcbits-kem"), "sets", "--backend", lacking).returncode, BAD_INPUT)

    def test_sse2_only(self):
        self.check("qemu64", "portable", "avx2")

    def test_ssse3_with_and_without_aes_ni(self):
        for cpu in "core2duo", "Westmere":
            self.ok("qemu-x86_64", "-cpu", cpu, BUILD / "test/lanewise-tests", "[aes][smoke]")

    def test_avx_without_avx2(self):
        self.check("SandyBridge", "portable", "avx2")

    def test_avx2_without_adx(self):
        self.check("Haswell", "avx2", "avx512")
