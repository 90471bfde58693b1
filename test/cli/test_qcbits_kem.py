"""qcbits-kem. test_kem.py covers what it shares with mcbits-kem."""

import hashlib
import json
import random

from support import qcbits_model
from support.tools import BAD_INPUT, DATA, NO, OK, PLAIN, ToolTest, noise


def kem(verb, name="bikel1"):
    return "qcbits-kem", verb, "--set", name


class QcbitsKem(ToolTest):
    def exchange(self, name):
        self.ok(*kem("keygen", name), "--pk", "pk", "--sk", "sk", "--seed-file", "-", "--force", stdin=noise(64))
        self.ok(*kem("encap", name), "--pk", "pk", "--ct", "ct", "--ss", "sent", "--count", 40, "--force")

    def test_every_set_exchanges_and_rejects_implicitly(self):
        sets = [json.loads(line) for line in self.ok("qcbits-kem", "--json", "sets").splitlines()]
        self.assertEqual([entry["name"] for entry in sets], ["bikel1", "bikel3", "bikel5"])
        for entry in sets:
            self.exchange(entry["name"])
            damaged = bytes([self.read("ct")[0] ^ 1]) + self.read("ct")[1:]
            got = self.ok(*kem("decap", entry["name"]), "--sk", "sk", "--ct", "-", "--ss", "-", stdin=damaged)
            rejected = hashlib.sha3_384(noise(64)[32:] + damaged[: entry["ciphertext_bytes"]]).digest()[:32]
            self.assertEqual(got, rejected + self.read("sent")[32:])

    def test_bad_input_writes_nothing(self):
        self.exchange("bikel1")
        padded = bytearray(self.read("ct"))
        padded[33 * 1573 + 1540] |= 0x80
        flags = "--ct", "-", "--ss", "-", "--sk"
        self.fails(BAD_INPUT, "ciphertext 33: spare bits", *kem("decap"), *flags, "sk", stdin=padded)
        self.fails(BAD_INPUT, "size for 1 of bikel3", *kem("decap"), *flags, "sk", stdin=bytes(3115))
        self.fails(BAD_INPUT, "for failure-rate only", *kem("keygen", "qcbits-128"), "--pk", "a", "--sk", "b")
        self.fails(BAD_INPUT, "size for bikel1", *kem("decap", "bikel5"), *flags, "sk")
        self.fails(BAD_INPUT, "zeros: an index is repeated", *kem("decap"), *flags, self.write("zeros", bytes(5223)))
        self.fails(BAD_INPUT, "seems to hold a secret key", *kem("keygen"), "--pk", "sk", "--sk", "new")

    def test_qcbits_keys_follow_their_definition(self):
        done = self.call(*kem("keygen", "qcbits-80"), "--pk", "pk", "--sk", "sk", "--seed-file", "-", stdin=noise(64))
        self.assertIn("reaction attack", done.stderr)
        self.assertEqual(self.read("sk"), (DATA / "qcbits-80.sk").read_bytes())
        columns = [-int.from_bytes(self.read("sk")[i : i + 2], "little") % 4801 for i in range(0, 180, 2)]
        product = 0
        for index in columns[:45]:
            product ^= int.from_bytes(self.read("pk"), "little") << index
        self.assertEqual(product % 2**4801 ^ product >> 4801, sum(1 << index for index in columns[45:]))
        for size in 0, 1, 700, 99999:
            sealed = self.ok(*kem("seal", "qcbits-80"), "--pk", "pk", stdin=noise(size))
            self.assertEqual(len(sealed), size + 617)
            self.assertEqual(self.ok(*kem("open", "qcbits-80"), "--sk", "sk", stdin=sealed), noise(size))
        self.fails(BAD_INPUT, "seems to hold a secret key", *kem("keygen"), "--pk", "sk", "--sk", "new")

    def test_qcbits_needs_the_right_weight_and_at_most_six_iterations(self):
        """The tags are all valid. An error that overlaps the key is slow to decode."""
        self.ok(*kem("keygen", "qcbits-80"), "--pk", "pk", "--sk", "sk", "--seed-file", "-", stdin=noise(64))
        for seed, weight, iterations in (3, 84, 4), (13, 84, 5), (58, 84, 6), (97, 84, 7), (3, 83, 5), (3, 85, 5):
            rng, error = random.Random(seed), set(qcbits_model.exponents(self.read("sk"))[0][:24])
            while len(error) < weight:
                error.add(int(rng.random() * 9602))
            self.assertEqual(qcbits_model.iterations(self.read("sk"), error), iterations)
            sealed = qcbits_model.seal(self.read("pk"), error, PLAIN)
            done = self.call(*kem("open", "qcbits-80"), "--sk", "sk", stdin=sealed)
            self.assertEqual(
                (done.returncode, done.stdout), (OK, PLAIN) if weight == 84 and iterations <= 6 else (NO, b"")
            )

    def test_qcbits_refuses_all_changes_alike(self):
        sealed, key = ((DATA / f"qcbits-80.{kind}").read_bytes() for kind in ("sealed", "sk"))
        opening = *kem("open", "qcbits-80"), "--sk"
        self.assertEqual(self.ok(*opening, self.write("sk", key), stdin=sealed), PLAIN)
        lines = {self.fails(NO, "not sealed", *opening, self.write("other", key[90:] + key[:90]), stdin=sealed)}
        for i in 0, 600, 601, len(sealed) - 1:
            lines.add(self.fails(NO, "", *opening, "sk", stdin=sealed[:i] + bytes([sealed[i] ^ 1]) + sealed[i + 1 :]))
        self.assertEqual(len(lines), 1)
        self.fails(BAD_INPUT, "spare bits", *opening, "sk", stdin=sealed[:600] + b"\x02" + sealed[601:])
        self.fails(BAD_INPUT, "bad: an index is repeated", *opening, self.write("bad", key[2:4] + key[2:]))
        self.fails(BAD_INPUT, "too large", *opening, self.write("bad", (4801).to_bytes(2, "little") + key[2:]))
        self.fails(BAD_INPUT, "only qcbits-80", *kem("open"), "--sk", "sk")
