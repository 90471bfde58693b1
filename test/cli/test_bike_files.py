"""The file tools with BIKE keys. test_files.py and test_keys.py cover what all keys share."""

import hashlib
import json

from support.tools import BAD_INPUT, CHUNK, DATA, NO, PLAIN, ToolTest, needs_age, noise

SETS = "bikel1", "bikel3", "bikel5"


class BikeFiles(ToolTest):
    def test_frozen_samples_open(self):
        keys = [line for line in (DATA / "bike.key").read_bytes().splitlines() if line.startswith(b"AGE-")]
        self.assertEqual(len(keys), 3)
        for key in keys:
            self.assertEqual(self.ok("qcbits-decrypt", "-i", "-", DATA / "bike.age", stdin=key), PLAIN)
            sealed = self.ok("qcbits-encrypt", "-R", DATA / "bike.pub", stdin=PLAIN)
            self.assertEqual(self.ok("qcbits-decrypt", "-i", self.write("key", key), stdin=sealed), PLAIN)
        self.assertEqual(self.ok("qcbits-keygen", "-y", DATA / "bike.key"), (DATA / "bike.pub").read_bytes())

    def test_key_files(self):
        for name, length in zip(SETS, (4430, 6897, 70), strict=True):
            short = self.ok("qcbits-keygen", "--set", name, "-o", name).decode().strip()
            self.assertRegex(short, r"\Aage1qcbits1[a-z0-9]{59}\Z")
            self.assertRegex(self.read(name), rb"\nAGE-PLUGIN-QCBITS-1[A-Z0-9]{59}\n\Z")
            kind, recipient, *block = self.read(f"{name}.pub").decode().splitlines()
            self.assertEqual((kind, len(recipient)), (f"# type: qcbits-v1/{name}mlkem768x25519", length))
            self.assertEqual(bool(block), recipient == short)
            self.fails(BAD_INPUT, "qcbits-keygen --import", "qcbits-encrypt", "-r", short)
            self.ok("qcbits-keygen", "--import", f"{name}.pub")
            for text in short, recipient:
                sealed = self.ok("qcbits-encrypt", "-r", text, stdin=PLAIN)
                self.assertEqual(self.ok("qcbits-decrypt", "-i", name, stdin=sealed), PLAIN)
        self.assertIn(b"# type: qcbits-v1/bikel3", self.ok("qcbits-keygen"))

    def test_the_research_sets_get_no_stanza(self):
        for name in "qcbits-80", "qcbits-128":
            self.fails(BAD_INPUT, "file keys have the sets", "qcbits-keygen", "--set", name, "-o", "key")
        self.assertEqual(self.names(), [])

    def test_a_file_mixes_all_post_quantum_recipients(self):
        keys = [DATA / name for name in ("long.key", "bike.key", "xwing.key")]
        self.write("all.pub", b"".join(self.ok("qcbits-keygen", "-y", key) for key in keys))
        for writer, reader in ("qcbits", "mcbits"), ("mcbits", "qcbits"):
            sealed = self.ok(f"{writer}-encrypt", "-R", "all.pub", stdin=noise(CHUNK + 1))
            header = json.loads(self.ok(f"{reader}-decrypt", "--inspect", stdin=sealed))
            self.assertEqual((header["post_quantum"], len(header["stanzas"])), (True, 5))
            for key in keys:
                self.assertEqual(self.ok(f"{reader}-decrypt", "-i", key, stdin=sealed), noise(CHUNK + 1))
        self.fails(BAD_INPUT, "would undo", "qcbits-encrypt", "-R", DATA / "bike.pub", "-i", DATA / "x25519.key")

    def test_a_decoding_failure_looks_like_a_wrong_key(self):
        for name in "key", "other":
            self.ok("qcbits-keygen", "--set", "bikel1", "-o", name)
        sealed = self.ok("qcbits-encrypt", "-R", "key.pub", stdin=PLAIN)
        start = sealed.index(b"x25519 ") + 7
        undecodable = sealed[:start] + hashlib.shake_128().hexdigest(500).encode() + sealed[start + 1000 :]
        self.assertEqual(
            self.fails(NO, "", "qcbits-decrypt", "-i", "key", stdin=undecodable),
            self.fails(NO, "", "qcbits-decrypt", "-i", "other", stdin=sealed),
        )

    @needs_age()
    def test_stock_age_uses_the_plugin(self):
        for name in SETS:
            self.ok("qcbits-keygen", "--set", name, "-o", name)
            if name == "bikel5":
                self.assertIn("qcbits-keygen --import", self.call("age", "-R", "bikel5.pub").stderr)
                self.ok("qcbits-keygen", "--import", "bikel5.pub")
            for writer, reader in (["age", "-e"], ["qcbits-decrypt"]), (["qcbits-encrypt"], ["age", "-d"]):
                sealed = self.ok(*writer, "-R", f"{name}.pub", stdin=PLAIN)
                self.assertEqual(self.ok(*reader, "-i", name, stdin=sealed), PLAIN)
