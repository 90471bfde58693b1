"""The design in hdl/ under Icarus Verilog, and its walk and packets, written from docs/fpga.md."""

import random
from typing import NamedTuple

from support.tools import SOURCE, ToolTest

ICARUS = "iverilog", "-g2005", "-I", SOURCE / "hdl", *sorted(SOURCE.glob("hdl/*.v"))
SETUP, ROW, START, STATUS = 1, 2, 3, 8
DISTINGUISHED, SPENT, SINGULAR = 1, 2, 4


class Packet(NamedTuple):
    kind: int
    count: int = 0
    flag: int = 0
    numbers: tuple = (0, 0, 0, 0)

    def words(self, k):
        parts = [n >> shift & 2**64 - 1 for n in self.numbers for shift in range(0, k, 64)]
        return [self.kind | self.flag << 8 | self.count << 32, *parts]

    @staticmethod
    def of(words):
        size = len(words) // 4
        numbers = tuple(sum(words[1 + i * size + j] << 64 * j for j in range(size)) for i in range(4))
        return Packet(words[0] & 255, words[0] >> 32, words[0] >> 8 & 2**24 - 1, numbers)


def start(numbers, passes, flag=0):
    return Packet(START, passes, flag, tuple(numbers))


class Rule:
    """A pass needs no curve: the chord's formulas make sense for any two pairs of numbers."""

    def __init__(self, k, p, order, tables, mark_shift, mark_bits):
        self.k, self.p, self.order, self.tables = k, p, order, tables
        self.mark_shift, self.marks = mark_shift, 2**mark_bits

    @staticmethod
    def drawn(k, p, order, rows, mark_shift, mark_bits):
        rule = Rule(k, p, order, None, mark_shift, mark_bits)
        rule.random = random.Random(p)
        rule.tables = [[rule.draw() for _ in range(rows)] for _ in range(2)]
        return rule

    def draw(self):
        return tuple(self.random.randrange(bound) for bound in (self.p, self.p, self.order, self.order))

    def setup(self):
        rows = [Packet(ROW, i, flag, tuple(row)) for flag in (0, 1) for i, row in enumerate(self.tables[flag])]
        return [Packet(SETUP, numbers=(self.p, self.order, len(self.tables[0]) - 1, self.marks - 1)), *rows]

    def passes(self, walk):
        """Those that count."""
        return walk.count - list(self.reports(walk))[-1].count

    def reports(self, walk):
        """All that a core must say of a walk."""
        p, n, radix, r = self.p, self.order, 2**self.k, len(self.tables[0])
        _, left, flag, place = walk
        while left:
            x, y, a, b = place
            row_x, row_y, c, d = self.tables[flag][x % r]
            if x == row_x:
                yield Packet(SINGULAR, left, flag, place)
                return
            slope = (y - row_y) * pow(x - row_x, -1, p)
            x3 = (slope * slope * radix - x - row_x) % p
            y3 = (slope * (x - x3) - y) % p
            sign = 1 if y3 % 2 else -1
            left, flag = left - 1, int(not flag and x3 % r == x % r)
            if not flag:
                place = x3, sign * y3 % p, sign * (a + c) % n, sign * (b + d) % n
            kind = SPENT * (left == 0) + DISTINGUISHED * (not flag and (x3 >> self.mark_shift) % self.marks == 0)
            if kind:
                yield Packet(kind, left, flag, place)


class BenchTest(ToolTest):
    def bench(self, name, numbers, **parameters):
        """The lines that a bench in test/hdl prints, split into words."""
        self.write("input.hex", "".join(f"{n:x}\n" for n in numbers).encode())
        flags = [f"-P{name}.{key}={value}" for key, value in parameters.items()]
        self.ok(*ICARUS, "-s", name, *flags, "-o", "bench", SOURCE / f"test/hdl/{name}.v")
        return [line.split() for line in self.ok("vvp", "-n", "bench").decode().splitlines()]

    def units(self, k, unroll, p, pairs):
        """x + y, x - y, x y / 2^k and 2^(2k) / x for each pair."""
        operands = [n for pair in pairs for n in pair]
        lines = self.bench("units_bench", operands, K=k, T=-(-k // unroll), P=f"{k}'h{p:x}", CASES=len(pairs))
        return [tuple(int(word, 16) for word in line) for line in lines]

    def timed_replies(self, k, packets, **parameters):
        """Each packet that comes back, after the cycle of its first word."""
        words = [word for packet in packets for word in packet.words(k)]
        lines = self.bench("device_bench", words, K=k, WORDS=len(words), **parameters)
        size = len(words) // len(packets)
        words = [int(word, 16) for _, word in lines]
        return [(int(lines[i][0]), Packet.of(words[i : i + size])) for i in range(0, len(words) - size + 1, size)]

    def replies(self, k, packets, **parameters):
        return [packet for _, packet in self.timed_replies(k, packets, **parameters)]
