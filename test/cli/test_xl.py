"""xl-solve: what it reads, writes and refuses."""

import json
import re

from support.tools import BAD_INPUT, DATA, NO, OK, SANITIZED, SYSTEM, UNDECIDED, ToolTest

XL = "xl-solve"

# x^2 = 4 and x y = 1, with a zero written as the challenge does.
SMALL = """Galois Field : GF(31)
Number of variables (n) : 2
Number of polynomials (m) : 2
Seed : 0
Order : graded reverse lex order

*********************
1 0 31 0 0 27 ;
0 1 0 0 0 30 ;
"""
BOTH = b"[2, 16]\n[29, 15]\n"


def values(text, line):
    """Of a system over GF(31)."""
    x = [*json.loads(line), 1]
    terms = [x[i] * x[j] for j in range(len(x)) for i in range(j + 1)]
    rows = [map(int, row.split()[:-1]) for row in text.decode().partition("*\n")[2].splitlines()]
    return {sum(c * term for c, term in zip(row, terms, strict=True)) % 31 for row in rows}


class XlTest(ToolTest):
    def plant(self, field, n, m):
        self.ok(XL, "make", "--field", field, "-n", n, "-m", m, "--seed", "1", "-o", "system", "--answer", "answer")
        return self.read("answer")

    def at_first_try(self, *command, **options):
        """A second attempt would make good a wrong sequence, but with a warning."""
        done = self.call(*command, **options)
        self.assertEqual((done.returncode, done.stderr), (OK, ""))
        return done.stdout


class Solving(XlTest):
    def test_every_field_and_method(self):
        for field, n in (2, 18), (16, 10), (31, 10), (256, 10):
            answer = self.plant(field, n, 2 * n + 2)
            self.assertRegex(answer, rb"^\[[01], " if field == 2 else rb"^\[\d+, " if field == 31 else rb"^\[\w\w, ")
            for flags in "", "--algebra dense", "--generator thome", "--slices 2 --backend portable", "--guess 1":
                self.assertEqual(self.ok(XL, "--all", *flags.split(), "system"), answer, (field, flags))

    def test_square_and_underdetermined_systems(self):
        for n, m in (7, 7), (9, 5), (40, 3):
            self.plant(31, n, m)
            self.assertEqual(values(self.read("system"), self.ok(XL, "system")), {0})
        self.plant(2, 100, 20)
        self.assertEqual(len(json.loads(self.ok(XL, "system"))), 100)

    def test_none_is_not_giving_up(self):
        none = SMALL.replace("27", "1").encode()
        self.fails(NO, "there is no solution", XL, stdin=none)
        self.plant(31, 12, 24)
        self.fails(UNDECIDED, "degree 3 does not settle", XL, "--degree", 3, "--guess", 0, "system")
        self.fails(UNDECIDED, "unfinished", XL, "--time-limit", 0, "--guess", 3, "system")
        done = self.call(XL, "--degree", 3, "--guess", 0, "--algebra", "wiedemann", "system")
        self.assertIn("an attempt at degree 3 has not settled a system in 12 variables", done.stderr)
        for status, word, flags, text in (
            (OK, "solved", [], SMALL.encode()),
            (NO, "no_solution", [], none),
            (UNDECIDED, "unfinished", ["--limit", 1], SMALL.encode()),
        ):
            done = self.call(XL, "--json", "--all", *flags, stdin=text)
            result = json.loads(done.stdout)
            self.assertEqual((done.returncode, result["format"], result["status"]), (status, "lanewise-xl/1", word))
            self.assertEqual(len(result["solutions"]), {OK: 2, NO: 0, UNDECIDED: 1}[status])

    def test_files_as_people_save_them(self):
        wordy = "# mine\n" + SMALL.replace("polynomials", "equations").replace(" ;", ";").replace("0 1", "0\t1").strip()
        for text in wordy.replace("\n", "\r\n").encode("utf-8-sig"), wordy.encode("utf-16"):
            self.assertEqual(self.ok(XL, "--all", stdin=text), BOTH)
        bare = SMALL.partition("*\n")[2]
        for text in bare, bare.replace(" ;", "").replace(" ", ","):
            self.assertEqual(self.ok(XL, "--all", "--field", "GF(31)", stdin=text.encode()), BOTH)
        self.assertEqual(self.ok(XL, "--field", 16, stdin=b"0 1 A ;"), b"[0a]\n")

    def test_errors_name_their_line(self):
        for old, new, message in (
            ("GF(31)", "GF(7)", ':1: the field "GF(7)" is unknown'),
            ("GF(31)", "GF(2)[x] / x^8 + x^4 + x^3 + x + 1", ":1: the field"),
            ("(n) : 2", "(n) : 99999", ":2: "),
            ("(n) : 2", "(n) : 3", ":8: there are 6 coefficients, but 3 variables need 10"),
            ("(m) : 2", "(m) : 3", ":9: the file ends after 2 of its 3 polynomials"),
            ("(m) : 2", "(m) : 1", ":9: there are more than 1"),
            ("graded reverse lex", "lex", ":5: the order"),
            ("0 30", "30", ":9: there are 5 coefficients"),
            ("27", "32", ':8: coefficient 6 is "32", but GF(31) has 0 to 30'),
            ("27", "-4", ':8: coefficient 6 is "-4"'),
            ("30 ;", "3", ":9: the polynomial lacks its ';'"),
            ("27 ;", "27 ; // first: x^2 = 4", ":8: "),
            ("1 0 31 0 0 27 ;", "first: 1 0 31 0 0 27 ;", ":8: "),
            ("27 ;", "27 first: x^2 = 4", ":8: "),
            ("Galois", "Other", ":8: no header has named the field"),
            (SMALL, "", ":1: there is no polynomial"),
        ):
            self.fails(BAD_INPUT, "bad" + message, XL, self.write("bad", SMALL.replace(old, new).encode()))
        self.fails(BAD_INPUT, ":1: the field is GF(31) here", XL, "--field", 2, stdin=SMALL.encode())
        self.fails(BAD_INPUT, ":1: no number of variables gives 4", XL, "--field", 2, stdin=b"1 1 0 1")

    def test_usage(self):
        self.plant(31, 6, 6)
        for message, *flags in (
            ("only for GF(2)", "--method", "fes"),
            ("auto, xl or fes", "--method", "f4"),
            ("more guesses", "--guess", 0),
            ("only 6 variables", "--guess", 7),
            ("also the input", "-o", "system"),
            ("no checkpoint", "--checkpoint", "answer"),
            ("file of its own", "--checkpoint", "./same", "-o", "same"),
            ("in the place of a file", "-n", 3),
        ):
            self.fails(BAD_INPUT, message, XL, *flags, "system")
        self.fails(BAD_INPUT, "needs --field", XL, "make", "-n", 3, "-m", 3)
        self.fails(BAD_INPUT, "no flag --estimate; see xl-solve make", XL, "--estimate", "make")

    def test_estimates(self):
        def estimate(field, n, m, *flags):
            return json.loads(self.ok(XL, "--estimate", "--json", "--field", field, "-n", n, "-m", m, *flags))

        large = estimate(31, 20, 40)
        sizes = [large[key] for key in ("guesses", "degree", "columns", "reduced_size", "algebra")]
        self.assertEqual(sizes, [0, 5, 53130, 18928, "wiedemann"])
        self.assertEqual(estimate(31, 8, 16)["algebra"], "dense")
        self.assertEqual(estimate(2, 36, 72)["method"], "fes")
        self.assertGreater(estimate(256, 15, 10)["guesses"], 5)
        self.assertEqual(estimate(31, 24, 48, "--slices", 16)["generator"], "thome")
        self.assertGreater(estimate(31, 20, 40, "--memory", "8M")["guesses"], 0)
        self.assertEqual(list(large), list(json.loads((DATA / "xl/estimate.json").read_text())))
        self.plant(31, 20, 40)
        self.assertRegex(self.ok(XL, "--estimate", "system"), rb"(?s)degree +5\n.*time +\d.*memory +\d")

    def test_memory_is_as_estimated(self):
        if SANITIZED:
            return
        self.plant(16, 18, 36)
        foretold = json.loads(self.ok(XL, "--estimate", "--json", "system"))["bytes"] / 1024
        used = self.peak_kib(XL, "system") - self.peak_kib(XL, "--version")
        self.assertTrue(foretold / 2 < used < 1.5 * foretold, (used, foretold))

    def test_what_cannot_fit_is_refused(self):
        self.plant(31, 60, 120)
        line = self.fails(SYSTEM, "of memory and about", XL, "--memory", "1G", "system")
        self.assertTrue(re.search(r"only 1(\.0)? GiB; --guess \d+ would fit", line), line)
