"""ecdlp-rho on curves over binary fields."""

import json
import math

from support.pari import gp
from support.rho_runs import POINTS, RHO, RunTest, block, blocks, records
from support.rho_walk import BinaryWalk, FrobeniusWalk, number
from support.tools import BAD_INPUT, NO, OK, UNDECIDED, needs

# A field is a generator z, and its elements are shown as numbers.
PRELUDE = """
    bits(e) = subst(lift(if(type(e) == "t_FFELT", e.pol, e)), variable(z.mod), 2);
    element(n) = subst(Pol(binary(n)), x, z) + 0 * z;
    dense(m) = my(f); until(polisirreducible(f = Mod(1, 2) * (x^m + Pol(binary(random(2^m))))), ); ffgen(f);
    show(E, G, Q, k) = print([bits(z.mod), bits(E.a2), bits(E.a6), apply(bits, G), ellcard(E), apply(bits, Q), k]);
    plant(E) = my(G = random(E), k = random(ellorder(E, G))); show(E, G, ellmul(E, G, k), k);
    setrand(1);
"""


def instance(p, a, b, generator, order, target):
    def point(xy):
        return {"x": {"raw": hex(xy[0])}, "y": {"raw": hex(xy[1])}} if len(xy) == 2 else {"infinity": True}

    terms = [{"power": i, "coeff": "0x01"} for i in range(p.bit_length(), -1, -1) if p >> i & 1]
    field = {"type": "Binary", "degree": p.bit_length() - 1, "basis": "poly", "poly": terms}
    curve = {"field": field, "params": {"a": a, "b": b}, "generator": point(generator), "order": str(order)}
    return {"curve": curve, "target": point(target)}


def planted(script):
    return [(instance(*row[:-1]), row[-1]) for row in map(json.loads, gp(PRELUDE + script))]


@needs("gp")
class Logarithms(RunTest):
    def solve(self, problem, status=OK):
        log = self.result(status, RHO, "solve", self.write("problem", json.dumps(problem).encode()))["log"]
        return log and int(log, 16)

    def test_random_curves_over_every_small_field(self):
        cases = planted(
            "for(m = 2, 36, z = dense(m); until(b = random(z), ); plant(ellinit([1, random(z), 0, 0, b], z)))"
        )
        self.assertEqual(len(cases), 35)
        for problem, k in cases:
            self.assertEqual(self.solve(problem), k, problem)

    def test_koblitz_curves_over_every_small_field(self):
        cases = planted("for(m = 2, 46, z = dense(m); for(a = 0, 1, plant(ellinit([1, a, 0, 0, 1], z))))")
        self.assertEqual(len(cases), 90)
        for problem, k in cases:
            self.assertEqual(self.solve(problem), k, problem)

    def test_subgroups_in_which_bits_of_x_are_fixed(self):
        """The trace fixes bit 15 in the first. The second lies in a subfield, and has only every fifth bit."""
        for problem, k in (
            (
                instance(2**28 + 2**13 + 1, 29867974, 49276459, [143506993, 160481817], 134220799, [52267202, 7724353]),
                91997413,
            ),
            (
                instance(
                    2**140 + 2**15 + 1,
                    "43865821976008773399244043383714381824",
                    "44961178495839301693217342925732704157729",
                    [43598719801389037382501288363838696095776, 43600007530305845964528716417798331433985],
                    134217247,
                    [42578133622741527412885868630166733856, 42576874845695501997421243899666498592],
                ),
                31722914,
            ),
        ):
            self.write("problem", json.dumps(problem).encode())
            self.assertEqual(self.ok(RHO, "solve", "problem", "--threads", 1, "--steps", 10**6), b"%d\n" % k)
            study = self.result(OK, RHO, "stats", "problem", "--runs", 300)
            self.assertAlmostEqual(study["steps"] / study["expected_steps"], 1, delta=0.12)

    def test_an_interval_in_the_widest_field(self):
        script = "z = dense(191); E = ellinit([1, 1, 0, 0, 1], z); G = random(E); show(E, G, ellmul(E, G, 3^18), 3^18)"
        [(problem, k)] = planted(script)
        self.assertEqual(self.solve(problem | {"interval": {"lo": 0, "hi": 2**29}}), k)
        self.assertIsNone(self.solve(problem | {"interval": {"lo": k + 1, "hi": k + 2**24}}, NO))

    def test_a_target_outside_the_subgroup(self):
        script = "z = dense(41); E = ellinit([1, 0, 0, 0, 1], z); G = ellmul(E, random(E), 4); "
        [(problem, _)] = planted(script + "show(E, G, elladd(E, G, [0 * z, z^0]), 0)")
        self.assertIsNone(self.solve(problem, NO))

    def test_what_make_plants(self):
        for flags in ("--koblitz", 23), ("--koblitz", 163), ("--bits", 40, "--binary"):
            k = self.plant(*flags)
            problem = json.loads(self.read("problem"))
            curve = problem["curve"]
            f = " + ".join(f"x^{term['power']}" for term in curve["field"]["poly"])
            a, b = (number(curve["params"][name]) for name in "ab")
            base, target = ([number(point[c]) for c in "xy"] for point in (curve["generator"], problem["target"]))
            n, cofactor = int(curve["order"], 16), int(curve["cofactor"], 16)
            script = f"""
                z = ffgen(Mod(1, 2) * ({f})); E = ellinit([1, element({a}), 0, 0, element({b})], z);
                G = apply(element, {base}); Q = apply(element, {target});
                print([ellisoncurve(E, G), isprime({n}), ellmul(E, G, {k}) == Q, ellcard(E) == {n * cofactor}])
            """
            self.assertEqual(gp(PRELUDE + script), ["[1, 1, 1, 1]"])

    def test_invalid_instances(self):
        good = 0b1011, 1, 1, [2, 7], 14, [2, 5]
        self.assertEqual(self.solve(instance(*good)) % 7, 6)

        def with_field(**members):
            problem = instance(*good)
            problem["curve"]["field"] |= members
            return problem

        self.assertEqual(self.solve(with_field(type=None)) % 7, 6)
        for message, problem in (
            ("reducible", instance(0b1111, *good[1:])),
            ("degree from 2", instance(0b11, *good[1:])),
            ("from 0 to 191", instance(2**233 + 2**74 + 1, *good[1:])),
            ("singular", instance(*good[:2], 0, *good[3:])),
            ("coefficient of the curve", instance(good[0], 8, *good[2:])),
            ("generator is not on the curve", instance(*good[:3], [2, 6], *good[4:])),
            ("target is not on the curve", instance(*good[:5], [2, 4])),
            ("a coordinate", instance(*good[:5], [8, 4])),
            ("order is wrong", instance(*good[:4], 12, good[5])),
            ('"basis"', with_field(basis="normal")),
            ('"degree"', with_field(degree=4)),
            ("twice", with_field(poly=[{"power": power} for power in (3, 1, 1, 0)])),
        ):
            self.fails(BAD_INPUT, message, RHO, "solve", stdin=json.dumps(problem).encode())

    def test_flags(self):
        flags = "--a", 1, "--b", 1, "--generator", "2,7", "--order", 14, "--target", "2,7"
        self.assertEqual(self.ok(RHO, "solve", "--polynomial", "3,1,0", *flags), b"1\n")
        self.fails(BAD_INPUT, "reducible", RHO, "solve", "--polynomial", "3,0", *flags)
        self.fails(BAD_INPUT, "a list of powers", RHO, "solve", "--polynomial", "0xb", *flags)


class Campaigns(RunTest):
    def work(self, name, *flags, job=1):
        self.ok(RHO, "work", "--job", job, "--threads", 1, "--walks", 256, "--steps", 20_000, "-o", name, *flags)
        return self.read(name)

    def test_the_walks_are_the_manuals(self):
        for model, *flags in (BinaryWalk, "--automorphisms", 2, "--table", 16), (FrobeniusWalk,):
            self.plant("--koblitz", 97)
            data = self.work(model.__name__, "problem", "--distinguished-bits", 4, *flags)
            walk = model(json.loads(self.read("problem")), blocks(data)[0][2])
            for seed, fingerprint in records(data)[-4:]:
                self.assertEqual(walk.fingerprint(seed), fingerprint)

    def test_all_engines_write_the_same_points(self):
        flags = "--curve", "ECC2K-130", "--cutoff", 50, "--engine"
        first = records(self.work("carryless", *flags, "carryless"))
        self.assertGreater(len(first), 50)
        self.assertEqual(sorted(records(self.work("bitsliced", *flags, "bitsliced"))), sorted(first))
        self.assertEqual(
            sorted(records(self.work("plain", *flags, "bitsliced", "--backend", "portable"))), sorted(first)
        )

    def test_one_engine_goes_on_where_the_other_stopped(self):
        k = self.plant("--koblitz", 41)
        run = RHO, "solve", "problem", "--checkpoint", "run", "--threads", 1, "--engine"
        self.result(UNDECIDED, *run, "bitsliced", "--steps", 1000)
        self.result(UNDECIDED, *run, "carryless", "--steps", 1000)
        self.assertEqual(self.ok(*run, "bitsliced"), b"%d\n" % k)

    def test_another_cutoff_or_basis_is_refused(self):
        curve = "--curve", "ECC2K-130"
        self.work("ours", *curve, "--cutoff", 50)
        self.work("looser", *curve, "--cutoff", 52)
        self.fails(BAD_INPUT, "--cutoff 52, which never meet", RHO, "merge", *curve, "ours", "looser")
        self.fails(BAD_INPUT, "--cutoff 52; leave yours out", RHO, "work", "-q", *curve, "--cutoff", 50, "-o", "looser")
        self.fails(BAD_INPUT, "--cutoff 52; leave yours out", RHO, "estimate", *curve, "--cutoff", 50, "looser")
        self.fails(UNDECIDED, "no answer yet", RHO, "merge", *curve, "ours")
        self.plant("--koblitz", 131)
        self.work("other", "problem")
        self.fails(BAD_INPUT, "other: it has points of another instance", RHO, "merge", *curve, "ours", "other")

    def test_the_cost_of_the_challenge(self):
        forecast = self.result(OK, RHO, "estimate", "--curve", "ecc2k-130", "--as-job", "--seconds", 0.001)
        [search] = forecast["searches"]
        self.assertAlmostEqual(math.log2(forecast["steps"]), 60.91, delta=0.005)
        self.assertAlmostEqual(math.log2(search["points"]), 35.63, delta=0.01)
        self.assertEqual((search["automorphisms"], search["cutoff"]), (262, 34))
        self.assertAlmostEqual(forecast["seconds"] * search["steps_per_second"] / forecast["steps"], 1)

    def test_bad_settings(self):
        self.plant("--koblitz", 59)
        for message, *flags in (
            ("no circuits for the degree 59", "problem", "--engine", "bitsliced"),
            ("carryless or bitsliced", "problem", "--engine", "steam"),
            ("--engine is only for", "problem", "--automorphisms", 2, "--engine", "bitsliced"),
            ("--cutoff is only for", "problem", "--interval", f"0,{2**30}", "--cutoff", 20),
        ):
            for verb in ["estimate"], ["stats"], ["work", "-o", "refused"]:
                self.fails(BAD_INPUT, message, RHO, *verb, *flags)
        self.assertNotIn("refused", self.names())

    def test_a_cutoff_that_no_trail_would_reach_is_refused(self):
        self.plant("--koblitz", 41)
        self.ok(RHO, "work", "problem", "--threads", 1, "--steps", 1000, "-o", "real")
        _, subject, (seed, settings, *_) = blocks(self.read("real"))[0]
        self.write("forged", block(POINTS, subject, [seed, settings % 2**40 | 2 << 40, 0, 0, 1, 7, 2, 7]))
        for verb in "merge", "estimate":
            self.fails(BAD_INPUT, "--cutoff 2, do not fit", RHO, verb, "problem", "forged")

    def test_how_a_cutoff_is_chosen(self):
        def trail_bits(*flags):
            return self.result(OK, RHO, "estimate", "--seconds", 0.001, *flags)["searches"][0]["distinguished_bits"]

        self.assertEqual(trail_bits("--curve", "ECC2K-130", "--distinguished-bits", 25), 25)
        self.assertEqual(trail_bits("--curve", "ECC2K-130", "--distinguished-bits", 23), 22)
        self.plant("--koblitz", 41)
        self.assertGreaterEqual(trail_bits("problem"), 4)
