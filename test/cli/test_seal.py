"""mcbits-kem seal and open."""

import json

from support.tools import BAD_INPUT, DATA, NO, PLAIN, ToolTest, noise


def kem(verb, name="mcbits-11-2048-27"):
    return "mcbits-kem", verb, "--set", name


class Seal(ToolTest):
    def test_every_set_has_its_listed_sizes(self):
        sets = [json.loads(line) for line in self.ok("mcbits-kem", "sets", "--paper", "--json").splitlines()]
        self.assertEqual((len(sets), len(self.ok("mcbits-kem", "sets", "--paper").splitlines())), (15, 16))
        for i, entry in enumerate(sets):
            message = noise(i * 9973)
            self.ok(*kem("keygen", entry["name"]), "--pk", "pk", "--sk", "sk", "--force")
            sealed = self.ok(*kem("seal", entry["name"]), "--pk", "pk", stdin=message)
            self.assertEqual(
                [len(self.read("pk")), len(self.read("sk")), len(sealed) - len(message)],
                [entry[f"{what}_bytes"] for what in ("public_key", "secret_key", "overhead")],
            )
            self.assertEqual(self.ok(*kem("open", entry["name"]), "--sk", "sk", stdin=sealed), message)

    def test_the_frozen_message_opens(self):
        self.ok(*kem("open"), "--sk", DATA / "mcbits-11-2048-27.sk", "-o", "out", DATA / "mcbits-11-2048-27.sealed")
        self.assertEqual(self.read("out"), PLAIN)

    def test_every_verb_warns_unless_quiet(self):
        for command in (
            (*kem("keygen"), "--pk", "pk", "--sk", "sk", "--force"),
            (*kem("seal"), "--pk", "pk", "-o", "sealed"),
            (*kem("open"), "--sk", "sk", "sealed"),
        ):
            self.assertIn("mcbits-11-2048-27 is for research only", self.call(*command).stderr)
            self.assertEqual(self.call(*command, "-q").stderr, "")

    def test_research_sets_get_no_stanza_and_no_kem(self):
        for name in "mcbits-13-6960-119", "cfs-20-8":
            self.fails(BAD_INPUT, name, "mcbits-keygen", "--set", name, "-o", "key")
        self.fails(BAD_INPUT, "use seal and open", *kem("encap"), "--pk", "pk", "--ct", "ct", "--ss", "ss")
        self.fails(BAD_INPUT, "use mcbits-encrypt", *kem("seal", "mceliece348864"), "--pk", "pk")
        self.fails(BAD_INPUT, "sets --paper", *kem("keygen", "mcbits-12-4096-42"), "--pk", "pk", "--sk", "sk")
        self.assertEqual(self.names(), [])

    def test_bad_input_writes_nothing(self):
        self.ok(*kem("keygen"), "--pk", "pk", "--sk", "sk")
        sealed = self.ok(*kem("seal"), "--pk", "pk", stdin=PLAIN)
        self.write("out", b"kept")
        before = {name: self.read(name) for name in self.names()}
        for output in "-", "out":
            opening = *kem("open"), "-o", output, "--sk"
            self.fails(NO, "not sealed for this key", *opening, DATA / "mcbits-11-2048-27.sk", stdin=sealed)
            self.fails(NO, "has been changed", *opening, "sk", stdin=sealed[:-1])
            self.fails(
                BAD_INPUT,
                "53 bytes, but a sealed message of mcbits-11-2048-27 has at least 54",
                *opening,
                "sk",
                stdin=sealed[:53],
            )
            self.fails(BAD_INPUT, "padding", *opening, "sk", stdin=sealed[:53] + b"\x80" + sealed[54:])
        self.fails(BAD_INPUT, "size for mcbits-11-2048-27", *kem("seal", "mcbits-12-4096-41"), "--pk", "pk")
        self.fails(BAD_INPUT, "size for mcbits-13-6960-119", *kem("seal"), "--pk", "-", "out", stdin=bytes(1047319))
        self.fails(BAD_INPUT, "pk: padding", *kem("seal"), "--pk", self.write("bad-pk", self.read("pk")[:-1] + b"\x80"))
        self.fails(BAD_INPUT, "seems to hold a secret key", *kem("seal"), "--pk", "pk", "-o", "sk")
        self.assertEqual({name: self.read(name) for name in self.names() if name != "bad-pk"}, before)
