"""The verbs of curvegen."""

import base64
import hashlib
import json

from support.pari import numbers_of
from support.tools import BAD_INPUT, DATA, NO, SOURCE, ToolTest, needs


def der_of(pem):
    return base64.b64decode(b"".join(pem.splitlines()[1:-1]))


class Agreement(ToolTest):
    def commit(self, name, role, *flags):
        self.ok("curvegen", "commit", "--role", role, "--state", f"{name}.state", "-o", f"{name}.commit", *flags)

    def step(self, verb, name, peer):
        return "curvegen", verb, "--state", f"{name}.state", "--peer", peer

    def changed(self, name, **members):
        return self.write("changed", json.dumps(json.loads(self.read(name)) | members, indent=2).encode())

    def test_the_example_runs(self):
        for flags in [], ["--form", "edwards", "--twist-secure"]:
            self.assertIn(b"the same key", self.ok(SOURCE / "examples/two-party-exchange", *flags))

    def test_frozen_messages_follow_their_definition(self):
        context = b"curvegen-cm-1\x01\x00\x01\x00\x00"
        own, commitment, opening = (
            json.loads((DATA / f"seed.{kind}").read_text()) for kind in ("state", "commit", "open")
        )
        share = bytes.fromhex(opening["share"])
        self.assertEqual(commitment["digest"], hashlib.sha256(b"curvegen-commit-1b" + context + share).hexdigest())
        self.write("a.state", (DATA / "seed.state").read_bytes())
        self.assertEqual(json.loads(self.ok(*self.step("reveal", "a", DATA / "seed.commit")))["share"], own["share"])
        curve = json.loads(self.ok(*self.step("combine", "a", DATA / "seed.open")))
        seed = hashlib.sha256(b"curvegen-seed-1" + context + bytes.fromhex(own["share"]) + share).hexdigest()
        self.assertEqual(curve, json.loads(self.ok("curvegen", "--twist-secure", "--seed", seed)))

    def test_an_echo_gains_nothing(self):
        self.commit("a", "a")
        self.fails(NO, "same role", *self.step("reveal", "a", "a.commit"))
        self.fails(NO, "echoed", *self.step("reveal", "a", self.changed("a.commit", role="b")))
        self.commit("b", "b")
        self.ok(*self.step("reveal", "a", "b.commit"), "-o", "a.open")
        self.fails(NO, "same role", *self.step("combine", "a", "a.open"))
        self.fails(NO, "not the one that it committed to", *self.step("combine", "a", self.changed("a.open", role="b")))

    def test_the_order_of_steps_is_enforced(self):
        for name in "abc":
            self.commit(name, "a" if name == "a" else "b")
        self.commit("d", "b", "--bits", 224)
        self.assertEqual((self.dir / "a.state").stat().st_mode & 0o777, 0o600)
        self.fails(NO, "its bits is 224, and yours 256", *self.step("reveal", "a", "d.commit"))
        self.ok(*self.step("reveal", "b", "a.commit"), "-o", "b.open")
        self.fails(BAD_INPUT, "run reveal first", *self.step("combine", "a", "b.open"))
        self.fails(BAD_INPUT, "not one commitment", *self.step("reveal", "a", "b.open"))
        self.fails(BAD_INPUT, "has 1 bytes", *self.step("reveal", "a", self.changed("b.commit", digest="00")))
        self.assertEqual(self.ok(*self.step("reveal", "a", "b.commit")), self.ok(*self.step("reveal", "a", "b.commit")))
        self.fails(NO, "another commitment", *self.step("reveal", "a", "c.commit"))
        state = self.read("a.state")
        self.fails(BAD_INPUT, "exists", "curvegen", "commit", "--role", "a", "--state", "a.state")
        self.fails(BAD_INPUT, "also an input", *self.step("combine", "a", "b.open"), "-o", "a.state", "--force")
        self.fails(BAD_INPUT, "secret key", "curvegen", "-o", "a.state")
        self.fails(BAD_INPUT, "also an input", "curvegen", "commit", "--role", "a", "--state", "new", "-o", "./new")
        self.assertEqual(self.read("a.state"), state)
        impossible = "--discriminant", 3, "--max-twist-cofactor", 1
        self.fails(BAD_INPUT, "such small", "curvegen", "commit", "--role", "a", "--state", "new", *impossible)


class Keys(ToolTest):
    def derive(self, key, peer):
        return "curvegen", "derive", "--key", key, "--peer", peer

    def test_frozen_keys(self):
        self.assertEqual(self.ok("curvegen", "pubkey", DATA / "curve.key"), (DATA / "curve.pub").read_bytes())
        secret = self.ok(*self.derive(DATA / "curve.key", DATA / "curve-peer.pub"), "--hex")
        self.assertEqual(secret, (DATA / "curve.secret").read_bytes())

    @needs("openssl")
    def test_exchanges_with_openssl(self):
        for flags in (
            ["--bits", 67],
            ["--bits", 297],
            ["--bits", 521],
            ["--bits", 600],
            ["--form", "edwards"],
            ["--form", "montgomery"],
        ):
            self.ok("curvegen", "--seed", "09", *flags, "--format", "pem", "-o", "curve")
            self.ok("curvegen", "keygen", "-o", "ours", "--force", stdin=self.ok("curvegen", "--seed", "09", *flags))
            self.ok("curvegen", "pubkey", "ours", "-o", "ours.pub")
            self.assertEqual(self.ok("openssl", "pkey", "-in", "ours", "-pubout"), self.read("ours.pub"))
            self.assertEqual(self.ok("openssl", "ec", "-in", "ours"), self.read("ours"))
            self.ok("openssl", "ecparam", "-in", "curve", "-genkey", "-out", "theirs")
            self.ok("openssl", "ec", "-in", "theirs", "-pubout", "-conv_form", "compressed", "-out", "theirs.pub")
            secret = self.ok("openssl", "pkeyutl", "-derive", "-inkey", "theirs", "-peerkey", "ours.pub")
            self.assertEqual(self.ok(*self.derive("ours", "theirs.pub")), secret)
            self.assertEqual(self.ok(*self.derive("theirs", "ours.pub")), secret)

    @needs("openssl")
    def test_named_curves_and_other_encodings(self):
        for name in "secp160r1", "secp224r1", "prime256v1", "secp112r2":
            self.ok("openssl", "genpkey", "-algorithm", "EC", "-pkeyopt", f"ec_paramgen_curve:{name}", "-out", "theirs")
            self.ok("curvegen", "keygen", "--name", name, "-o", "ours", "--force")
            self.ok("curvegen", "pubkey", "ours", "-o", "ours.pub")
            secret = self.ok("openssl", "pkeyutl", "-derive", "-inkey", "theirs", "-peerkey", "ours.pub")
            for form in ["pkey"], ["pkey", "-outform", "der"], ["ec", "-no_public"], ["ec", "-conv_form", "hybrid"]:
                key = self.ok("openssl", *form, "-in", "theirs")
                self.assertEqual(self.ok(*self.derive("-", "ours.pub"), stdin=key), secret)
            for form in ["-outform", "der"], ["-conv_form", "compressed"]:
                peer = self.ok("openssl", "ec", "-in", "theirs", "-pubout", *form)
                self.assertEqual(self.ok(*self.derive("ours", "-"), stdin=peer), secret)
        for tool in "pkey", "ec":
            key = self.ok("openssl", tool, "-in", "theirs", "-aes128", "-passout", "pass:1234")
            self.fails(BAD_INPUT, "input:1: it is encrypted", "curvegen", "pubkey", stdin=key)
        key = self.ok("openssl", "genpkey", "-algorithm", "X25519")
        self.fails(BAD_INPUT, "algorithm 1.3.101.110", "curvegen", "pubkey", stdin=key)

    def test_bad_points_and_keys_are_refused_by_name(self):
        self.ok("curvegen", "--form", "montgomery", "--seed", "01", "-o", "curve")
        self.ok("curvegen", "keygen", "--curve", "curve", "-o", "key")
        self.assertEqual((self.dir / "key").stat().st_mode & 0o777, 0o600)
        p, a, *_ = numbers_of(json.loads(self.read("curve")))
        good = der_of(self.ok("curvegen", "pubkey", "key"))
        order_two = (a * pow(3, -1, p) % p).to_bytes(32, "big") + bytes(32)
        for message, peer in (
            ("not on the curve", good[:-1] + bytes([good[-1] ^ 1])),
            ("not in the generator's group", good[:-64] + order_two),
            ("not the encoding of a point", good[:-65] + b"\x05" + good[-64:]),
            ("cut short", good[:-1]),
            ("more bytes", good + b"\0"),
            ("another curve", (DATA / "curve.pub").read_bytes()),
            ("pubkey makes one", self.read("key")),
        ):
            self.fails(BAD_INPUT, message, *self.derive("key", "-"), "-o", "secret", stdin=peer)
        key = der_of(self.read("key"))
        for message, scalar in (
            ("does not belong", bytes(31) + b"\x01"),
            ("not from 1", bytes(32)),
            ("not from 1", b"\xff" * 32),
        ):
            self.fails(BAD_INPUT, message, "curvegen", "pubkey", stdin=key[:9] + scalar + key[41:])
        self.fails(BAD_INPUT, "a second private key", "curvegen", "pubkey", stdin=2 * self.read("key"))
        self.fails(BAD_INPUT, "secret key", "curvegen", "keygen", "--curve", "curve", "-o", "key")
        self.fails(BAD_INPUT, "secret key", "curvegen", "-o", self.write("key", key))
        self.fails(BAD_INPUT, "exists", "curvegen", "keygen", "--name", "P-256", "-o", "curve")
        self.assertEqual(self.names(), ["curve", "key"])

    def test_invalid_and_weak_curves_get_no_key(self):
        refusals = {"anomalous": "anomalous", "supersingular": "degree is only 2", "embedding-degree-12": "only 12"}
        for curve, known in zip(
            json.loads((DATA / "weak.json").read_text())["curves"],
            json.loads((DATA / "weak.audit.json").read_text()),
            strict=True,
        ):
            if message := known.get("error", refusals.get(curve["name"])):
                self.fails(BAD_INPUT, message, "curvegen", "keygen", stdin=json.dumps(curve).encode())
            else:
                warning = self.call("curvegen", "keygen", stdin=json.dumps(curve).encode()).stderr
                self.assertEqual("too small" in warning, known["rho_bits"] < 100, warning)
