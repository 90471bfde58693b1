"""nfs-cofactor on survivors."""

import codecs
import gzip
import json
import math
import random
import re
import select

from support import sieve
from support.pari import gp
from support.sieve import Pair, pairs, relations, survivors
from support.tools import BAD_INPUT, OK, SANITIZED, SYSTEM, ToolTest, needs

TOOL = "nfs-cofactor", "--poly", "job"
ALL = *TOOL, "--yield", 1


@needs("gp")
class Sifting(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("job", sieve.JOB.encode())

    def test_every_kind_of_line_gives_all_relations(self):
        self.assertGreater(relations().count(b"\n"), 100)
        for line in Pair.cado, Pair.bare, Pair.yafu, lambda p: f"{p.a},{p.b}", lambda p: f"{p.a} {p.b} 0 0":
            text = survivors(line=line)
            self.assertEqual(self.ok(*ALL, stdin=text), relations())
            self.assertEqual(self.ok(*ALL, stdin=re.sub(rb"#.*\n", b"", text)), relations())

    def test_an_unsieved_side_has_its_whole_norm(self):
        text = survivors(line=lambda p: f"{p.a} {p.b} {math.prod(p.primes[0])} {p.cofactor(1)}")
        self.assertEqual(self.ok(*ALL, "--lim0", 0, stdin=text), relations())

    def test_a_wrong_lim_loses_nothing_at_yield_one(self):
        for lim in 20000, 4000000:
            self.assertEqual(self.ok(*ALL, "--lim0", lim, "--lim1", lim, stdin=survivors()), relations())

    def hard_relations(self):
        """Makes a job whose norms are a and a + mb, so that any product can be one. Returns 2000 lines."""
        m = 2**47 - 115
        bounds = f"lim0: {2**15}\nlpb0: 48\nmfb0: 48\nlim1: {2**24}\nlpb1: 31\nmfb1: 93\n"
        self.write("job", f"n: {m}\nY1: 1\nc1: 1\nc0: {m}\n{bounds}".encode())
        script = "setrand(1); for(i = 1, 9000, print(3 * prod(j = 1, 3, nextprime(2^(24 + 6.99 * random(1.))))))"
        products = [n for n in map(int, gp(script)) if math.gcd(n % m, n // m) == 1 and 2**82 < n < 2**90]
        self.assertGreater(len(products), 2000)
        return "".join(f"{n % m} {n // m} 0 {n // 3}\n" for n in products[:2000]).encode()

    def test_the_yield_is_met(self):
        text = self.hard_relations()
        for share, least, most in (0.8, 1580, 1940), (0.95, 1890, 1998), (0.99, 1975, 2000), (1, 2000, 2000):
            found = self.ok(*TOOL, "--yield", share, stdin=text).count(b"\n")
            self.assertTrue(least <= found <= most, (share, found))

    def test_the_yield_is_met_on_bare_pairs(self):
        """A prime of the sieve hides each hard cofactor."""
        m = 2**47 - 115
        bounds = f"lim0: {2**15}\nlpb0: 48\nmfb0: 48\nlim1: {2**26}\nlpb1: 31\nmfb1: 93\n"
        self.write("job", f"n: {m}\nY1: 1\nc1: 1\nc0: {m}\n{bounds}".encode())
        script = "p(a, b) = nextprime(2^(a + (b - a) * random(1.)));\nsetrand(1); "
        script += "for(i = 1, 3000, print(p(14, 17) * prod(j = 1, 3, p(27, 30.9))))"
        products = [n for n in map(int, gp(script)) if math.gcd(n % m, n // m) == 1][:1500]
        text = "".join(f"{n % m} {n // m}\n" for n in products).encode()
        for share, least in (0.9, 1350), (0.99, 1485):
            self.assertGreaterEqual(self.ok(*TOOL, "--yield", share, stdin=text).count(b"\n"), least)

    def test_another_kind_of_file_stops_it(self):
        done = self.call(*TOOL, stdin=relations())
        self.assertEqual((done.returncode, done.stderr.count("\n")), (BAD_INPUT, 21))
        self.assertIn("hold no survivor", done.stderr)

    def test_threads_and_back_ends_miss_the_same_relations(self):
        self.write("in", self.hard_relations())
        expected = self.ok(*TOOL, "--yield", 0.5, "--threads", 1, "--backend", "portable", "in")
        self.assertIn(expected.count(b"\n"), range(1000, 1900))
        for flags in [], ["--threads", 5], ["--backend", "avx2"]:
            done = self.call(*TOOL, "--yield", 0.5, *flags, "in")
            if "cannot run" not in done.stderr:
                self.assertEqual(done.stdout, expected, flags)

    def test_polynomial_files(self):
        f, g = sieve.ALGEBRAIC, sieve.RATIONAL
        terms = " + ".join(f"{c}*x^{i}" for i, c in enumerate(f)).replace("+ -", "- ")
        msieve = "".join(f"{letter}{i} {c}\n" for letter, h in (("R", g), ("A", f)) for i, c in enumerate(h))
        for text in (
            sieve.POLY,
            f"# A comment\nn: {sieve.N}\npoly0: {g[0]}, {g[1]}\npoly1: {terms}\nunknown: key\n",
            f"N {sieve.N}\nSKEW 20.5\n{msieve}FRMAX 30000\n2 1\n",
        ):
            self.write("job", text.encode())
            self.assertEqual(self.ok(*ALL, *sieve.BOUNDS, stdin=survivors(pairs()[:300])), relations(pairs()[:300]))

    def test_flags_win_over_the_file(self):
        expected = relations([p for p in pairs() if max(p.primes[1]) < 2**20])
        self.assertEqual(self.ok(*ALL, "--lpb1", 20, stdin=survivors()), expected)

    def test_bad_polynomial_files(self):
        for text, message in (
            (sieve.JOB.replace("771203", "771204"), "no common root"),
            (sieve.POLY + "rlim: 9\nlpbr: 20\nlpba: 20\nmfba: 40\n", "give --lim1, --mfb0 as"),
            (sieve.JOB.replace("771203", "77x"), "job:5: c2"),
            (sieve.JOB + "c2: 5\n", "another value"),
            (sieve.JOB.replace("Y", "Z"), "side 0"),
            (sieve.JOB.replace("lpba: 25", "lpba: 99"), "from 1 to 48"),
            (sieve.POLY + "type: gnfs\nlim0: 30000\n", "write rlim and alim"),
            ("", "no n"),
        ):
            self.write("job", text.encode())
            self.fails(BAD_INPUT, message, *TOOL, stdin=survivors())

    def test_files_as_people_save_them(self):
        some = pairs()[:200]
        for save in (
            lambda text: codecs.BOM_UTF8 + text.replace(b"\n", b"\r\n"),
            lambda text: text.decode().encode("utf-16"),
            lambda text: text.replace(b" ", b" \t").replace(b"\n", b" \n\n").strip(),
        ):
            self.write("job", save(sieve.JOB.encode()))
            first, second = self.write("1", save(survivors(some))), self.write("2", save(survivors(some)))
            self.assertEqual(self.ok(*ALL, first, second), relations(some) * 2)
        self.fails(BAD_INPUT, "compressed", *TOOL, stdin=gzip.compress(survivors()))

    def test_bad_lines_are_named_and_skipped(self):
        lines = survivors().splitlines(keepends=True)
        some = pairs()[0]
        bad = {
            5: (b"12 x\n", "expected 'a b'"),
            60: (b"12 0 1 1\n", "b is not positive"),
            61: (f"{some.a} {some.b} 1 1000003\n".encode(), "side 1 do not divide"),
            700: (b"1000000007 13\n", "a norm is zero"),
            900: (b"9" * 200000 + b"\n", "too long"),
            901: (b"9223372036854775808 1\n", "below 2^63"),
            902: (b"1 2 3\x1b[2J\n", "expected 'a b'"),
        }
        for number, (line, _) in bad.items():
            lines.insert(number - 1, line)
        done = self.call(*ALL, "-o", "out", self.write("in", b"".join(lines)))
        self.assertEqual((done.returncode, self.read("out")), (BAD_INPUT, relations()))
        *messages, summary = done.stderr.splitlines()
        for message, (number, (_, why)) in zip(messages, bad.items(), strict=True):
            self.assertRegex(message, f"in:{number}: .*{re.escape(why)}")
        self.assertIn("7 bad lines", summary)

    def test_survivors_of_another_polynomial_stop_it(self):
        other = sieve.JOB.replace("c0: -84512977", f"c0: {-84512977 + sieve.N}")
        self.write("job", other.encode())
        for line in Pair.cado, Pair.bare:
            self.fails(BAD_INPUT, "another polynomial", *TOOL, stdin=survivors(line=line))
        process = self.start(*TOOL)
        process.stdin.write(survivors(pairs()[:50]))
        process.stdin.flush()
        self.assertEqual(process.wait(120), BAD_INPUT)

    def test_bad_usage_harms_no_file(self):
        self.write("in", survivors())
        for status, message, flags in (
            (BAD_INPUT, "--yield", ["--yield", 95]),
            (BAD_INPUT, "--yield", ["--yield", "nan"]),
            (BAD_INPUT, "an input", ["-o", "in"]),
            (BAD_INPUT, "an input", ["--stats", "job"]),
            (BAD_INPUT, "their own file", ["--stats", "out", "-o", "out"]),
            (SYSTEM, "missing", ["missing", "-o", "out"]),
            (SYSTEM, "/dev/full", ["-o", "/dev/full"]),
        ):
            self.fails(status, message, *TOOL, "in", *flags)
        self.fails(BAD_INPUT, "--poly", "nfs-cofactor", "in")
        self.assertEqual((self.names(), self.read("in")), (["in", "job"], survivors()))

    def test_without_a_gpu_it_says_so(self):
        self.env["CUDA_VISIBLE_DEVICES"] = ""
        done = self.call(*TOOL, "--backend", "cuda", stdin=survivors())
        self.assertNotEqual(done.returncode, OK)
        self.assertRegex(done.stderr, "cannot use a GPU|this build has no CUDA")

    def test_statistics(self):
        self.ok(*ALL, "--stats", "stats", stdin=survivors())
        stats = json.loads(self.read("stats"))
        self.assertEqual((stats["pairs"], stats["relations"]), (len(pairs()), relations().count(b"\n")))
        self.assertEqual(stats["pairs"], stats["relations"] + sum(stats["dropped"].values()))
        ecm = [row for row in stats["by_size"] if row["stage"] == "ecm"]
        self.assertGreater(sum(row["attempts"] for row in ecm), 0)
        self.assertAlmostEqual(sum(row["seconds"] for row in ecm), stats["stage_seconds"]["ecm"], 4)

    def test_a_slow_pipe_is_answered_line_by_line(self):
        process = self.start(*ALL, bufsize=0)
        for pair in random.Random(1).sample([p for p in pairs() if p.relation()], 5):
            process.stdin.write(survivors([pair]))
            self.assertTrue(select.select([process.stdout], [], [], 120)[0])
            self.assertEqual(process.stdout.readline(), relations([pair]))
        self.assertEqual(process.communicate(), (b"", b""))

    def test_memory_does_not_grow(self):
        if not SANITIZED:
            self.write("in", survivors(pairs()[:100]) + b"#" * (100 << 20) + b"\n" + survivors() * 150)
            self.assertLess(self.peak_kib(*TOOL, "--threads", 2, "-o", "/dev/null", "in"), 48 << 10)
