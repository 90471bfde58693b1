"""The adder, the multiplier and the inverter, against Python's integers."""

import itertools
import random

from support.rtl import BenchTest
from support.tools import needs


def expected(k, p, x, y):
    return (x + y) % p, (x - y) % p, x * y * pow(2, -k, p) % p, pow(x, -1, p) * 4**k % p if x else 0


def is_prime(n):
    return all(n == base or pow(base, n - 1, n) == 1 for base in (2, 3, 5, 7))


@needs("iverilog")
class Units(BenchTest):
    def check(self, k, unroll, p, pairs):
        with self.subTest(k=k, unroll=unroll, p=p):
            self.assertEqual(self.units(k, unroll, p, pairs), [expected(k, p, x, y) for x, y in pairs])

    def test_all_pairs_of_five_bits(self):
        for p, unroll in itertools.product((3, 5, 17, 31), (1, 2, 3, 5)):
            self.check(5, unroll, p, list(itertools.product(range(p), repeat=2)))

    def test_all_inverses_of_seven_bits(self):
        """A stage that is a bit too narrow would fail only for a few."""
        for p, unroll in itertools.product(filter(is_prime, range(3, 128)), (3, 7)):
            self.check(7, unroll, p, [(x, p - 1) for x in range(p)])

    def test_wide_fields(self):
        draws = random.Random(1)
        for k, unroll in (32, 1), (32, 5), (32, 32), (64, 8), (112, 9), (131, 1), (131, 15), (131, 131):
            greatest = next(filter(is_prime, itertools.count(2**k - 1, -2)))
            narrow = next(filter(is_prime, itertools.count(2 ** (k // 2) + 1, 2)))
            for p in greatest, narrow:
                power = 2 ** (p.bit_length() - 1)  # It takes the most iterations.
                edges = [0, 1, 2, power, power - 1, p // 2, p // 3, p - 2, p - 1]
                pairs = [*zip(edges, edges, strict=True), *zip(edges, reversed(edges), strict=True)]
                self.check(k, unroll, p, pairs + [(draws.randrange(p), draws.randrange(p)) for _ in range(12)])
