"""qcbits-kem. test_kem.py covers what it shares with mcbits-kem."""

import hashlib
import json

from support.tools import BAD_INPUT, ToolTest, noise


def kem(verb, name="bikel1"):
    return "qcbits-kem", verb, "--set", name


class QcbitsKem(ToolTest):
    def exchange(self, name):
        self.ok(*kem("keygen", name), "--pk", "pk", "--sk", "sk", "--seed-file", "-", "--force", stdin=noise(64))
        self.ok(*kem("encap", name), "--pk", "pk", "--ct", "ct", "--ss", "sent", "--count", 40, "--force")

    def test_every_set_exchanges_and_rejects_implicitly(self):
        sets = [json.loads(line) for line in self.ok("qcbits-kem", "sets", "--json").splitlines()]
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
        self.fails(BAD_INPUT, "size for bikel1", *kem("decap", "bikel5"), *flags, "sk")
        self.fails(BAD_INPUT, "zeros: an index is repeated", *kem("decap"), *flags, self.write("zeros", bytes(5223)))
        self.fails(BAD_INPUT, "seems to hold a secret key", *kem("keygen"), "--pk", "sk", "--sk", "new")
