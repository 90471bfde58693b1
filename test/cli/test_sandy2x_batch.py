"""sandy2x on JSON Lines."""

import json

from support.tools import BAD_INPUT, DATA, NO, OK, PLAIN, SANITIZED, ToolTest, noise

# RFC 7748, section 5.2.
PAIR = {
    "scalar": "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
    "u": "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
}
OUT = {"out": "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"}
GOOD = json.dumps(PAIR)


class Batches(ToolTest):
    def batch(self, status, *arguments, text):
        done = self.call("sandy2x", "batch", *arguments, stdin=text)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (status, status != OK), done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    def signed(self, message):
        key = self.ok("sandy2x", "convert", "--format", "raw", DATA / "ed25519.pub")
        signature = self.ok("sandy2x", "sign", "--key", DATA / "ed25519.key", stdin=message)
        return {"pk": key.hex(), "msg": message.hex(), "sig": signature.hex()}

    def test_lines_as_people_write_them(self):
        lines = [
            GOOD,
            json.dumps({"id": -1.5, "ok": True, **{k: "0x" + v.upper() for k, v in PAIR.items()}}, separators=",:"),
            json.dumps({"note": 'é "u": "00" \\', "more": {"u": [1]}, **PAIR}),
            "\t" + GOOD.replace('"u"', '"\\u0075" ') + "  ",
        ]
        text = "# pairs\r\n\r\n" + "\r\n".join(lines)
        for code in "utf-8-sig", "utf-16":
            self.assertEqual(self.batch(OK, "x25519", text=text.encode(code))[0], [OUT] * 4)
        self.assertEqual(self.batch(OK, "x25519", text=b"")[0], [])

    def test_a_bad_line_spoils_no_other(self):
        bad = {
            json.dumps(PAIR | {"u": "00" * 32}): "low order",
            json.dumps(PAIR | {"u": "00" * 31}): '"u" has 31 bytes',
            json.dumps(PAIR | {"scalar": PAIR["scalar"][:-1] + "g"}): '"scalar" is not a string of whole bytes',
            json.dumps(PAIR | {"u": 9}): '"u" is not a string',
            json.dumps(PAIR | {"u": [PAIR["u"]]}): '"u" is not a string',
            json.dumps({"u": PAIR["u"]}): '"scalar" is missing',
            GOOD[:-1] + ', "u": "00"}': "twice",
            GOOD[:-1]: "not one JSON object",
            GOOD + GOOD: "not one JSON object",
            '{"a":' + "[" * 10**6: "nested",
            '{"a": yes, ' + GOOD[1:]: "not one JSON object",
            "\0\udcff": "not one JSON object",
            GOOD + " " * 5 * 2**20: "too long",
        }
        text = "".join(f"{line}\n{GOOD}\n" for line in bad).encode(errors="surrogateescape")
        rows, error = self.batch(BAD_INPUT, "x25519", text=text)
        self.assertEqual(rows[1::2], [OUT] * len(bad))
        self.assertEqual([row["line"] for row in rows[::2]], list(range(1, 2 * len(bad), 2)))
        for row, message in zip(rows[::2], bad.values(), strict=True):
            self.assertIn(message, row["error"])
            self.assertNotIn(PAIR["scalar"][:9], row["error"])
        self.assertIn(f'standard input:1: "u" is a point of low order ({len(bad)} lines', error)

    def test_verdicts_keep_their_order_on_any_threads(self):
        good = self.signed(PLAIN)
        low = {"pk": "00" * 32, "msg": "", "sig": "00" * 64}
        items = [good | {"msg": "00"} if i % 97 == 5 else low if i == 300 else good for i in range(700)]
        text = "".join(json.dumps(item) + "\n" for item in items).encode()
        for flags in ["--threads", 1], ["--threads", 5], ["--cofactored"]:
            rows, error = self.batch(NO, "verify", *flags, text=text)
            accepted = [good, low] if "--cofactored" in flags else [good]
            self.assertEqual([row["valid"] for row in rows], [item in accepted for item in items])
            self.assertIn("does not match", rows[5]["reason"])
            self.assertIn("standard input:6: ", error)
        rows, error = self.batch(BAD_INPUT, "verify", text=text + b"{}")
        self.assertEqual((len(rows), ":701: " in error), (701, True))

    def test_a_line_is_answered_before_the_next_comes(self):
        process = self.start("sandy2x", "batch", "x25519", bufsize=0)
        for _ in range(3):
            process.stdin.write(GOOD.encode() + b"\n")
            self.assertEqual(json.loads(process.stdout.readline()), OUT)

    def test_memory_is_bounded(self):
        lines, long_lines = (300, 2) if SANITIZED else (30000, 24)
        self.write("pairs", ((GOOD[:-1] + " " * 1200 + "}\n") * lines).encode())
        self.write("signed", (json.dumps(self.signed(noise(2**20))) + "\n").encode() * long_lines)
        self.write("junk", b"x\n" * lines * 10)
        self.write("hostile", (b'{"x":[1' + b"\t" * 2**21 + b'z}\n{"msg":"\\n' + b"0" * 2**21 + b'"}\n') * long_lines)
        peaks = [
            self.peak_kib("sh", "-c", "! sandy2x --threads 64 batch verify hostile > /dev/null"),
            self.peak_kib("sandy2x", "batch", "x25519", "--threads", 64, "-o", "secrets", "pairs"),
            self.peak_kib("sandy2x", "batch", "verify", "--threads", 64, "-o", "verdicts", "signed"),
            self.peak_kib("sh", "-c", "! sandy2x batch verify --threads 64 junk > /dev/null"),
        ]
        self.assertTrue(SANITIZED or max(peaks) < 32 * 1024, peaks)
        self.assertEqual(
            (self.read("secrets").count(b"out"), self.read("verdicts").count(b"true")), (lines, long_lines)
        )
        self.assertEqual((self.dir / "secrets").stat().st_mode & 0o777, 0o600)
        for verb in "x25519", "verify":
            self.fails(BAD_INPUT, "--force", "sandy2x", "batch", verb, "-o", "secrets", "pairs")
