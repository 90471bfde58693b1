"""wagner: its attacks on FSB, its plans, and lists from files."""

import json
import random

from support.fsb_toys import is_collision
from support.tools import BAD_INPUT, NO, SYSTEM, UNDECIDED, ToolTest

FSB = "wagner", "fsb"
XOR = "wagner", "xor"
VERIFY = "wagner", "fsb-verify"

# Section 7.5.2 of Schwabe's thesis.
PUBLISHED = """734, 15006, 20748, 25431, 33115, 46670, 50235, 51099, 70220, 76606, 89523, 90851, 99649, 113400, 118568,
126202, 144768, 146047, 153819, 163606, 168187, 173996, 185420, 191473, 198284, 207458, 214106, 223080, 241047, 245456,
247218, 261928, 264386, 273345, 285069, 294658, 304245, 305792, 318044, 327120, 331742, 342519, 344652, 356623, 364676,
368702, 376923, 390678"""


class WagnerTest(ToolTest):
    def json(self, *command, **options):
        return json.loads(self.ok(*command, "--json", **options))

    def collide(self, toy, *flags, launch=()):
        result = self.json(*launch, *FSB, "--toy", toy, *flags)
        self.assertTrue(is_collision(toy, result["collision"]), result)
        return result

    def lists(self, size, lengths, seed=1):
        rng = random.Random(seed)
        return [self.write(f"{i}.bin", rng.randbytes(size * length)) for i, length in enumerate(lengths)]

    def sum_of(self, size, names, indices):
        total = 0
        for name, index in zip(names, indices, strict=True):
            record = self.read(name)[size * index :][:size]
            self.assertEqual(len(record), size)
            total ^= int.from_bytes(record, "big")
        return f"{total:0{2 * size}x}"

    def solve(self, size, names, *flags, target=None, launch=(), **options):
        flags += ("--target", target) if target else ()
        result = self.json(*launch, *XOR, "--bits", 8 * size, *flags, *names, **options)
        self.assertEqual(self.sum_of(size, names, result["indices"]), target or "00" * size)
        return result


class Toys(WagnerTest):
    def test_collisions(self):
        for toy in 6, 7, 8:
            result = self.collide(toy)
            self.assertEqual(result["format"], "lanewise-fsb-collision/1")
            self.assertEqual(self.ok(*VERIFY, "--toy", toy, stdin=json.dumps(result).encode()), b"valid\n")
        self.assertEqual([path for path in self.dir.rglob("*") if path.is_file()], [])

    def test_only_the_seed_changes_the_answer_of_a_command(self):
        plain = self.ok(*FSB, "--toy", 7, "--threads", 3)
        self.assertEqual(self.ok(*VERIFY, "--toy", 7, stdin=plain), b"valid\n")
        self.assertEqual(self.ok(*FSB, "--toy", 7, "--threads", 3), plain)
        self.assertNotEqual(self.collide(7, "--seed", 1)["collision"], self.collide(7, "--seed", 2)["collision"])

    def test_short_lists_call_for_more_runs_which_share_most_of_the_tree(self):
        results = [self.collide(7, "--list-bits", 14, "--seed", seed) for seed in range(1, 9)]
        expected = self.json("wagner", "plan", "--toy", 7, "--list-bits", 14)["runs"]
        self.assertTrue(expected / 3 < sum(result["runs"] for result in results) / 8 < 3 * expected, results)
        for result in results:
            self.assertAlmostEqual(result["entries"] / (12 + 4 * result["runs"]) / 2**14, 1, delta=0.05)
        longest = max(range(8), key=lambda i: results[i]["runs"])
        flags = "--toy", 7, "--list-bits", 14, "--seed", longest + 1, "--runs", results[longest]["runs"] - 1
        self.fails(UNDECIDED, "--runs allows more", *FSB, *flags)

    def test_impossible_parameters(self):
        self.fails(BAD_INPUT, "--toy", *FSB, "--toy", 5)
        self.fails(BAD_INPUT, "--toy", *FSB, "--toy", 15)
        self.fails(BAD_INPUT, "--list-bits", *FSB, "--toy", 6, "--list-bits", 17)
        self.fails(BAD_INPUT, "--memory", *FSB, "--toy", 6, "--memory", "much")
        self.fails(BAD_INPUT, "--dir: missing is no folder", *FSB, "--toy", 6, "--dir", "missing")


class Verifying(WagnerTest):
    def test_the_published_collision(self):
        numbers = PUBLISHED.replace(",", "").split()
        for text in PUBLISHED, f"[{PUBLISHED}]", "\ufeff# 7.5.2\r\n" + "\r\n".join(reversed(numbers)):
            self.assertEqual(self.ok(*VERIFY, self.write("columns", text.encode())), b"valid\n")

    def test_each_rule(self):
        for status, message, other in (
            (NO, "is not zero", "735"),
            (NO, "15006 is there twice", "15006"),
            (NO, "block 0 of toy-14 has 1", "16384"),
            (NO, "go from 0 to 393215", "393216"),
            (BAD_INPUT, "48 columns, not 47", ""),
            (BAD_INPUT, ":1: a column must be a whole number", "-1"),
        ):
            self.fails(status, message, *VERIFY, stdin=PUBLISHED.replace("734", other, 1).encode())

    def test_verdicts_in_json(self):
        self.ok(*VERIFY, "--json", "-o", "verdict", stdin=PUBLISHED.encode())
        self.assertEqual(json.loads(self.read("verdict")), {"format": "lanewise-fsb-check/1", "status": "valid"})
        self.fails(NO, "not zero", *VERIFY, "--json", "-o", "verdict", stdin=PUBLISHED.replace("734", "735").encode())
        verdict = json.loads(self.read("verdict"))
        self.assertEqual(verdict["status"], "invalid")
        self.assertIn("is not zero", verdict["reason"])

    def test_the_hash_itself(self):
        command = "wagner", "fsb-collide", "--bits", 28
        result = self.json(*command, "--threads", 1)
        digests = [self.ok("fsb-hash", "--size", 48, stdin=bytes.fromhex(m))[:12].decode() for m in result["messages"]]
        self.assertEqual(digests, result["digests"])
        self.assertEqual(digests[0][:7], digests[1][:7])
        self.assertNotEqual(*result["messages"])
        self.assertEqual(self.ok(*command, "--threads", 3).decode().split()[::2], result["messages"])
        self.assertNotEqual(self.json(*command, "--seed", 1)["messages"], result["messages"])


class Plans(WagnerTest):
    def test_the_chapters_figures(self):
        chapter = self.json("wagner", "plan")
        rows = [(row["list_bits"], row["storage"] >> 30, round(row["runs"], 1)) for row in chapter["tradeoffs"]]
        self.assertEqual(rows, [(36, 2688, 256.5), (37, 5376, 16.5), (38, 10496, 1.6), (38, 20480, 1.6)])
        self.assertEqual(round(chapter["hours"]), 467)
        plain = [(row["entry_bytes"], row["time_exponent"]) for row in chapter["sizes"] if not row["pollard"]]
        self.assertEqual(plain, [(5, 42), (17, 131), (24, 181), (27, 206), (39, 295), (53, 397)])
        # By equation 7.3. The table has 224 for the first, and 386 for the third.
        pollard = [row["time_exponent"] for row in chapter["sizes"] if row["pollard"]]
        self.assertEqual(pollard, [229, 343, 400, 405, 618.5, 863])
        self.assertIn(b"9*2^229", self.ok("wagner", "plan"))

    def test_less_disk_means_more_runs(self):
        cluster = "wagner", "plan", "--toy", 14, "--ranks", 8, "--threads", 4, "--memory", "7G"
        runs = []
        for gigabytes in 2000, 680, 300:
            plan = self.json(*cluster, "--disk", f"{gigabytes}G")
            self.assertLessEqual(plan["disk"], gigabytes << 30)
            self.assertLessEqual(plan["memory"], 7 << 30)
            runs.append(plan["runs"])
        self.assertTrue(runs[0] < runs[1] < 16.5 < runs[2], runs)


class Lists(WagnerTest):
    def test_any_number_of_lists(self):
        for size, lengths in (
            (3, [9000] * 2),
            (3, [700] * 3),
            (5, [40_000] * 4),
            (4, [100, 30_000, 3, 9000, 500]),
            (4, [300] * 7),
            (7, [30_000] * 8),
            (6, [2000] * 16),
            (4, [2] * 70),
        ):
            names = self.lists(size, lengths)
            self.assertEqual(self.solve(size, names)["format"], "lanewise-xor/1")
            self.solve(size, names, "--dir", ".", target="a5" * size)
            self.assertEqual(list(self.dir.rglob("wagner-*")), [])

    def test_the_only_solution_is_found(self):
        for size, lengths, indices in (128, [5000, 70], [4999, 0]), (20, [40] * 4, [1, 2, 3, 4]), (9, [1, 1], [0, 0]):
            names = self.lists(size, lengths)
            target = self.sum_of(size, names, indices)
            self.assertEqual(self.solve(size, names, target=target)["indices"], indices)
            self.fails(NO, "there is no solution", *XOR, "--bits", 8 * size, *names)

    def test_giving_up_is_no_proof(self):
        self.fails(UNDECIDED, "there may be one", *XOR, "--bits", 256, *self.lists(32, [3000] * 8))

    def test_records_need_not_look_random(self):
        counters = b"".join(b"record %09d" % i for i in range(20_000))
        self.solve(16, [self.write("a", counters)] * 2, target="00" * 15 + "07")
        self.solve(4, [self.write("zeros", bytes(400_000))] * 4)

    def test_repeated_records_cost_no_runs(self):
        for size, lengths in (4, [2048] * 4), (5, [6000] * 8):
            names = [self.write(name, self.read(name) * 4) for name in self.lists(size, lengths)]
            self.assertLess(self.solve(size, names)["runs"], 5)
        self.solve(4, [self.write("zeros", bytes(40_000)), self.write("ones", b"\1" * 40_000)] * 2)
        names = self.lists(8, [1000] * 4)
        target = self.sum_of(8, names, [5, 6, 7, 999])
        padded = [self.write(name, self.read(name) + self.read(name)[:8] * 20_000) for name in names]
        self.assertEqual(self.solve(8, padded, target=target)["indices"], [5, 6, 7, 999])

    def test_list_bits_are_a_bound(self):
        names = self.lists(6, [20_000] * 8)
        self.assertEqual(self.solve(6, names, "--list-bits", 48)["indices"], self.solve(6, names)["indices"])

    def test_pipes(self):
        names = self.lists(4, [3000] * 4)
        script = "wagner xor --bits 32 <(cat 0.bin) - 2.bin <(cat 3.bin) < 1.bin"
        self.assertEqual(self.ok("bash", "-c", script), self.ok(*XOR, "--bits", 32, *names))

    def test_bad_lists_are_refused_by_name(self):
        good, odd, empty = self.write("good", bytes(8)), self.write("odd", bytes(9)), self.write("empty", b"")
        self.fails(BAD_INPUT, "odd: its 9 bytes", *XOR, "--bits", 32, good, odd)
        self.fails(BAD_INPUT, "empty: the list is empty", *XOR, "--bits", 32, good, empty)
        self.fails(SYSTEM, "missing", *XOR, "--bits", 32, good, "missing")
        self.fails(BAD_INPUT, "two lists", *XOR, "--bits", 32, good)
        self.fails(BAD_INPUT, "--bits", *XOR, "--bits", 31, good, good)
        self.fails(BAD_INPUT, "--target", *XOR, "--bits", 32, "--target", "00", good, good)
        self.fails(BAD_INPUT, "good", *XOR, "--bits", 32, "-o", good, good, good)
        self.assertEqual(self.read(good), bytes(8))
