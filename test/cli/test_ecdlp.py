"""ecdlp-rho solve, on instances that PARI/GP makes."""

import json

from support.pari import gp
from support.tools import BAD_INPUT, NO, OK, ToolTest, needs

SOLVE = "ecdlp-rho", "solve"


def instance(p, a, b, generator, order, target, **more):
    def point(xy):
        return {"x": {"raw": hex(xy[0])}, "y": xy[1]} if len(xy) == 2 else {"infinity": True}

    curve = {"field": {"p": p}, "params": {"a": a, "b": b}, "generator": point(generator), "order": order}
    return {"format": "dlp-instance/1", "curve": curve, "target": point(target)} | more


def planted(script):
    """The script calls show(E, G, k)."""
    show = "show(E, G, k) = print(lift([E.p, E.a4, E.a6, G, ellcard(E), ellmul(E, G, k), k % ellorder(E, G)]));"
    rows = [json.loads(line) for line in gp(f"{show}\nsetrand(1);\n{script}\n")]
    return [(instance(*row[:-1]), row[-1]) for row in rows]


@needs("gp")
class Logarithms(ToolTest):
    def solve(self, problem):
        done = self.call(*SOLVE, "--json", stdin=json.dumps(problem).encode())
        result = json.loads(done.stdout)
        self.assertEqual(done.returncode, {"solved": OK, "no_solution": NO}[result["status"]])
        return result["log"] and int(result["log"], 16)

    def test_random_curves_of_every_small_size(self):
        script = "for(bits = 3, 34, p = randomprime([5, 2^bits]); until(#E, E = ellinit([random(p), random(p)], p)); "
        cases = planted(script + "show(E, random(E), random(p)))")
        self.assertEqual(len(cases), 32)
        for problem, k in cases:
            self.assertEqual(self.solve(problem), k, problem)

    def test_anomalous_curves(self):
        """4p = 1 + 3 v^2 gives p points on one of the twists with j = 0, whose plainest lift is the canonical one."""
        script = "v = 2^40 + 1; until(isprime(p = (1 + 3 * v^2) / 4), v += 2); "
        script += "b = 0; until(ellcard(E = ellinit([0, b++], p)) == p, ); for(i = 1, 3, show(E, random(E), random(p)))"
        for problem, k in planted(script):
            self.assertEqual(self.solve(problem), k)

    def test_intervals(self):
        script = "E = ellinit([0, 7], nextprime(2^110)); show(E, random(E), 2^70 + 123456789)"
        [(problem, k)] = planted(script)
        for low, high, expected in (k, k, k), (k - 99, k + 5, k), (k - 2**33, k + 2**30, k), (k + 1, k + 2**30, None):
            self.assertEqual(self.solve(problem | {"interval": {"lo": low, "hi": high}}), expected)

    def test_a_narrow_interval_needs_no_factors(self):
        script = "E = ellinit([0, 7], nextprime(2^110)); show(E, random(E), 2^70 + 123456789)"
        [(problem, k)] = planted(script)
        problem["curve"]["order"] = str(problem["curve"]["order"] * (2**521 - 1) * (2**607 - 1))
        self.assertEqual(self.solve(problem | {"interval": {"lo": k - 2**29, "hi": k + 99}}), k)

    def test_an_interval_beyond_the_order(self):
        problem = instance(5, 1, 1, [0, 1], 9, [4, 2])
        self.assertEqual(self.solve(problem), 2)
        self.assertEqual(self.solve(problem | {"interval": {"lo": 21, "hi": 99}}), 29)
        self.assertIsNone(self.solve(problem | {"interval": {"lo": 3, "hi": 10}}))

    def test_a_target_outside_the_subgroup(self):
        """With p = n^2 + n + 1, a twist with j = 0 has the group Z/n x Z/n."""
        for size in 100, 2**27:
            script = f"""
                n = {size}; until(isprime(p = n^2 + n + 1), n = nextprime(n + 1));
                b = 0; until(ellgroup(E = ellinit([0, b++], p)) == [n, n], );
                until(ellweilpairing(E, G = random(E), Q = random(E), n) != 1, );
                print(lift([p, 0, b, G, n, Q]))
            """
            self.assertIsNone(self.solve(instance(*json.loads(gp(script)[0]))))

    def test_genus_two(self):
        """PARI gives the group's order, and a tangent gives the double of a point."""
        p, f = 1009, [3, 5, 0, 2, 7, 1]
        script = f"""
            f = Mod(1, {p}) * Polrev({f}); print(subst(hyperellcharpoly(f), x, 1));
            x0 = 0; until(issquare(subst(f, x, x0++), &y0), );
            u = (x - x0)^2; v = y0 + subst(f', x, x0) / (2 * y0) * (x - x0);
            print(lift([x0, y0, Vecrev(u * Mod(1, {p})), Vecrev(v)]))
        """
        order, row = gp(script)
        x, y, u, v = json.loads(row)
        curve = {"field": {"p": p}, "form": "Hyperelliptic", "params": {"f": f}, "generator": {"x": x, "y": y}}
        problem = {"curve": curve | {"order": order}}
        self.assertEqual(self.solve(problem | {"target": {"u": u, "v": v}}), 2)
        last = self.solve(problem | {"target": {"x": x, "y": p - y}})
        self.assertTrue(last > 2 and int(order) % (last + 1) == 0)

    def test_invalid_instances(self):
        good = 5, 1, 1, [0, 1], 9, [4, 2]
        for message, problem in (
            ("p is not prime", instance(25, *good[1:])),
            ("singular", instance(5, 0, 0, *good[3:])),
            ("coefficient of the curve", instance(5, 6, *good[2:])),
            ("generator is not on the curve", instance(*good[:3], [0, 2], *good[4:])),
            ("order is wrong", instance(*good[:4], 8, good[5])),
            ('"target": a coordinate', instance(*good[:5], [9, 2])),
            ("no reduced pair", instance(*good) | {"target": {"u": [1, 2], "v": [1]}}),
            ("stated factors", instance(*good, order_factors=[[9, 1]])),
            ("stated factors", instance(*good, order_factors=[[3, 1]])),
            ("lo <= hi", instance(*good, interval={"lo": 2, "hi": 1})),
            ('"curve" is missing', {}),
        ):
            self.fails(BAD_INPUT, message, *SOLVE, stdin=json.dumps(problem).encode())

    def test_flags(self):
        flags = "--p", 5, "--a", -4, "--b", 1, "--generator", "0,1", "--order", "0x12"
        self.assertEqual(self.ok(*SOLVE, *flags, "--target", "4,2"), b"2\n")
        self.fails(NO, "in that interval", *SOLVE, *flags, "--target", "4,2", "--interval", "3,4")
        self.fails(BAD_INPUT, "--target", *SOLVE, *flags)
