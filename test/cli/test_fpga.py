"""ecdlp-fpga solve, on the designs of a default build."""

import json
import unittest

from cli.test_ecdlp import instance, planted
from support.tools import BAD_INPUT, HAS_VERILATOR, NO, OK, UNDECIDED, ToolTest, needs

SOLVE = "ecdlp-fpga", "solve"


def prime_curve(bits):
    script = f"p = randomprime([2^{bits - 1}, 2^{bits}]); until(isprime(ellcard(E)), E = ellinit([1, random(p)], p)); "
    return planted(script + "show(E, random(E), random(p))")[0]


def subgroup(field_bits, primes):
    """y^2 = x^3 + x has p + 1 points if p = 3 mod 4."""
    script = f"n = {primes}; h = 2^{field_bits - 2} \\ n; until(isprime(p = 4 * h * n - 1), if(!h--, quit(1))); "
    script += "E = ellinit([1, 0], p); show(E, ellmul(E, random(E), 4 * h), random(n))"
    return planted(script)[0]


@needs("gp")
@unittest.skipUnless(HAS_VERILATOR, "Verilator was not found")
class Simulation(ToolTest):
    def result(self, problem, *flags, status=OK):
        done = self.call(*SOLVE, "--json", *flags, stdin=json.dumps(problem).encode())
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout)

    def solved(self, case, *flags):
        result = self.result(case[0], *flags)
        self.assertEqual(int(result["log"], 16), case[1])
        return result

    def refuses(self, message, problem, *flags):
        self.fails(BAD_INPUT, message, *SOLVE, *flags, stdin=json.dumps(problem).encode())

    def test_each_design_takes_the_widest_field_that_it_can(self):
        designs = [json.loads(line) for line in self.ok("ecdlp-fpga", "designs", "--json").splitlines()]
        self.assertEqual([design["bits"] for design in designs], [32, 64, 131])
        for design in designs:
            result = self.solved(subgroup(design["bits"], "nextprime(2^24)"))
            self.assertEqual(result["design"], design["name"])
            self.assertGreater(result["core_steps"], 500)
        self.assertEqual(self.solved(subgroup(33, "nextprime(2^23)"))["design"], designs[1]["name"])

    def test_the_cores_are_kept_busy(self):
        problem, _ = prime_curve(32)
        early, late = (self.result(problem, "--steps", steps, status=UNDECIDED) for steps in (1000, 6000))
        self.assertAlmostEqual((late["cycles"] - early["cycles"]) / (late["steps"] - early["steps"]), 8 / 2, delta=0.05)

    def test_plain_output_and_a_wider_design(self):
        problem, k = prime_curve(24)
        name = self.write("problem", json.dumps(problem).encode())
        self.assertEqual(self.ok(*SOLVE, "--design", "131-15-1-14-30", name), f"{k}\n".encode())

    def test_fruitless_cycles_are_left(self):
        """With eight rows a walk is trapped within some hundred steps, and all walks together need more."""
        case = prime_curve(32)
        self.assertGreater(self.solved(case, "--table", 8)["escapes"], 20)
        stuck = self.result(case[0], "--table", 8, "--cycle-check", 2**32 - 1, "--steps", 300000, status=UNDECIDED)
        self.assertEqual((stuck["status"], stuck["escapes"]), ("unfinished", 0))

    def test_more_points_than_the_stream_can_carry(self):
        result = self.solved(prime_curve(28), "--distinguished-bits", 0, "--table", 1024)
        self.assertGreater(result["cycles"], 5.9 * result["points"])

    def test_the_seed_settles_the_run(self):
        case = prime_curve(26)
        cycles = [self.solved(case, "--seed", seed)["cycles"] for seed in ("01", "01", "02")]
        self.assertEqual(cycles[0], cycles[1])
        self.assertNotEqual(cycles[0], cycles[2])

    def test_an_order_with_several_primes(self):
        self.assertGreater(self.solved(subgroup(64, "31 * nextprime(2^23) * nextprime(2^24)"))["core_steps"], 0)
        self.assertEqual(self.solved(prime_curve(16))["cycles"], 0)

    def test_an_order_that_is_wider_than_the_field(self):
        script = "p = precprime(2^32); until(isprime(n = ellcard(E)) && n > 2^32, E = ellinit([1, random(p)], p)); "
        [(problem, _)] = planted(script + "show(E, random(E), 5)")
        self.assertEqual(self.result(problem, "--steps", 1, status=UNDECIDED)["design"], "64-4-1-12-24")
        self.refuses("the order has 33 bits, but the core has 32", problem, "--design", "32-4-2-10-16")

    def test_no_solution(self):
        problem, _ = subgroup(40, "nextprime(2^24)")
        problem["target"] = {"x": 0, "y": 0}
        problem["curve"]["order"] = 2**24 + 43
        self.assertEqual(self.result(problem, status=NO)["status"], "no_solution")

    def test_refusals(self):
        wide, _ = subgroup(132, "nextprime(2^24)")
        self.refuses(
            "has 132 bits, but the widest core has 131; build one with -DLANEWISE_FPGA_DESIGNS=132-15-1-", wide
        )
        problem, _ = prime_curve(32)
        self.refuses("no design '32'", problem, "--design", 32)
        self.refuses("--table takes at most 1024", problem, "--table", 2048)
        self.refuses("a power of two", problem, "--table", 24)
        self.refuses("--distinguished-bits takes at most 16", problem, "--distinguished-bits", 17)
        self.refuses("cannot search an interval", problem, "--interval", f"0,{2**26}")
        narrow = self.ok("ecdlp-rho", "make", "--curve", "secp256k1", "--interval-bits", 40)
        self.refuses("cannot search an interval", json.loads(narrow))
        self.refuses("not on the curve", instance(1009, 1006, 3, (1, 1), 65, (49, 547)))
        for shape in ("--koblitz", 23), ("--genus", 2, "--automorphisms", 10, "--bits", 24):
            self.refuses("elliptic curves over prime fields", json.loads(self.ok("ecdlp-rho", "make", *shape)))

    def test_a_time_limit_and_a_warning(self):
        done = self.call(*SOLVE, "--time-limit", 0, stdin=json.dumps(subgroup(99, "nextprime(2^59)")[0]).encode())
        self.assertEqual((done.returncode, done.stdout), (UNDECIDED, b""))
        self.assertRegex(done.stderr, r"warning: this needs about 2\^29.3 steps.*\n.*stopped after 0 steps")
