"""A small number field sieve job, with every pair factored by PARI/GP."""

import functools
import json
import math
from dataclasses import dataclass

from support.pari import gp

RATIONAL = [-1000000007, 13]
ALGEBRAIC = [-84512977, 3120445, 771203, -9041, 360]
N = sum(c * 1000000007**i * 13 ** (4 - i) for i, c in enumerate(ALGEBRAIC))
LIM, LPB, MFB = (30000, 50000), (23, 25), (46, 75)

POLY = f"n: {N}\nskew: 20.5\n" + "".join(
    f"{letter}{i}: {c}\n" for letter, f in (("c", ALGEBRAIC), ("Y", RATIONAL)) for i, c in enumerate(f)
)
JOB = POLY + f"rlim: {LIM[0]}\nalim: {LIM[1]}\nlpbr: {LPB[0]}\nlpba: {LPB[1]}\nmfbr: {MFB[0]}\nmfba: {MFB[1]}\n"
BOUNDS = [
    word
    for name, values in (("lim", LIM), ("lpb", LPB), ("mfb", MFB))
    for side in (0, 1)
    for word in (f"--{name}{side}", values[side])
]


def relation(a, b, primes):
    return f"{a},{b}:" + ":".join(",".join(f"{p:x}" for p in sorted(side)) for side in primes) + "\n"


@dataclass
class Pair:
    q: int
    rho: int
    a: int
    b: int
    primes: list

    def without_q(self, side):
        primes = list(self.primes[side])
        if side == 1:
            primes.remove(self.q)
        return primes

    def cofactor(self, side):
        return math.prod(p for p in self.without_q(side) if p > LIM[side])

    def relation(self):
        smooth = all(p <= 2 ** LPB[side] for side in (0, 1) for p in self.primes[side])
        return relation(self.a, self.b, self.primes) if smooth and math.gcd(self.a, self.b) == 1 else ""

    def bare(self):
        return f"{self.a} {self.b}"

    def cado(self):
        return f"{self.a} {self.b} {self.cofactor(0)} {self.cofactor(1)}"

    def yafu(self):
        lists = (",".join(f"{p:x}" for p in self.without_q(side) if 1000 < p <= LIM[side]) for side in (0, 1))
        return f"{self.cofactor(0)},{self.cofactor(1)}:{self.a},{self.b}:" + ":".join(lists)


@functools.cache
def pairs():
    """Those of three special-q, smooth or not."""
    script = f"""
        f = Polrev({ALGEBRAIC}); g = Polrev({RATIONAL});
        flat(n) = my(t = factor(abs(n))); concat(vector(#t~, i, vector(t[i, 2], j, t[i, 1])));
        found = 0;
        {{forprime(q = 70000, , r = polrootsmod(f, q); if(#r == 0, next);
            M = [q, lift(r[1]); 0, 1]; M *= qflll(M);
            for(i = -20, 20, for(j = 1, 20, [a, b] = M * [i, j]~; if(b < 0, a = -a; b = -b);
                if(b, print([q, lift(r[1]), a, b, [flat(subst(g, x, a/b) * b), flat(subst(f, x, a/b) * b^4)]]))));
            if(found++ == 3, break))}}
    """
    return [Pair(*json.loads(line)) for line in gp(script)]


def survivors(some=None, line=Pair.cado):
    """As las writes them: each special-q has a heading."""
    text, q = "", None
    for pair in pairs() if some is None else some:
        text += f"# q = ({pair.q}, {pair.rho}, 1)\n" * (pair.q != q) + line(pair) + "\n"
        q = pair.q
    return text.encode()


def relations(some=None):
    return "".join(pair.relation() for pair in (pairs() if some is None else some)).encode()
