"""qcbits-kem failure-rate."""

import json
import math

from support.tools import BAD_INPUT, ToolTest

VERB = "qcbits-kem", "failure-rate", "--set"
FORMULA = "qcbits-80", "--thresholds", "28, 26,24,23,23,23,23,23,23,23"

# Section 5.5 of Chou's thesis, 10^8 trials each.
THESIS = {
    ("qcbits-80",): [0, 0, 752, 69732674, 30232110, 34417, 47],
    FORMULA: [40060, 0, 9794, 87815060, 12079266, 51387, 3833, 519, 70, 10, 1],
    ("qcbits-128",): [689298, 0, 0, 86592, 53307303, 42797368, 2856446, 235479, 24501, 2651, 333, 26, 3],
}


class FailureRate(ToolTest):
    def report(self, *flags):
        return json.loads(self.ok(*VERB, *flags, "--json"))

    def test_the_three_experiments_agree_with_the_thesis(self):
        for flags, published in THESIS.items():
            histogram = self.report(*flags, "--trials", 10000, "--trials-per-key", 10, "--seed", 1)["histogram"]
            self.assertEqual(sum(histogram), 10000)
            for got, mean in zip(histogram, (count / 10**4 for count in published), strict=True):
                self.assertLessEqual(abs(got - mean), 5 * math.sqrt(mean) + 1, (flags, histogram))

    def test_a_seed_gives_one_answer(self):
        flags = "qcbits-80", "-n", 1031, "-w", 30, "-t", 31, "--thresholds", "11,10,9,9", "--trials", 1234
        first = self.report(*flags, "--trials-per-key", 70)
        again = *flags, "--trials-per-key", 70, "--seed", first["seed"]
        self.assertEqual(self.report(*again, "--threads", 1, "--backend", "portable"), first)
        self.assertEqual(self.report(*again, "--threads", 5), first)
        self.assertEqual(self.ok(*VERB, *again, "-o", "drawn"), b"")
        self.assertRegex(self.read("drawn").decode(), rf"\n +failed +{first['histogram'][0]}\b")

    def test_the_bound_is_where_so_few_failures_have_a_chance_of_five_percent(self):
        for errors, trials in (84, 50), (100, 300), (104, 300):
            report = self.report("qcbits-80", "-t", errors, "--trials", trials, "--seed", "0XA")
            rate, failures = report["upper_bound_95"], report["histogram"][0]
            tail = sum(math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(failures + 1))
            self.assertAlmostEqual(tail, 0.05, 9, report)
        self.assertEqual(self.report("qcbits-80", "-t", 999, "--trials", 3)["upper_bound_95"], 1)

    def test_nonsense_is_refused(self):
        for message, *flags in (
            ("w must be even", "-w", 91),
            ("at most 2n", "-n", 44),
            ("2n errors", "-t", 9603),
            ("which is 45", "--thresholds", "29,46"),
            ("which is 45", "--thresholds", "0"),
            ("numbers and commas", "--thresholds", "29,"),
            ("hex digits", "--seed", "0x"),
        ):
            self.fails(BAD_INPUT, message, *VERB, "qcbits-80", "--trials", 1, *flags)
        self.fails(BAD_INPUT, "only QcBits' decoder", *VERB, "bikel1", "--trials", 1)
