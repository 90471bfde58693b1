"""xl-solve: checkpoints, slices and clusters."""

import shutil
import signal

from cli.test_xl import XL, XlTest
from support.tools import BAD_INPUT, DATA, HAS_MPI, MPIRUN, NO, UNDECIDED

FROZEN = DATA / "xl"


def shares_done(log, step):
    return [float(line.split()[2].partition("%")[0]) for line in log.splitlines() if f": {step}: " in line]


class Checkpoints(XlTest):
    def test_a_killed_run_resumes(self):
        answer = self.plant(16, 18, 36)
        run = XL, "system", "--checkpoint", "run", "--checkpoint-interval", 0, "--progress", 0
        process = self.start(*run)
        # The second line of progress comes after the first checkpoint.
        first, second = (float(process.stderr.readline().split()[2].partition(b"%")[0]) for _ in range(2))
        process.kill()
        process.wait()
        done = self.call(*run[:4], "--progress", 0)
        self.assertEqual(done.stdout, answer)
        self.assertNotIn("has not settled", done.stderr)
        self.assertGreaterEqual(min(shares_done(done.stderr, "sequence"), default=100), second)
        self.assertGreater(second, first)
        self.assertEqual(self.ok(*run[:4], "--time-limit", 0), answer)

    def test_a_long_run_saves_itself_at_a_signal(self):
        self.plant(2, 50, 100)
        folder = self.dir / ".local/state/lanewise"
        saved = []
        for _ in range(2):
            process = self.start(XL, "system", "--method", "fes", "--progress", 0)
            for _ in range(2):
                process.stderr.readline()
            process.send_signal(signal.SIGTERM)
            self.assertIn(b"the same command goes on from", process.communicate()[1])
            self.assertEqual(process.returncode, -signal.SIGTERM)
            (checkpoint,) = folder.iterdir()
            saved.append(checkpoint.read_bytes())
        self.assertNotEqual(*saved)

    def test_a_large_elimination_can_be_stopped(self):
        self.plant(31, 14, 28)
        done = self.call(XL, "system", "--algebra", "dense", "--guess", 0, "--time-limit", 0, "--progress", 0)
        self.assertEqual((done.returncode, len(shares_done(done.stderr, "elimination"))), (UNDECIDED, 1))

    def test_a_run_resumes_among_its_last_guesses(self):
        # XL cannot settle a line of solutions.
        self.plant(31, 9, 20)
        rows = [line.split()[:-1] for line in self.read("system").decode().partition("*\n")[2].splitlines()]
        terms = [(i, j) for j in range(10) for i in range(j + 1)]
        line = "".join(
            " ".join("0" if i >= 8 else c for c, (i, _) in zip(row, terms, strict=True)) + "\n" for row in rows
        )
        run = XL, "--field", 31, "--all", "--algebra", "wiedemann", self.write("line", line.encode())
        first = self.call(*run, "--checkpoint", "run", "--limit", 2)
        self.assertEqual(first.returncode, UNDECIDED)
        self.assertIn("has not settled a system in 9 variables", first.stderr)
        self.assertEqual(self.at_first_try(*run, "--checkpoint", "run").count(b"\n"), 31)

    def test_frozen_files_open(self):
        system, answer = FROZEN / "system", (FROZEN / "answer").read_bytes()
        self.assertEqual(self.ok(XL, "finish", system, FROZEN / "1.slice", FROZEN / "0.slice"), answer)
        shutil.copy(FROZEN / "half.slice", self.dir)
        self.fails(BAD_INPUT, "slice 0 of 2 has 3 of its", XL, "finish", system, "half.slice", FROZEN / "1.slice")
        self.ok(XL, "sequence", "--slices", 2, "--slice", 0, "-o", "half.slice", system)
        self.assertEqual(self.read("half.slice"), (FROZEN / "0.slice").read_bytes())

    def test_files_of_others_are_refused_and_kept(self):
        self.plant(31, 9, 18)
        whole = (FROZEN / "0.slice").read_bytes()
        for data, message in (whole, "another system"), (whole[:-1], "damaged"), (whole[:99] + whole[98:], "damaged"):
            self.fails(BAD_INPUT, message, XL, "system", "--checkpoint", self.write("run", data))
            self.assertEqual(self.read("run"), data)

    def test_slices_are_jobs_of_their_own(self):
        answer = self.plant(31, 12, 24)
        for i in range(3):
            self.ok(XL, "sequence", "--slices", 3, "--slice", i, "-o", i, "--threads", i + 1, "system")
        for generator in "coppersmith", "thome":
            self.assertEqual(self.ok(XL, "finish", "--generator", generator, "system", 2, 0, 1), answer)
        self.fails(BAD_INPUT, "slice 1 of 3 has 0 of", XL, "finish", "system", 0, 2)
        self.fails(BAD_INPUT, "must be below", XL, "sequence", "--slices", 3, "--slice", 3, "-o", 3, "system")
        self.fails(BAD_INPUT, "made for 3 slices", XL, "sequence", "--slices", 4, "--slice", 0, "-o", 0, "system")
        self.ok(XL, "sequence", "--slices", 1, "--slice", 0, "--degree", 3, "-o", "low", "system")
        self.fails(UNDECIDED, "these slices do not settle", XL, "finish", "system", "low")


class Cluster(XlTest):
    def launch(self, ranks):
        """Nothing in a build without MPI, which must say so."""
        command = *MPIRUN[:-1], ranks, XL
        if not HAS_MPI:
            self.assertIn("this build has no MPI", self.call(*command).stderr)
        return [command] * HAS_MPI

    def test_both_layouts(self):
        answer = self.plant(31, 13, 26)
        for launch in self.launch(2) + self.launch(3):
            for flags in "--layout rows --slices 3 --threads 2", "--layout columns", "--generator thome":
                command = *launch, *flags.split(), "--algebra", "wiedemann", "--degree", 4, "--guess", 0, "--all"
                self.assertEqual(self.at_first_try(*command, stdin=self.read("system")), answer, command)

    def test_guesses_and_searches_are_shared_out(self):
        for launch in self.launch(3):
            for sizes in (16, 6, 5), (2, 31, 27):
                self.plant(*sizes)
                self.assertEqual(self.ok(*launch, "--all", "system"), self.ok(XL, "--all", "system"))
            self.assertEqual(self.call(*launch, "--field", 2, stdin=b"1 1 1\n").returncode, NO)

    def test_one_rank_makes_a_system(self):
        make = "make", "--field", 31, "-n", 3, "-m", 3, "--seed", 1
        for launch in self.launch(2):
            self.assertEqual(self.ok(*launch, *make), self.ok(XL, *make))

    def test_one_process_goes_on_from_a_cluster(self):
        for launch in self.launch(2):
            answer = self.plant(16, 18, 36)
            done = self.call(*launch, "system", "--checkpoint", "run", "--time-limit", 0)
            self.assertEqual(done.returncode, UNDECIDED, done.stderr)
            self.assertGreater(len(self.read("run")), 2 * 64 * 11011)
            self.assertEqual(self.at_first_try(XL, "system", "--checkpoint", "run"), answer)
