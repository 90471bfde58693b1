"""The stock age client, and the plugin through which it uses our keys."""

import base64

from support.tools import BAD_INPUT, CHUNK, DATA, ToolTest, needs_age, noise


@needs_age()
class StockAge(ToolTest):
    def both_ways(self, recipient_flags):
        for size, armor in (0, []), (CHUNK, ["-a"]), (20 * CHUNK + 1, []):
            ours = self.ok("mcbits-encrypt", *recipient_flags, *armor, stdin=noise(size))
            self.assertEqual(self.ok("age", "-d", "-i", "key", stdin=ours), noise(size))
            theirs = self.ok("age", "-e", *recipient_flags, *armor, stdin=noise(size))
            self.assertEqual(self.ok("mcbits-decrypt", "-i", "key", stdin=theirs), noise(size))

    def test_x25519(self):
        self.ok("age-keygen", "-o", "key")
        self.assertEqual(self.ok("mcbits-keygen", "-y", "key"), self.ok("age-keygen", "-y", "key"))
        self.both_ways(["-r", self.ok("age-keygen", "-y", "key").decode().strip()])

    def test_every_set_through_the_plugin(self):
        for size in 348864, 460896, 6688128, 6960119, 8192128:
            self.ok("mcbits-keygen", "--set", f"mceliece{size}", "-o", "key", "--force")
            self.assertIn("mcbits-keygen --import", self.call("age", "-R", "key.pub").stderr)
            self.ok("mcbits-keygen", "--import", "key.pub")
            self.both_ways(["-R", "key.pub"])

    def test_a_short_key_as_its_own_recipient(self):
        self.keygen("key", "--short")
        self.both_ways(["-i", "key"])
        self.assertIn("no identity matched", self.call("age", "-d", "-i", "key", DATA / "long.age").stderr)


def b64(data):
    return base64.b64encode(data).decode().rstrip("=")


class Protocol(ToolTest):
    """What Go's client does not exercise: several keys and files at once, labels, and errors."""

    def talk(self, protocol, commands):
        script = "".join(f"-> {line}\n{body}\n" for line, body in [*commands, ("done", ""), *[("ok", "")] * 9])
        said = self.ok("age-plugin-mcbits", f"--age-plugin={protocol}", stdin=script.encode()).decode()
        replies = [tuple(stanza[:-1].split("\n", 1)) for stanza in said.split("-> ")[1:]]
        self.assertEqual(replies[-1], ("done", ""))
        return replies[:-1]

    def setUp(self):
        super().setUp()
        keys = [line for line in (DATA / "short.key").read_text().splitlines() if line.startswith("AGE-")]
        self.keys = [(f"add-identity {key}", "") for key in keys[:2]]
        self.files = [b64(bytes([i]) * 16) for i in range(2)]
        self.wrap = [("wrap-file-key", key) for key in self.files]

    def test_two_keys_and_two_files(self):
        labels, *stanzas = self.talk("recipient-v1", [*self.keys, ("grease", ""), *self.wrap, ("extension-labels", "")])
        self.assertEqual(labels, ("labels postquantum", ""))
        self.assertEqual([line.split()[1] for line, _ in stanzas], ["0", "0", "1", "1"])
        for keys in self.keys, self.keys[1:]:
            replies = self.talk("identity-v1", [*keys, ("recipient-stanza 0 other", ""), *stanzas])
            self.assertEqual(replies, [("file-key 0", self.files[0]), ("file-key 1", self.files[1])])

        broken = [(stanzas[0][0] + " extra", stanzas[0][1]), *stanzas[1:]]
        replies = self.talk("identity-v1", [*self.keys, *broken])
        self.assertEqual([line for line, _ in replies], ["error stanza 0 0", "file-key 1"])

    def test_one_bad_key_stops_everything(self):
        for protocol, bad, error in (
            ("recipient-v1", "add-recipient age1mcbits1qqqqqq", "error recipient 0"),
            ("recipient-v1", "add-identity AGE-PLUGIN-MCBITS-1QQQQQQ", "error identity 2"),
            ("identity-v1", "add-identity AGE-PLUGIN-MCBITS-1QQQQQQ", "error identity 2"),
            ("recipient-v1", "wrap-file-key", "error internal"),
        ):
            self.assertEqual([line for line, _ in self.talk(protocol, [*self.keys, *self.wrap, (bad, "")])], [error])

    def test_misuse(self):
        self.fails(BAD_INPUT, "mcbits-keygen", "age-plugin-mcbits")
        self.fails(BAD_INPUT, "unknown protocol", "age-plugin-mcbits", "--age-plugin=identity-v2")
        self.fails(BAD_INPUT, "cut short", "age-plugin-mcbits", "--age-plugin=identity-v1")
