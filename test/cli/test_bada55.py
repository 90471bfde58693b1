"""bada55: each procedure against PARI/GP and Python's hashes, and its results through curve-audit."""

import hashlib
import json
import random

from support.pari import gp, number
from support.tools import BAD_INPUT, BUILD, DATA, HAS_PARI, NO, SANITIZED, SOURCE, ToolTest

P = 0xFFFFFFFB

SECURE = """
ok(n, p) = isprime(n) && n != p && 100 * znorder(Mod(p, n)) >= n - 1;
secure(a, b, p, twist) = my(E = ellinit([a, b], p), n); #E && ok(n = ellcard(E), p) && (!twist || ok(2*p + 2 - n, p));
"""
CONSTANTS = (
    "Pi,exp(1),Euler,sqrt(2),sqrt(3),sqrt(5),sqrt(7),log(2),(1+sqrt(5))/2,zeta(3),zeta(5),"
    "sin(1),sin(2),cos(1),cos(2),tan(1),tan(2)"
)


class Bada55Test(ToolTest):
    def results(self, *flags):
        return [json.loads(line) for line in self.ok("bada55", *flags, "--json").splitlines()]

    def find(self, *flags):
        """One curve, which curve-audit must replay."""
        [curve] = self.results(*flags)
        self.assertEqual(curve["name"].partition("-")[0], "DEMONSTRATION")
        self.assertEqual(self.replay(curve)[0], "pass")
        return curve

    def replay(self, curve, effort=("--time-limit", 60)):
        done = self.call("curve-audit", "--json", "--policy", "x962", *effort, stdin=json.dumps(curve).encode())
        report = json.loads(done.stdout)
        self.assertEqual("its description is false" in done.stderr, report["seed"] == "fail")
        return report["seed"], report["evidence"]["seed"]["found"]


def index(curve):
    return int(curve["bada55"]["index"])


class Counting(Bada55Test):
    def test_both_counters_agree_with_gp(self):
        rng = random.Random(1)
        for bits in 3, 9, 24, 56, 57, 61, 72 - 8 * SANITIZED, 100, 130:
            p = int(gp(f"print(precprime(2^{bits} - {rng.getrandbits(bits - 2)}))")[0])
            for a, b in (rng.randrange(p), rng.randrange(p)), (0, 3), (-1, 0):
                [expected] = gp(f"E = ellinit([{a}, {b}], {p}); print(if(#E, ellcard(E), 0))")
                for flags in [["--no-pari"]] * (bits < 82) + [[]] * (bits < 82 or HAS_PARI):
                    command = "bada55", "count", "--prime", p, f"--a={a}", "--b", b, *flags
                    if expected == "0":
                        self.fails(BAD_INPUT, "singular", *command)
                    else:
                        self.assertEqual(int(self.ok(*command)), int(expected), command)

    def test_without_pari_it_says_what_to_install(self):
        self.fails(
            BAD_INPUT,
            "leave out" if HAS_PARI else "install libpari-dev",
            "bada55",
            "count",
            "--prime",
            "P-256",
            "--b",
            7,
            "--no-pari",
        )

    def test_only_this_tool_has_pari(self):
        linked = [path.name for path in (BUILD / "bin").iterdir() if b"Fp_ellcard_SEA" in path.read_bytes()]
        self.assertEqual(linked, ["bada55"] * HAS_PARI)

    def test_the_survey(self):
        for p in 65521, 2**61 - 1:
            [tally] = self.results("survey", "--prime", p, "--limit", 300)
            rows = gp(f"""h(n) = n / vecmax(factor(n)[, 1]);
                {{for(b = 1, 300, if(b != 2, n = ellcard(ellinit([-3, b], {p}));
                    print(h(n), " ", h({2 * p + 2} - n))))}}""")
            pairs = [tuple(map(int, row.split())) for row in rows]
            for side, name in enumerate(("curve", "twist")):
                for h in 1, 2, 4:
                    self.assertEqual(tally[f"{name}_{h}"], sum(pair[side] == h for pair in pairs))
            self.assertEqual(tally["both_small"], sum(set(pair) <= {1, 2, 4} for pair in pairs))
            self.assertEqual((tally["both_prime"], tally["curves"]), (pairs.count((1, 1)), 300))


class Estimates(Bada55Test):
    def test_the_chapters_figures(self):
        [e] = self.results("estimate")
        self.assertEqual([round(x, 6) for x in e["naive"]], [0.006441, 0.003235, 0.001625])
        self.assertEqual((round(e["prime_order"], 5), round(e["prime_twist"], 6)), (0.00375, 0.000024))
        attacks = {row["bits"]: row for row in e["attacks"]}
        self.assertEqual(
            [float(f"{attacks[m]['rho']:.3}") for m in (224, 256, 384, 512)], [0.206, 0.117, 0.00727, 0.000254]
        )
        for bits, row in {
            224: (15.74, 8.382, 4.752, 2.743, 1.560, 0.8601),
            256: (20.47, 11.37, 6.730, 4.132, 2.551, 1.557),
            384: (42.10, 25.51, 16.65, 11.37, 7.977, 5.708),
            521: (68.64, 43.34, 29.57, 21.16, 15.63, 11.81),
        }.items():
            for ours, printed in zip(attacks[bits]["twist_log2"], row, strict=True):
                self.assertAlmostEqual(-ours, printed, delta=0.05)
        self.assertEqual((e["minimal_procedures"], len(e["fast_primes"])), (294912, 66))
        self.assertAlmostEqual(e["nums_procedures"] / 2**20, 1, delta=0.15)
        self.assertEqual(e["nums_procedures"], 944400)


class Procedures(Bada55Test):
    def test_increment(self):
        for p, twist in (P, 0), (P, 1), (2**61 - 1, 0), *[(2**89 - 1, 0)] * HAS_PARI:
            curve = self.find("increment", "--prime", p, "--start", 1, "--a", 5, *["--twist-secure"] * twist)
            [first] = gp(SECURE + f"b = 1; while(!secure(5, b, {p}, {twist}), b++); print(b)")
            self.assertEqual(number(curve["b"]), int(first))

    def test_seeds(self):
        start = 2**64 - 700
        for test, holds in ("prefix:A", lambda text: text[0] == "a"), ("contains:bad", lambda text: "bad" in text):
            flags = "--prime", P, "--hash", "sha3-384", "--seed", f"{start:064x}", "--vulnerability", test
            curves = self.results("seeds", *flags, "--count", 5)
            hashes = [
                hashlib.sha3_384((start + i).to_bytes(32, "big")).hexdigest() for i in range(index(curves[-1]) + 1)
            ]
            script = "".join(f"if(secure(-3, 0x{h}, {P}, 0), print({i}))\n" for i, h in enumerate(hashes) if holds(h))
            self.assertEqual(list(map(index, curves)), list(map(int, gp(SECURE + script))))
            self.assertEqual(self.replay(curves[-1])[0], "pass")

    def test_the_nist_routine(self):
        curve = self.find("seeds", "--prime", P, "--hash", "x9.62", "--vulnerability", "prefix:b")
        c = int(hashlib.sha1(bytes.fromhex(curve["characteristics"]["seed"])).hexdigest(), 16) % 2**31
        self.assertEqual(((c * number(curve["b"]) ** 2 + 27) % P, number(curve["b"]) >> 28), (0, 0xB))

    def test_every_choice_of_the_nums_procedures(self):
        rng = random.Random(2)
        for i in range(40):
            # The constants take turns, and the hashes are those that Python has.
            low = rng.randrange(12) + 12 * (i % 17 + 17 * rng.randrange(6, 10))
            [curve] = self.results("nums", "--prime", 65521, "--procedure", low + 2040 * rng.randrange(864))
            d = curve["bada55"]
            digest = hashlib.new(d["hash"].replace("-", "_"))
            length = digest.block_size if d["length"] == "block" else int(d["length"])
            side, _, size = d["counter"].partition("-")
            size, order = int(size or 0), d["byte_order"]
            y = {
                "bit": "abs(x) / 2^(exponent(x) + 1)",
                "point": "frac(x)",
                "byte": "abs(x) / 256^(exponent(x) \\ 8 + 1)",
            }
            [constant] = gp(f"""default(realprecision, 600); x = [{CONSTANTS}][{i % 17 + 1}];
                x = x^{-1 if d["reciprocal"] == "yes" else 1};
                print({"floor" if d["rounding"] == "down" else "round"}({y[d["start"]]} * 256^{length - size}))""")
            nums = (int(constant) + (0 if size else index(curve))).to_bytes(length - size, order)
            counter = index(curve).to_bytes(size, order) if size else b""
            seed = int.from_bytes(counter + nums if side == "left" else nums + counter, order)
            turns = {"complement": 0, "byte-left": 8, "byte-right": 8 * length - 8, "bit-left": 1}[d["alternate"]]
            other = (seed << turns | seed >> 8 * length - turns if turns else ~seed) % 256**length
            for name in "ab":
                message = (seed if d["primary"] == name else other).to_bytes(length, order)
                value = int.from_bytes(hashlib.new(digest.name, message).digest(), order)
                self.assertEqual(number(curve["params"][name]), value % 65521, d)

    def test_a_procedure_is_found_whose_first_curve_is_vulnerable(self):
        curve = self.find("nums", "--prime", P, "--vulnerability", "contains:bad", "--counters", 300)
        public = self.find("nums", "--prime", P, "--procedure", curve["bada55"]["number"])
        self.assertEqual(public["params"], curve["params"])
        self.assertIn("bad", public["bada55"]["shown"])

    def test_minimal_curves(self):
        models = {
            "weierstrass": "ellinit([-3, c], p)",
            "montgomery": "ellinit([0, c, 0, 1, 0], p)",
            "edwards": "if(kronecker(c, p) == -1, ellinit(ellfromeqn(x^2 + y^2 - 1 - c*x^2*y^2), p), [])",
            "twisted-edwards": "ellinit(ellfromeqn(-x^2 + y^2 - 1 - c*x^2*y^2), p)",
            "hessian": "ellinit(ellfromeqn(u*x^3 + y^3 + 1 - c*x*y), p)",
            "hessian-negative": "ellinit(ellfromeqn(u*x^3 + y^3 + 1 + c*x*y), p)",
        }
        for form, flags, prime, rule in (
            ("weierstrass", "", "2^26 - 5", "h == 1 && k == 1"),
            ("weierstrass", "--shape plus --cofactor 2 --side above", "2^26 + 15", "h == 2 && k == 2 && n > p"),
            ("weierstrass", "--cofactor small-3 --twist loose", "2^26 - 5", "h % 3 == 0 && h <= 32 && k <= 64"),
            ("weierstrass", "--ordering power --side below", "2^26 - 5", "h == 1 && k == 1 && n < p"),
            ("montgomery", "--congruence 1", "2^26 - 27", "h == 4 && k == 8"),
            ("edwards", "--cofactor 12", "2^26 - 5", "h == 12 && k == 12"),
            ("twisted-edwards", "--twist small", "2^26 - 5", "h == 4 && k <= 32"),
            ("hessian", "", "2^26 - 5", "h == 3 && k == 3"),
            ("hessian-negative", "--congruence 1", "2^26 - 27", "h == 3 && k == 1"),
        ):
            curve = self.find("minimal", "--bits", 26, "--form", form, *flags.split())
            coefficient = "lift(znprimroot(p)^i)" if "power" in flags else "i"
            [line] = gp(f"""{SECURE} p = {prime}; u = 2; while(p % 3 == 1 && ispower(Mod(u, p), 3), u++);
                big(n) = vecmax(factor(n)[, 1]);
                {{for(i = 1, oo, c = {coefficient}; E = {models[form]};
                    if(#E, n = ellcard(E); m = 2*p + 2 - n; h = n / big(n); k = m / big(m);
                        if({rule} && ok(n / h, p) && ok(m / k, p), print(p, " ", i, " ", n); break)))}}""")
            count = number(curve["order"]) * number(curve["cofactor"])
            self.assertEqual(f"{number(curve['field']['p'])} {index(curve)} {count}", line, (form, flags))

    def test_a_global_curve(self):
        curve = self.find("minimal", "--bits", 26, "--scope", "global")
        [p] = gp(SECURE + "forstep(p = 2^26 - 1, 5, -4, if(isprime(p) && secure(-3, 5, p, 1), print(p); break))")
        self.assertEqual(number(curve["field"]["p"]), int(p))

    def test_rules_are_found_whose_first_curve_is_vulnerable(self):
        rng = random.Random(3)
        for start in 0, *(rng.randrange(73_000) for _ in range(6)):
            curve = self.find(
                "minimal", "--bits", 28, "--enumerate", "--from", start, "--vulnerability", "order:1009:a"
            )
            self.assertEqual(number(curve["order"]) % 1009 % 16, 0xA)


class Published(Bada55Test):
    def test_all_thirteen_are_rebuilt(self):
        curves = {curve["name"]: curve for curve in self.results("rebuild")}
        self.assertEqual(
            [index(c) for c in curves.values()][:12], [622, 0, 0, 0, 184, 28025, 282, 1254, 1344, 1941, 2222, 5653]
        )
        readings = [curve["reading_2005"].split()[0] for curve in curves.values() if "reading_2005" in curve]
        early = "stops" if HAS_PARI else "reaches"
        self.assertEqual(readings, ["never", early, "never", early, "never", "never", "reaches"])
        other = curves["brainpoolP160r1"].copy()
        del other["generator"]
        self.assertIn("another generator", self.replay(other, ("--time-limit", 0))[1])
        self.assertEqual(self.replay(curves["BADA55-VR-384"], ("--time-limit", 0))[0], "pass")
        self.assertEqual(self.replay(curves["BADA55-VPR-224"], ("--time-limit", 0))[0], "presumed")

    def test_brainpool_in_both_readings(self):
        if HAS_PARI:
            self.assertEqual(index(self.results("brainpool", "--bits", 160)[0]), 282)
            [curve] = self.results("brainpool", "--bits", 224, "--reading", 2005)
            self.assertEqual(curve["params"]["a"]["raw"], "0x2b98b906dc245f2916c03a2f953ea9ae565c3253e8aec4bfe84c659e")

    def test_the_example(self):
        if not SANITIZED:
            self.assertRegex(
                self.ok(SOURCE / "examples/manipulated-curve").decode(), "(?s)bada5.*no earlier one is secure"
            )


class Replaying(Bada55Test):
    def test_frozen_results(self):
        for line in (DATA / "bada55/curves.jsonl").read_text().splitlines():
            self.assertEqual(self.replay(json.loads(line))[0], "pass", line)

    def test_false_descriptions(self):
        first, second = self.results("nums", "--prime", P, "--procedure", 0, "--count", 2)
        self.assertIn(f"candidate {index(first)} is secure too", self.replay(second)[1])
        self.assertEqual(self.replay(second)[0], "fail")
        for key, value, message in (
            ("index", "1", "another curve"),
            ("hash", "md5", "hash: "),
            ("twist", "prime", "criteria"),
            ("number", "5", "by the rest"),
            ("shown", "00", "shown: by the rest"),
            ("vulnerability", "prefix:0000", "does not have it"),
        ):
            verdict, evidence = self.replay(first | {"bada55": first["bada55"] | {key: value}})
            self.assertEqual((verdict, message in evidence), ("fail", True), evidence)


class BadInput(Bada55Test):
    def test_it_is_refused_by_name(self):
        for message, flags in (
            ("prime: 0x231 is composite", "seeds --prime 561"),
            ("prime: 0x3 is below 5", "seeds --prime 3"),
            ("prime: it has 1279 bits", f"seeds --prime {2**1279 - 1}"),
            ("prime: it must be a number", "seeds --prime P-999"),
            ("seed: for that hash it must be 64 hex digits", f"seeds --prime {P} --seed 00"),
            ("hash: it must be one of", f"seeds --prime {P} --hash md5"),
            ("vulnerability: a pattern", f"seeds --prime {P} --vulnerability prefix:xyz"),
            ("vulnerability: a pattern", f"nums --prime {P} --vulnerability contains:"),
            ("vulnerability: it must be", f"seeds --prime {P} --vulnerability bada55"),
            ("vulnerability: no residue", f"seeds --prime {P} --vulnerability order:100:bad"),
            ("they have 8 hex digits", f"increment --prime {P} --start 1 --vulnerability contains:123456789"),
            ("start: ", f"increment --prime {P} --start 1 --vulnerability prefix:bad"),
            ("none of the coefficients", "seeds --prime P-521 --hash x9.62 --vulnerability prefix:2"),
            ("no prime order", "seeds --prime P-256 --vulnerability order:65536:a"),
            ("no prime order", f"nums --prime {P} --vulnerability order:1000000000039:ba2"),
            ("no room for a pattern", "minimal --bits 32 --enumerate --vulnerability prefix:b"),
            ("a: it must not be 0", f"increment --prime {P} --start 1 --a {P}"),
            ("--from: the numbers end at 1762559", f"nums --prime {P} --from 1762560"),
            ("--limit: a survey", f"survey --prime {P} --limit 2000000"),
            ("bits: Brainpool has", "brainpool --bits 128"),
            ("cofactor: that of such a curve", "minimal --bits 32 --form edwards --cofactor 2"),
            ("--shard", f"seeds --prime {P} --shard 2/2 --checkpoint folder"),
            ("none of the BADA55 curves", "rebuild P-256"),
        ):
            self.fails(BAD_INPUT, message, "bada55", *flags.split())

    def test_a_search_may_end_without_a_curve(self):
        self.fails(NO, "none among the 3 that", "bada55", "increment", "--prime", P, "--start", 1, "--limit", 3)
