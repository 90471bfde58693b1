"""The walk of ecdlp-rho(5) on an elliptic curve of prime order, written from that page."""

import itertools

WORD = 2**64
GOLDEN = 0x9E3779B97F4A7C15


def mix(w):
    w = (w ^ w >> 30) * 0xBF58476D1CE4E5B9 % WORD
    w = (w ^ w >> 27) * 0x94D049BB133111EB % WORD
    return w ^ w >> 31


class Walk:
    def __init__(self, problem, plan):
        def number(value):
            return int(value["raw"], 16)

        curve = problem["curve"]
        self.p, self.a, n = int(curve["field"]["p"], 16), number(curve["params"]["a"]), int(curve["order"], 16)
        self.base, self.target = ((number(c["x"]), number(c["y"])) for c in (curve["generator"], problem["target"]))
        self.m, index_bits, self.d, self.h = plan[1].to_bytes(4, "little")
        self.r = 2**index_bits
        words = (mix((mix(plan[0]) + i * GOLDEN) % WORD) for i in itertools.count(1))

        def below(bound):
            return sum(next(words) * WORD**i for i in range((bound.bit_length() + 63) // 64, -1, -1)) % bound

        jumps = [below(n) for _ in range(4)]
        for i in range(4, self.r + 1):
            jumps.append((2 * jumps[-1] + jumps[next(words) % (i - 1)]) % n)
        self.table = [self.times(c, self.base) for c in jumps]
        self.origin, self.stride = (below(n), below(n)), (below(n) + 1, below(n - 1) + 1)

        powers = {pow(c, (self.p - 1) // self.m, self.p) for c in range(1, 200)}
        self.maps = [(z * z, z**3) for z in powers]

    def add(self, one, other):
        if not one or not other:
            return one or other
        (x1, y1), (x2, y2), p = one, other, self.p
        if x1 == x2 and (y1 + y2) % p == 0:
            return None
        slope = (3 * x1 * x1 + self.a) * pow(2 * y1, -1, p) if x1 == x2 else (y2 - y1) * pow(x2 - x1, -1, p)
        x = (slope * slope - x1 - x2) % p
        return x, (slope * (x1 - x) - y1) % p

    def times(self, k, point):
        total = None
        for bit in f"{k:b}":
            total = self.add(self.add(total, total), point if bit == "1" else None)
        return total

    def locate(self, point):
        """The key, the mark, and the image that stands for all."""

        def half(c):
            return (self.p - c if c % 2 else c) % 2**47 // 2

        images = [(point[0] * u % self.p, point[1] * v % self.p) for u, v in self.maps]
        images = [(x, y) for x, y in images if y % 2 == 0 or self.m == 1]
        return min(((half(y), half(x)) if self.m == 4 else (x % 2**47, half(y))) + ((x, y),) for x, y in images)

    def fingerprint(self, seed):
        t = seed * (GOLDEN >> 1 | 1) % 2**63
        a, b = (first + t * step for first, step in zip(self.origin, self.stride, strict=True))
        key, _, point = self.locate(self.add(self.times(a, self.base), self.times(b, self.target)))
        used = []
        while True:
            used.insert(0, self.r if key % self.r in used[: self.h] else key % self.r)
            key, mark, point = self.locate(self.add(point, self.table[used[0]]))
            if mark % 2**self.d == 0:
                return mix((mix(key) + mark) % WORD) or 1
