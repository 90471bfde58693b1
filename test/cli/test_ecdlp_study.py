"""ecdlp-rho make, estimate and stats."""

import json
import math

from support.pari import gp
from support.tools import BAD_INPUT, SANITIZED, ToolTest, needs

RHO = "ecdlp-rho"


def number(value):
    return int(value["raw"] if isinstance(value, dict) else value, 16)


class StudyTest(ToolTest):
    def make(self, *flags, **options):
        return json.loads(self.ok(RHO, "make", "--seed", "02", "--reveal", *flags, **options))

    def lines(self, verb, *flags, problem=None):
        output = self.ok(RHO, verb, "--json", *flags, stdin=json.dumps(problem).encode() if problem else b"")
        return [json.loads(line) for line in output.splitlines()]


@needs("gp")
class Make(StudyTest):
    def check_elliptic(self, problem):
        """Returns the j-invariant, and the number of points if the field is small."""
        curve = problem["curve"]
        a, b = (number(curve["params"][name]) for name in "ab")
        base, target = ([number(point[name]) for name in "xy"] for point in (curve["generator"], problem["target"]))
        n, k, p = number(curve["order"]), number(problem["log"]), number(curve["field"]["p"])
        script = f"""
            E = ellinit([{a}, {b}], {p}); G = {base};
            print(ellisoncurve(E, G) && isprime({n}) && ellmul(E, G, {n}) == [0] && ellmul(E, G, {k}) == {target});
            print(lift(E.j)); print(if({p} < 2^128, ellcard(E), 0))
        """
        right, j, points = map(int, gp(script))
        self.assertTrue(right, problem)
        return j, points

    def test_elliptic_curves(self):
        for bits, m, j in (16, 2, None), (47, 2, None), (33, 4, 1728), (90, 4, 1728), (20, 6, 0), (100, 6, 0):
            problem = self.make("--bits", bits, "--automorphisms", m)
            order = number(problem["curve"]["order"])
            found, points = self.check_elliptic(problem)
            self.assertEqual((order.bit_length(), points), (bits, order * number(problem["curve"]["cofactor"])))
            self.assertEqual(found if found in (0, 1728) else None, j)

    def test_jacobians(self):
        for m in 2, 8, 10:
            problem = self.make("--bits", 24, "--genus", 2, "--automorphisms", m)
            curve = problem["curve"]
            f, order = [number(c) for c in curve["params"]["f"]], number(curve["order"])
            [size] = gp(f"print(subst(hyperellcharpoly(Mod(1, {number(curve['field']['p'])}) * Polrev({f})), x, 1))")
            self.assertEqual((order.bit_length(), int(size) % order), (24, 0))
            self.assertEqual(self.lines("solve", problem=problem)[0]["log"], problem["log"])
            self.assertEqual(
                self.lines("estimate", "--seconds", 0.001, problem=problem)[0]["searches"][0]["automorphisms"], m
            )

    def test_given_curves_and_intervals(self):
        fresh = self.ok("curvegen", "--bits", 128, "--seed", "03")
        for flags, stdin in (("--curve", "secp256k1"), b""), (("--curve", "Ed25519"), b""), ((), fresh):
            problem = self.make(*flags, "--interval-bits", 30, stdin=stdin)
            self.check_elliptic(problem)
            self.assertEqual(number(problem["interval"]["hi"]) - number(problem["interval"]["lo"]), 2**30 - 1)
            self.assertEqual(self.lines("solve", problem=problem)[0]["log"], problem["log"])

    def test_the_seed_decides(self):
        self.assertEqual(self.make("--bits", 50, "--threads", 1), self.make("--bits", 50, "--backend", "portable"))
        self.assertNotEqual(self.ok(RHO, "make", "--bits", 30), self.ok(RHO, "make", "--bits", 30))
        self.assertNotIn(b"log", self.ok(RHO, "make", "--bits", 30, "--log", 77))

    def test_bad_wishes(self):
        for message, *flags in (
            ("bits", "--bits", 3),
            ("bits", "--bits", 200),
            ("automorphisms", "--bits", 30, "--automorphisms", 3),
            ("automorphisms", "--bits", 30, "--genus", 1, "--automorphisms", 10),
            ("--log must be", "--bits", 30, "--log", 2**30),
            ("--interval-bits must be", "--bits", 30, "--interval-bits", 30),
            ("curve of its own", "--bits", 30, "--curve", "P-256"),
        ):
            self.fails(BAD_INPUT, message, RHO, "make", "-o", "out", *flags)
        self.assertEqual(self.names(), [])


class Predictions(StudyTest):
    def test_table_4_4(self):
        table = (
            (2, 0.9907, 0.947, 3.946e24, 128.0),
            (6, 0.9911, 0.790, 9.486e23, 125.9),
            (2, 0.9907, 0.940, 1.736e24, 126.8),
            (10, 0.9943, 0.784, 1.309e24, 126.4),
        )
        rows = self.lines("estimate", "--chapter", "--seconds", 0.001)
        for row, (m, fruitful, speed_up, years, security) in zip(rows, table, strict=True):
            ours = row["chapter"]
            self.assertEqual(row["automorphisms"], m)
            self.assertAlmostEqual(ours["fruitful"], fruitful, delta=0.0001)
            self.assertAlmostEqual(ours["speed_up"] / speed_up, 1, delta=0.005)
            self.assertAlmostEqual(ours["core_years"] / years, 1, delta=0.003)
            self.assertAlmostEqual(ours["security_bits"], security, delta=0.1)

    def test_a_forecast(self):
        [forecast] = self.lines("estimate", "--curve", "secp112r1", "--seconds", 0.001, "--memory", "8G")
        [search] = forecast["searches"]
        self.assertAlmostEqual(math.log2(forecast["steps"]), 55.7, delta=0.05)
        self.assertAlmostEqual(forecast["seconds"] * search["steps_per_second"] / forecast["steps"], 1)
        self.assertLess(search["bytes"], 2**33)
        self.assertIn(b"no walk", self.ok(RHO, "estimate", stdin=json.dumps(self.make("--bits", 20)).encode()))

    def test_steps_follow_the_theory(self):
        problem = self.make("--bits", 32)
        runs = 100 if SANITIZED else 600
        ideal = math.sqrt(math.pi * number(problem["curve"]["order"]) / 4)
        for flags, factor in ((), 1), (("--automorphisms", 1), math.sqrt(2)), (("--cycles", "escape"), 1):
            [row] = self.lines("stats", "--runs", runs, *flags, problem=problem)
            self.assertAlmostEqual(row["expected_steps"] / ideal / factor, 1, delta=0.04)
            self.assertAlmostEqual(row["steps"] / row["expected_steps"], 1, delta=3 * 0.52 / math.sqrt(runs))
            self.assertAlmostEqual(row["discarded"], row["expected_discarded"], delta=row["expected_discarded"] / 10)

    def test_tables_4_2_and_4_3(self):
        if SANITIZED:  # Too slow there.
            return
        rows = self.lines("stats", "--chapter", "--runs", 10)
        self.assertEqual([row["automorphisms"] for row in rows], [1, 1, 1, 1, 2, 6, 2, 10])
        ratio = sum(row["steps"] / row["expected_steps"] for row in rows) / 8
        self.assertAlmostEqual(ratio, 1, delta=3 * 0.52 / math.sqrt(80))

    def test_threads_change_no_statistic(self):
        problem = self.make("--bits", 26, "--automorphisms", 8)
        one, three = (self.lines("stats", "--runs", 10, "--threads", n, problem=problem) for n in (1, 3))
        self.assertEqual(one, three)

    def test_bad_settings(self):
        for message, *flags in (
            ("power of two", "estimate", "--curve", "P-256", "--table", 100),
            ("avoid or escape", "estimate", "--curve", "P-256", "--cycles", "none"),
            ("--memory", "estimate", "--curve", "P-256", "--memory", 9),
            ("too large", "stats", "--curve", "P-256"),
            ("--chapter", "stats", "--curve", "P-256", "--chapter"),
            ("--chapter", "stats", "--table", 64, "--chapter"),
        ):
            self.fails(BAD_INPUT, message, RHO, *flags)
