"""wagner: budgets, checkpoints and clusters."""

import contextlib
import re
import resource
import shutil
import signal
import time

from cli.test_wagner import FSB, XOR, WagnerTest
from support.tools import BAD_INPUT, DATA, HAS_MPI, MPIRUN, NO, SANITIZED, SYSTEM, UNDECIDED, limit

FROZEN = DATA / "wagner"


class RunTest(WagnerTest):
    def setUp(self):
        super().setUp()
        self.scratch = self.dir / "scratch"
        self.scratch.mkdir()

    def disk_used(self):
        total = 0
        for path in self.scratch.glob("*/*"):
            with contextlib.suppress(FileNotFoundError):
                total += 512 * path.stat().st_blocks
        return total

    def peak_disk(self, *command):
        """The process stands still while its files are measured."""
        process, peak = self.start(*command), 0
        while process.poll() is None:
            process.send_signal(signal.SIGSTOP)
            peak = max(peak, self.disk_used())
            process.send_signal(signal.SIGCONT)
            time.sleep(0.005)
        self.assertEqual(process.returncode, 0, process.stderr.read())
        return peak

    def kill_at(self, name, *command):
        process = self.start(*command)
        while not any(self.scratch.glob(f"*/{name}")):
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        process.kill()
        self.assertEqual(process.wait(), -signal.SIGKILL)


class Budgets(RunTest):
    def test_lists_spill_and_are_removed(self):
        command = *FSB, "--toy", 9 - SANITIZED, "--memory", "16M", "-q", "-o", "found"
        peak = self.peak_kib(*command)
        self.assertTrue(SANITIZED or peak <= 32 << 10, peak)
        self.ok("wagner", "fsb-verify", "--toy", 9 - SANITIZED, "found")
        self.assertEqual(list((self.dir / ".local/state/lanewise").iterdir()), [])

    def test_files_may_be_larger_than_memory(self):
        names = self.lists(8, [1 << 22 - 3 * SANITIZED] * 4)
        peak = self.peak_kib(*XOR, "--bits", 64, "--memory", "4M", "--dir", "scratch", "-o", "found", *names)
        self.assertTrue(SANITIZED or peak <= 20 << 10, peak)
        self.assertEqual(self.sum_of(8, names, map(int, self.read("found").split())), "00" * 8)

    def test_the_least_disk_does(self):
        command = *FSB, "--toy", 8, "--list-bits", 19, "--dir", "scratch", "--memory", "64M"
        refusal = self.fails(BAD_INPUT, "too little", *command, "--disk", "1M")
        least = int(re.search(r"--disk (\d+)([KM])", refusal)[1])
        unit = re.search(r"--disk \d+([KM])", refusal)[1]
        self.fails(BAD_INPUT, "too little", *command, "--disk", f"{least - 1}{unit}")
        self.assertEqual(list(self.scratch.iterdir()), [])
        budget = least << (10 if unit == "K" else 20)
        self.assertTrue(budget / 2 < self.peak_disk(*command, "--disk", budget) <= budget)
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_the_least_memory_does(self):
        refusal = self.fails(BAD_INPUT, "too little", *FSB, "--toy", 7, "--disk", 0, "--memory", "1K")
        least = int(re.search(r"--memory (\d+)K", refusal)[1])
        self.fails(BAD_INPUT, "too little", *FSB, "--toy", 7, "--disk", 0, "--memory", f"{least - 1}K")
        self.collide(7, "--disk", 0, "--memory", f"{least}K")

    def test_the_machine_is_a_bound_too(self):
        if shutil.disk_usage(self.dir).free < 1 << 42:
            flags = "--toy", 14, "--list-bits", 38, "--memory", "8G", "--disk", "100T", "--dir", "scratch"
            self.fails(BAD_INPUT, "less free than the budget", *FSB, *flags)

    def test_a_refusal_offers_memory_or_disk(self):
        command = "wagner", "plan", "--toy", 12, "--memory", "1G", "--disk", "1G"
        memory, disk = re.search(r"--memory (\w+), or --disk (\w+)", self.fails(BAD_INPUT, "little", *command)).groups()
        self.assertEqual(self.json(*command[:4], "--memory", memory, "--disk", "1G")["disk"], 0)
        self.assertGreater(self.json(*command[:6], "--disk", disk)["disk"], 1 << 30)


class Checkpoints(RunTest):
    FLAGS = "--list-bits", 19, "--dir", "scratch"

    def test_a_kill_loses_no_finished_list(self):
        whole = self.collide(8, *self.FLAGS)
        self.kill_at("rank0-list1.4", *FSB, "--toy", 8, *self.FLAGS)
        resumed = self.collide(8, *self.FLAGS, "--threads", 1)
        self.assertEqual(resumed["collision"], whole["collision"])
        self.assertLess(resumed["entries"], whole["entries"] - 7.5 * 2**19)
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_kills_in_the_midst_of_merges(self):
        flags = *self.FLAGS, "--disk", "18M"
        whole = self.collide(8, *flags)
        for name in "1.1", "2.0", "3.0", "2.3", "3.1":
            self.kill_at(f"rank0-list{name}", *FSB, "--toy", 8, *flags)
        self.assertEqual(self.collide(8, *flags)["collision"], whole["collision"])

    def test_a_full_disk_loses_no_finished_list(self):
        whole = self.collide(8, *self.FLAGS)
        # A list on level 1 has 6 bytes an entry, and one on level 2 has more.
        full = limit(resource.RLIMIT_FSIZE, 7 << 19)
        message = self.fails(SYSTEM, "list2.0: cannot write", *FSB, "--toy", 8, *self.FLAGS, **full)
        self.assertIn("the same command goes on", message)
        resumed = self.collide(8, *self.FLAGS)
        self.assertEqual(resumed["collision"], whole["collision"])
        self.assertLess(resumed["entries"], whole["entries"] - 3.5 * 2**19)

    def test_a_time_limit_stops_it_and_it_goes_on(self):
        self.fails(UNDECIDED, "time is up in run 1; a search in memory", *FSB, "--toy", 6, "--time-limit", 0)
        flags = "--list-bits", 11, "--dir", "scratch"
        whole = self.collide(6, *flags)
        self.fails(UNDECIDED, "goes on from scratch/", *FSB, "--toy", 6, *flags, "--time-limit", 0)
        self.assertEqual(self.collide(6, *flags, "--time-limit", 1e6)["collision"], whole["collision"])

    def test_more_runs_go_on_from_the_last(self):
        flags = "--list-bits", 11, "--dir", "scratch"
        whole = self.collide(6, *flags)
        self.fails(UNDECIDED, "go on from scratch/", *FSB, "--toy", 6, *flags, "--runs", whole["runs"] - 1)
        last = self.collide(6, *flags)
        self.assertEqual((last["collision"], last["runs"]), (whole["collision"], whole["runs"]))
        self.assertLess(last["entries"], 5 * 2**11)

    def test_a_better_plan_is_suggested(self):
        command = *FSB, "--toy", 8, "--dir", "scratch", "--runs", 1
        self.fails(UNDECIDED, "no solution", *command, "--memory", "1M", "--disk", "1M", "-q")
        self.assertIn("remove the folder for one that takes", self.call(*command).stderr)

    def test_frozen_folders_open(self):
        shutil.copytree(FROZEN, self.scratch, dirs_exist_ok=True)
        # Each has one run to go, which merges only the last four leaves.
        result = self.collide(6, "--list-bits", 11, "--dir", "scratch")
        self.assertEqual((result["runs"], round(result["entries"] / 2**11)), (8, 4))
        names = [f"scratch/{name}.bin" for name in "abcdabcd"]
        result = self.solve(4, names, "--list-bits", 6, "--dir", "scratch", target="01234567")
        self.assertEqual((result["runs"], result["entries"]), (63, 400))
        self.assertEqual(list(self.scratch.glob("wagner-*")), [])

    def test_damage_is_reported_and_kept(self):
        command = *FSB, "--toy", 6, "--list-bits", 11, "--dir", "scratch", "-q"
        self.fails(UNDECIDED, "no solution", *command, "--runs", 1)
        (folder,) = self.scratch.iterdir()
        for name in "checkpoint", "rank0-list3.0":
            whole = (folder / name).read_bytes()
            for damaged in b"", whole[: len(whole) // 2], whole[:20] + bytes([whole[20] ^ 1]) + whole[21:]:
                (folder / name).write_bytes(damaged)
                self.fails(BAD_INPUT, name, *command)
                self.assertEqual((folder / name).read_bytes(), damaged)
            (folder / name).write_bytes(whole)
        self.ok(*command)


class Cluster(RunTest):
    def launch(self, ranks):
        """Nothing in a build without MPI, which must say so."""
        command = *MPIRUN[:-1], ranks
        if not HAS_MPI:
            self.assertIn("this build has no MPI", self.call(*command, *FSB, "--toy", 6).stderr)
        return [command] * HAS_MPI

    def test_ranks_find_a_collision(self):
        for launch in self.launch(2) + self.launch(3):
            self.collide(7, "--list-bits", 15, launch=launch)
            self.collide(8, "--dir", "scratch", "--memory", "8M", "--threads", 2, launch=launch)
            self.assertEqual(list(self.scratch.iterdir()), [])

    def test_ranks_share_lists_from_files(self):
        for launch in self.launch(2):
            self.solve(5, self.lists(5, [40_000] * 5), "--dir", "scratch", launch=launch)
            done = self.call(*launch, *XOR, "--bits", 80, "0.bin", "1.bin")
            self.assertEqual((done.returncode, done.stderr.count("there is no solution")), (NO, 1))

    def test_a_time_limit_ends_all_ranks(self):
        for launch in self.launch(2):
            done = self.call(*launch, *FSB, "--toy", 7, "--time-limit", 0)
            self.assertEqual((done.returncode, done.stderr.count("the time is up")), (UNDECIDED, 1), done.stderr)

    def test_only_the_first_rank_logs(self):
        command = *FSB, "--toy", 6, "--list-bits", 11, "--threads", 1, "-q"
        for launch in self.launch(2):
            tagged = *launch[:1], "--tag-output", *launch[1:]
            lines = self.call(*tagged, *command, "--progress", 0).stderr.splitlines()
            self.assertEqual({line.partition("]")[0].partition(",")[2] for line in lines}, {"0"})

    def test_ranks_must_agree(self):
        command = *FSB, "--toy", 6, "--list-bits", 8, "--runs"
        for launch in self.launch(2):
            self.assertIn("the same lists and flags", self.call(*launch, *command, 2, ":", "-n", 1, *command, 5).stderr)

    def test_a_cluster_resumes_with_as_many_ranks(self):
        flags = "--list-bits", 11, "--dir", "scratch"
        for launch in self.launch(2):
            whole = self.collide(6, *flags, launch=launch)
            done = self.call(*launch, *FSB, "--toy", 6, *flags, "--runs", whole["runs"] - 1)
            self.assertEqual(done.returncode, UNDECIDED, done.stderr)
            self.fails(BAD_INPUT, "only with 2 ranks", *FSB, "--toy", 6, *flags)
            last = self.collide(6, *flags, launch=launch)
            self.assertEqual(last["collision"], whole["collision"])
            self.assertAlmostEqual(last["entries"] / 2**11, 4, delta=0.3)
