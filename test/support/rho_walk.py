"""The walks of ecdlp-rho(5) on elliptic curves, written from that page."""

import itertools

WORD = 2**64
GOLDEN = 0x9E3779B97F4A7C15


def mix(w):
    w = (w ^ w >> 30) * 0xBF58476D1CE4E5B9 % WORD
    w = (w ^ w >> 27) * 0x94D049BB133111EB % WORD
    return w ^ w >> 31


def draws(seed):
    """Returns the function that draws a number below a bound, and the words."""
    words = (mix((mix(seed) + i * GOLDEN) % WORD) for i in itertools.count(1))

    def below(bound):
        return sum(next(words) * WORD**i for i in range((bound.bit_length() + 63) // 64, -1, -1)) % bound

    return below, words


def number(value):
    return int(value["raw"], 16)


def fingerprint(key, mark):
    return mix((mix(key % WORD) + mark) % WORD) or 1


class Walk:
    def __init__(self, problem, plan):
        curve = problem["curve"]
        self.a, n = number(curve["params"]["a"]), int(curve["order"], 16)
        self.base, self.target = ((number(c["x"]), number(c["y"])) for c in (curve["generator"], problem["target"]))
        self.m, index_bits, self.d, self.h, _, self.cutoff, high, _ = plan[1].to_bytes(8, "little")
        self.m += 256 * high
        self.r = 2**index_bits
        self.take_field(curve["field"])

        below, words = draws(plan[0])
        jumps = [] if self.cutoff else [below(n) for _ in range(4)]
        for i in range(4, self.r + 1):
            jumps.append((2 * jumps[-1] + jumps[next(words) % (i - 1)]) % n)
        self.table = [self.times(c, self.base) for c in jumps]
        self.origin, self.stride = (below(n), below(n)), (below(n) + 1, below(n - 1) + 1)

    def take_field(self, field):
        self.p = int(field["p"], 16)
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

    def start(self, seed):
        t = seed * (GOLDEN >> 1 | 1) % 2**63
        a, b = (first + t * step for first, step in zip(self.origin, self.stride, strict=True))
        return self.add(self.times(a, self.base), self.times(b, self.target))

    def fingerprint(self, seed):
        key, _, point = self.locate(self.start(seed))
        used = []
        while True:
            used.insert(0, self.r if key % self.r in used[: self.h] else key % self.r)
            key, mark, point = self.locate(self.add(point, self.table[used[0]]))
            if mark % 2**self.d == 0:
                return fingerprint(key, mark)


class BinaryWalk(Walk):
    def take_field(self, field):
        self.p = sum(2 ** term["power"] for term in field["poly"])
        self.degree = self.p.bit_length() - 1

    def product(self, a, b):
        total = 0
        for bit in f"{b:b}":
            total = total << 1 ^ a * int(bit)
            total = min(total, total ^ self.p)
        return total

    def quotient(self, a, b):
        (u, s), (v, t) = (b, 1), (self.p, 0)
        while u != 1:
            (v, t), (u, s) = sorted(((u, s), (v, t)))
            shift = u.bit_length() - v.bit_length()
            u, s = u ^ v << shift, s ^ t << shift
        return self.product(a, s)

    def add(self, one, other):
        if not one or not other:
            return one or other
        (x1, y1), (x2, y2) = one, other
        if x1 == x2 and y1 ^ y2 == x1:
            return None
        slope = x1 ^ self.quotient(y1, x1) if x1 == x2 else self.quotient(y1 ^ y2, x1 ^ x2)
        x = self.product(slope, slope) ^ slope ^ x1 ^ x2 ^ self.a
        return x, self.product(slope, x ^ x1) ^ x ^ y1

    def locate(self, point):
        x, y = point
        key = mix(sum(GOLDEN**i * (x >> 64 * i) for i in range(3)) % WORD)
        return key, (key >> 12) + x % WORD, (x, y ^ x if y & x & -x else y)


class FrobeniusWalk(BinaryWalk):
    """For a field that has no optimal normal basis of type II."""

    def take_field(self, field):
        super().take_field(field)
        below, _ = draws(0)
        self.pivots = {}
        while len(self.pivots) < self.degree:
            self.pivots, conjugate = {}, below(2**self.degree)
            for i in range(self.degree):
                rest, bits = self.eliminate(conjugate)
                if rest:
                    self.pivots[rest.bit_length()] = rest, bits ^ 2**i
                conjugate = self.product(conjugate, conjugate)

    def eliminate(self, x):
        """What is left of x, and which conjugates make up the difference."""
        bits = 0
        while pivot := self.pivots.get(x.bit_length()):
            x, bits = x ^ pivot[0], bits ^ pivot[1]
        return x, bits

    def fingerprint(self, seed):
        point = self.start(seed)
        while (normal := self.eliminate(point[0])[1]).bit_count() > self.cutoff:
            image = point
            for _ in range(3 + normal.bit_count() // 2 % 8):
                image = tuple(self.product(c, c) for c in image)
            point = self.add(point, image)
        least = min((normal << i) % (2**self.degree - 1) for i in range(self.degree))
        return fingerprint(least, 2 * (least >> 64))
