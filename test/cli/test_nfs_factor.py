"""nfs-cofactor --factor."""

import json
import math
import random
import select

from support.pari import gp
from support.tools import BAD_INPUT, ToolTest, needs

FACTOR = "nfs-cofactor", "--factor"


def line(primes):
    return f"{math.prod(primes)}: {' '.join(map(str, sorted(primes)))}\n"


class Factoring(ToolTest):
    @needs("factor")
    def test_it_writes_what_coreutils_does(self):
        rng = random.Random(1)
        numbers = [*range(3000), *(rng.getrandbits(bits) for bits in range(12, 66) for _ in range(40))]
        numbers += [3215031751, 3825123056546413051, 16619**2, 16607 * 16619, 1093**2, 2**64 - 59, 2**64 + 1]
        text = "\n".join(map(str, numbers)).encode() + b" +12\t0012\n\n  35"
        expected = self.ok("factor", stdin=text)
        for flags in [], ["--threads", 1, "--backend", "portable"]:
            self.assertEqual(self.ok(*FACTOR, *flags, stdin=text), expected)

    @needs("gp")
    def test_hard_products(self):
        shapes = [[40, 40], [48, 48], [30, 31, 32, 33], [45, 300], [25, 30, 700], [15] * 12]
        script = f"setrand(1); foreach({shapes}, s, print([randomprime([2^(b - 1), 2^b]) | b <- s]))"
        products = [json.loads(text) for text in gp(script)]
        products += [[2**89 - 1] * 3, [2**61 - 1] * 2 + [2**31 - 1], [2] * 200 + [2**127 - 1]]
        products += [[399165290221, 798330580441]]
        output = self.ok(*FACTOR, *(math.prod(primes) for primes in products))
        self.assertEqual(output.decode(), "".join(map(line, products)))

    def test_exponents(self):
        self.assertEqual(self.ok(*FACTOR, "--exponents", 3000, 1), b"3000: 2^3 3 5^3\n1:\n")

    def test_bad_words_are_named_and_skipped(self):
        done = self.call(*FACTOR, stdin=b"\xef\xbb\xbf6\r\n1e3 10\r\n-4\r\n15")
        self.assertEqual((done.returncode, done.stdout), (BAD_INPUT, b"6: 2 3\n10: 2 5\n15: 3 5\n"))
        self.assertRegex(done.stderr, r"input:2: '1e3' is not.*\n.*input:3: '-4' is not")
        self.fails(BAD_INPUT, "'0x10' is not", *FACTOR, "0x10")
        self.fails(BAD_INPUT, "'[4,6]' is not", *FACTOR, "[4,6]")

    def test_a_hard_number_does_not_hold_back_those_before_it(self):
        process = self.start(*FACTOR, "--threads", 1, 12, (2**255 - 19) * (2**221 - 3), bufsize=0)
        self.assertTrue(select.select([process.stdout], [], [], 120)[0])
        self.assertEqual(process.stdout.readline(), b"12: 2 2 3\n")
        self.assertIsNone(process.poll())

    def test_a_slow_pipe_is_answered_line_by_line(self):
        process = self.start(*FACTOR, bufsize=0)
        for primes in [2, 3], [1000003, 1000033]:
            process.stdin.write(f"{math.prod(primes)}\n".encode())
            self.assertTrue(select.select([process.stdout], [], [], 120)[0])
            self.assertEqual(process.stdout.readline().decode(), line(primes))
