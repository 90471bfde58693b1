"""bn-pairing, against PARI/GP."""

import json

from support import bn_model
from support.tools import BAD_INPUT, DATA, NO, OK, SANITIZED, SYSTEM, ToolTest

ROWS = json.loads((DATA / "pairings.json").read_text())
CURVE = "alt_bn128"
PAIR, GT = ROWS[CURVE][0]["input"], ROWS[CURVE][0]["output"]
G1, G2 = PAIR[:128], PAIR[128:]
TRUE, FALSE, OUTSIDER = (row["input"] for row in ROWS[CURVE][5:8])
P = f"{bn_model.order(CURVE) + 6 * bn_model.CURVES[CURVE][0] ** 2:064x}"


def numbers(text):
    return [text[i : i + 64] for i in range(0, len(text), 64)]


def with_number(text, index, number):
    return text[: 64 * index] + number + text[64 * index + 64 :]


class Pairing(ToolTest):
    def answers(self, status, verb, lines, *flags, curve=CURVE):
        text = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines).encode()
        done = self.call("bn-pairing", verb, "--curve", curve, *flags, stdin=text)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (status, status != OK), done.stderr)
        self.complaint = done.stderr
        return done.stdout.decode().splitlines()

    def test_the_frozen_values_are_the_models(self):
        self.assertEqual(ROWS, bn_model.frozen())

    def test_other_values_of_the_model(self):
        for curve in bn_model.CURVES:
            for row in bn_model.cases(curve, 2):
                verb, *flags = row["operation"].replace("-mcl", " --exponent mcl").split()
                wanted = row.get("output", "")
                wanted = wanted[-1] if len(wanted) == 64 else wanted
                status = BAD_INPUT if "error" in row else NO if wanted == "0" else OK
                (answer,) = self.answers(status, verb, ["0x" + row["input"]], *flags, curve=curve)
                if "error" in row:
                    self.assertRegex(answer, f"^error: line 1: .*{row['error']}")
                else:
                    self.assertEqual(answer, wanted, row)

    def test_errors_name_the_line_the_pair_and_the_rule(self):
        swapped = "".join(numbers(G2)[i] for i in (1, 0, 3, 2))
        bad = {
            with_number(TRUE, 6, P): "pair 2: x of the point of G1 is not below p",
            with_number(TRUE, 1, "f" * 64): "pair 1: y of the point of G1 is not below p",
            with_number(TRUE, 2, P): "pair 1: x.im of the point of G2 is not below p",
            with_number(TRUE, 11, P): "pair 2: y.re of the point of G2 is not below p",
            with_number(PAIR, 1, "0" * 64): "pair 1: the point of G1 is not on the curve alt_bn128",
            "0" * 127 + "1" + "0" * 256: "pair 1: the point of G1 is not on the curve alt_bn128",
            "0" * 383 + "1": "pair 1: the point of G2 is not on the twist of alt_bn128",
            G1 + swapped: "pair 1: the point of G2 is not on the twist of alt_bn128; put each imaginary part",
            OUTSIDER + "f" * 384: "pair 2: the point of G2 is on the twist, but outside the subgroup",
            ROWS["bn256"][0]["input"]: "pair 1: y of the point of G1 is not below p; it would fit bn256",
            TRUE + "00": "pair 3: the length is wrong: it has 1 of its 192 bytes",
            TRUE[:-2]: "pair 2: the length is wrong: it has 191 of its 192 bytes",
            TRUE + "0": "the number of hex digits is odd",
            "0x0g": "byte 4 of the line is not a hex digit",
            "0x0x": "byte 4 of the line is not a hex digit",
            "1 2 " + G2: "word 1 is not a multiple of 64 digits",
        }
        answers = self.answers(BAD_INPUT, "check", [text for line in bad for text in (line, FALSE)])
        self.assertEqual(answers[1::2], ["0"] * len(bad))
        for i, (answer, rule) in enumerate(zip(answers[::2], bad.values(), strict=True)):
            self.assertIn(f"error: line {2 * i + 1}: {rule}", answer)
        self.assertIn("standard input:1: pair 2: x of", self.complaint)

    def test_sums_and_multiples_pad_and_cut(self):
        self.assertEqual(self.answers(OK, "g1-add", ["0x", G1, G1 + "0" * 128 + "ff" * 20000]), ["0" * 128, G1, G1])
        short, whole, long = self.answers(OK, "g2-mul", [G2 + "01" + tail for tail in ("", "0" * 62, "0" * 62 + "ff")])
        self.assertEqual((short, long), (whole, whole))
        self.assertIn("have 192 bytes, and not 128", self.answers(BAD_INPUT, "g1-add", [f"{G1} {G1} {G1}"])[0])
        answers = self.answers(BAD_INPUT, "validate", [G1, G2, GT, PAIR, G1 + "0" * 40000])
        self.assertEqual(answers[:3], ["1"] * 3)
        self.assertEqual([answer.rpartition(" ")[2] for answer in answers[3:]], ["192", "20064"])

    def test_lines_as_people_write_them(self):
        lines = [
            "# proofs",
            "",
            "  0X" + TRUE.upper() + "\t// the first",
            " ".join("0x" + number for number in numbers(TRUE)),
            "\u00a0".join(numbers(FALSE)) + " # not this one",
            "0x",
        ]
        for code, end in ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r"):
            self.assertEqual(self.answers(NO, "check", end.join(lines).encode(code)), ["1", "1", "0", "1"])
            self.assertIn("standard input:5:", self.complaint)
        self.assertEqual(self.answers(OK, "pair", b""), [])
        for verb in "check", "validate":
            self.fails(BAD_INPUT, "nothing to judge", "bn-pairing", verb, "--curve", CURVE, stdin=b"# none\n\n")

    def test_order_holds_on_any_threads(self):
        lines = [FALSE if i % 13 == 5 else TRUE * (40 if i == 50 else i % 3 + 1) for i in range(90)]
        for threads in 1, 5:
            answers = self.answers(NO, "check", lines, "--threads", threads)
            self.assertEqual(answers, ["0" if i % 13 == 5 else "1" for i in range(90)])

    def test_long_lines(self):
        many = TRUE * 64
        lines = [many + PAIR, many + OUTSIDER + many + "f" * 384, "f" * 384 + many + "00", many + "z", TRUE * 32]
        product, outsider, length, text, one = self.answers(BAD_INPUT, "pair", lines)
        self.assertEqual((product, int(one, 16)), (GT, 1))
        self.assertIn("line 2: pair 130: the point of G2 is on the twist, but outside", outsider)
        self.assertIn("line 3: pair 130: the length is wrong", length)
        self.assertIn(f"line 4: byte {len(many) + 1} ", text)

    def test_a_check_of_any_size_needs_little_memory(self):
        if SANITIZED:
            return
        self.write("proof", (TRUE * 2000 + "\n").encode())
        command = "bn-pairing", "check", "--curve", CURVE, "--threads", 999, "proof"
        self.assertLess(self.peak_kib(*command), 32 * 1024)
        self.write("proof", b"0" * 2**26)
        self.assertLess(self.peak_kib("bn-pairing", "g1-add", *command[2:]), 32 * 1024)

    def test_each_line_is_answered_before_the_next_comes(self):
        process = self.start("bn-pairing", "check", "--curve", CURVE)
        for line, answer in (TRUE, b"1\n"), (FALSE, b"0\n"):
            process.stdin.write(line.encode() + b"\n")
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), answer)

    def test_json_labels_each_part(self):
        def parsed(status, verb, *lines):
            return [json.loads(line) for line in self.answers(status, verb, lines, "--json")]

        def in_fp2(names, text):
            parts = iter("0x" + number for number in numbers(text))
            return {"hex": "0x" + text} | {name: {"im": next(parts), "re": next(parts)} for name in names}

        self.assertEqual(parsed(OK, "g2-add", "", G2), [{"line": 2} | in_fp2("xy", G2)])
        self.assertEqual(parsed(OK, "pair", PAIR), [{"line": 1} | in_fp2(["c5", "c3", "c1", "c4", "c2", "c0"], GT)])
        self.assertEqual(
            parsed(BAD_INPUT, "check", TRUE, FALSE, "0"),
            [
                {"line": 1, "valid": True},
                {"line": 2, "valid": False},
                {"line": 3, "error": "the number of hex digits is odd"},
            ],
        )

    def test_params(self):
        curve = json.loads(self.ok("bn-pairing", "params", "--curve", "bn254", "--json"))
        self.assertEqual(curve, json.loads((DATA / "alt_bn128.json").read_text()))
        self.assertEqual([curve["p"], curve["g1"]["hex"], curve["g2"]["hex"]], ["0x" + P, "0x" + G1, "0x" + G2])
        lines = dict(line.split() for line in self.ok("bn-pairing", "params", "--curve", "bn256").decode().splitlines())
        self.assertEqual(lines["g1"] + lines["g2"], ROWS["bn256"][0]["input"])
        self.assertEqual(int(lines["n"], 16), bn_model.order("bn256"))

    def test_usage(self):
        self.fails(BAD_INPUT, "--curve is required", "bn-pairing", "check")
        self.fails(BAD_INPUT, 'no curve "bls12-381"', "bn-pairing", "check", "--curve", "bls12-381")
        self.fails(BAD_INPUT, "exact or mcl", "bn-pairing", "pair", "--curve", CURVE, "--exponent", "fast")
        self.fails(BAD_INPUT, "needs -o", "bn-pairing", "g1-mul", "--curve", "BN254", "--secret")
        self.fails(SYSTEM, "absent", "bn-pairing", "check", "--curve", CURVE, "absent")

    def test_files(self):
        command = "bn-pairing", "g1-add", "--curve", CURVE, self.write("in", G1.encode())
        self.fails(BAD_INPUT, "also the input", *command, "-o", "in")
        self.ok(*command, "--secret", "-o", "key")
        self.assertEqual(((self.dir / "key").stat().st_mode & 0o777, self.read("key")), (0o600, G1.encode() + b"\n"))
        self.fails(BAD_INPUT, "--force", *command, "--secret", "-o", "key")
        self.assertEqual(self.read("in"), G1.encode())
