"""Long runs of ecdlp-rho: checkpoints, jobs and their files, and MPI."""

import json
import re
import signal

from support.rho_runs import ANSWER, POINTS, RHO, WALKS, RunTest, block, blocks, records
from support.rho_walk import Walk
from support.tools import BAD_INPUT, DATA, HAS_MPI, MPIRUN, NO, OK, SANITIZED, UNDECIDED, noise


class Checkpoints(RunTest):
    def test_a_run_in_pieces_adds_up(self):
        k = self.plant("--bits", 40)
        run = RHO, "solve", "problem", "--checkpoint", "run", "--threads", 1, "--steps", 100_000, "--json"
        steps = [0]
        while (done := self.call(*run)).returncode == UNDECIDED:
            self.assertIn("the same command goes on from run", done.stderr)
            steps.append(json.loads(done.stdout)["steps"])
            self.assertTrue(100_000 <= steps[-1] - steps[-2] < 110_000 and steps[-1] < 10**7, steps)
        self.assertGreater(len(steps), 2)
        self.assertEqual(json.loads(done.stdout)["log"], hex(k))
        self.assertEqual(self.names(), ["problem", "run"])
        finished = self.read("run")
        self.assertEqual(self.ok(*run[:5]), b"%d\n" % k)
        self.assertEqual(self.read("run"), finished)

    def test_kill_loses_only_the_last_interval(self):
        self.plant("--bits", 90, "--automorphisms", 6)
        run = RHO, "solve", "problem", "--distinguished-bits", 10, "--checkpoint-interval", 0.02
        folder = self.dir / ".local/state/lanewise"
        saved = []
        for stop in signal.SIGKILL, signal.SIGKILL, signal.SIGTERM:
            process = self.start(*run)
            self.wait_for(process, lambda: list(folder.glob("*.walks")))
            [file] = folder.glob("*.points")
            self.wait_for(process, lambda file=file, saved=saved: len(records(file.read_bytes())) > len(saved) + 500)
            self.fails(BAD_INPUT, "another run is writing it", *run, "-q", "--checkpoint", file)
            process.send_signal(stop)
            self.assertEqual(process.wait(), -stop)
            self.assertEqual(records(file.read_bytes())[: len(saved)], saved)
            saved = records(file.read_bytes())
        self.assertIn(f"and {len(set(saved))} points", process.stderr.read().decode())
        self.assertGreater(self.result(UNDECIDED, *run, "--steps", 1)["steps"], 512 * len(set(saved)))

    def test_a_torn_end_is_cut_off(self):
        k = self.plant("--bits", 40)
        run = RHO, "solve", "problem", "--checkpoint", "run"
        self.result(UNDECIDED, *run, "--steps", 50_000)
        whole = self.read("run")
        self.write("run", whole + whole[:99])
        self.write("run.walks", self.read("run.walks")[:-9])
        damage = 99 + len(self.read("run.walks"))
        done = self.call(*run)
        self.assertEqual(done.stdout, b"%d\n" % k)
        self.assertIn(f"skipping {damage} damaged bytes", done.stderr)
        self.assertEqual(blocks(self.read("run"))[-1][::2], (ANSWER, [2, k]))

    def test_ruined_walks_cost_only_themselves(self):
        self.plant("--bits", 70, "--automorphisms", 4)
        run = RHO, "solve", "problem", "--checkpoint", "run", "--steps", 50_000
        first = self.result(UNDECIDED, *run)["steps"]
        self.write("run.walks", bytes(4096))
        self.assertGreater(self.result(UNDECIDED, *run)["steps"], first)

    def test_a_wide_field_gets_a_checkpoint_and_progress(self):
        self.plant("--curve", "P-521", "--interval-bits", 48)
        done = self.call(RHO, "solve", "problem", "--steps", 1, "--progress", 1e-9)
        self.assertRegex(done.stderr, r"steps .* left\n.*the same command goes on from")

    def test_other_files_are_left_alone(self):
        self.plant("--bits", 60, "--automorphisms", 4)
        self.plant("--bits", 60, "--automorphisms", 6, name="other")
        self.result(UNDECIDED, RHO, "solve", "problem", "--checkpoint", "run", "--steps", 1)
        self.write("notes.walks", b"Sunday: the hills\n")
        before = {name: self.read(name) for name in self.names()}
        for message, *flags in (
            ("another instance", "other", "--checkpoint", "run"),
            ("other settings", "problem", "--checkpoint", "run", "--table", 64),
            ("no point file", "problem", "--checkpoint", "problem"),
            ("no point file", "problem", "--checkpoint", "notes"),
            ("regular file", "problem", "--checkpoint", "-"),
        ):
            self.fails(BAD_INPUT, message, RHO, "solve", *flags)
        self.assertEqual({name: self.read(name) for name in self.names()}, before)

    def test_a_hopeless_run_says_so(self):
        self.plant("--curve", "secp112r1")
        done = self.call(RHO, "solve", "problem", "--no-checkpoint", "--time-limit", 0.01)
        self.assertEqual((done.returncode, done.stdout, self.names()), (UNDECIDED, b"", ["problem"]))
        self.assertRegex(done.stderr, r"about 2\^55\.7 steps, which would take .* years")

    def test_memory_is_obeyed(self):
        self.plant("--bits", 70, "--automorphisms", 4)
        run = RHO, "work", "problem", "--distinguished-bits", 0, "--steps", 400_000, "--threads", 1, "--job", 1
        small = self.peak_kib(*run, "-o", "small", "--memory", "256K")
        large = self.peak_kib(*run, "-o", "large")
        count = len(records(self.read("large")))
        self.assertEqual(len(records(self.read("small"))), count)
        self.assertLess(len(self.read("large")), 17 * count)
        if not SANITIZED:
            self.assertTrue(16 * count < 1024 * (large - small + 256) < 32 * count, (small, large, count))

    def test_frozen_samples(self):
        """Their points are enough for the answer, which no other walk would get from them."""
        for line in (DATA / "rho/instances.jsonl").read_text().splitlines():
            problem = json.loads(line)
            name = problem["name"]
            with self.subTest(name):
                self.write("problem", line.encode())
                files = DATA / f"rho/{name}.points"
                self.assertEqual(self.result(OK, RHO, "merge", "problem", files)["log"], problem["log"])

    def test_frozen_walks_go_on(self):
        self.write("problem", (DATA / "rho/instances.jsonl").read_bytes().splitlines()[0])
        for suffix in "", ".walks":
            self.write("run" + suffix, (DATA / f"rho/unfinished.points{suffix}").read_bytes())
        [(_, _, walks)] = blocks(self.read("run.walks"))
        # The fresh walks of a random job might meet, and end the run before the saved ones do.
        self.ok(RHO, "work", "problem", "-o", "run", "--steps", 20_000, "--threads", 1, "--job", 1)
        ended = {record for record in records(self.read("run")) if record[0] in walks[2::6]}
        self.assertEqual(len(ended), 32)
        self.assertLessEqual(ended, set(records((DATA / "rho/generic.points").read_bytes())))


class Jobs(RunTest):
    def work(self, job, *flags, name=None):
        name = name or f"job{job}"
        self.ok(RHO, "work", "problem", "--job", job, "--threads", 1, "--steps", 30_000, "-o", name, *flags)
        return name

    def work_until_solved(self):
        files = [self.work(0)]
        while self.call(RHO, "merge", "problem", *files).returncode == UNDECIDED:
            files.append(self.work(len(files)))
        self.assertGreater(len(files), 2)
        return files

    def test_jobs_meet_in_their_files(self):
        for flags in ("--bits", 36), ("--bits", 38, "--automorphisms", 10), ("--curve", "P-192", "--interval-bits", 34):
            k = self.plant(*flags)
            files = self.work_until_solved()
            self.assertEqual(self.ok(RHO, "merge", "problem", *files, "-o", "all"), b"%d\n" % k)
            self.assertEqual(self.ok(RHO, "solve", "problem", "--checkpoint", "all"), b"%d\n" % k)
            for name in self.names():
                (self.dir / name).unlink()

    def test_the_walk_is_the_manuals(self):
        for job, (shape, used) in enumerate(((2, 1), (2, 2), (4, 4), (6, 6))):
            self.plant("--bits", 70, "--automorphisms", shape)
            data = self.read(self.work(job, "--automorphisms", used, "--table", 16, "--distinguished-bits", 5))
            walk = Walk(json.loads(self.read("problem")), blocks(data)[0][2])
            self.assertEqual((walk.m, walk.r, walk.d), (used, 16, 5))
            for seed, fingerprint in records(data)[-20:]:
                self.assertEqual(walk.fingerprint(seed), fingerprint)

    def test_all_back_ends_write_the_same_points(self):
        self.plant("--bits", 100, "--automorphisms", 6)
        self.work(1, "--distinguished-bits", 6)
        self.work(1, "--distinguished-bits", 6, "--backend", "portable", name="plain")
        self.assertGreater(len(records(self.read("job1"))), 100)
        self.assertEqual(sorted(records(self.read("job1"))), sorted(records(self.read("plain"))))

    def test_duplicates_count_once(self):
        self.plant("--bits", 70, "--automorphisms", 6)
        data = self.read(self.work(1, "--distinguished-bits", 0))
        self.write("twice", data + data)
        for memory in "256K", "1G":
            merging = RHO, "merge", "problem", "job1", "twice", "-o", memory, "--memory", memory
            self.fails(UNDECIDED, f"and {len(records(data))} points", *merging)
            self.assertEqual(sorted(records(self.read(memory))), sorted(records(data)))
        self.fails(BAD_INPUT, "also the input", RHO, "merge", "problem", "twice", "-o", "twice")
        self.fails(UNDECIDED, "no answer yet", RHO, "merge", "problem", "twice", "-o", "twice", "--force")
        self.assertEqual(self.read("twice"), self.read("1G"))
        self.fails(BAD_INPUT, "the instance", RHO, "merge", "problem", "job1", "-o", "problem", "--force")

    def test_bad_files_are_skipped(self):
        self.plant("--bits", 37)
        foreign = self.write("foreign", self.read(self.work(99)))
        k = self.plant("--bits", 36)
        files = self.work_until_solved()
        data = self.read(files[0])
        bad = [foreign, self.write("junk", noise(999)), self.write("torn", data[:-1]), self.write("empty", b"")]
        bad.append(self.write("flipped", data[:80] + bytes([data[80] ^ 1]) + data[81:] + data))
        done = self.call(RHO, "merge", "problem", "--skip-foreign", *bad, *files[1:])
        self.assertEqual(done.stdout, b"%d\n" % k)
        self.assertEqual(re.findall(r"warning: (\w+): skipping", done.stderr), ["foreign", "junk", "torn", "flipped"])
        self.fails(BAD_INPUT, "no file has points", RHO, "merge", "-q", "problem", "--skip-foreign", *bad[:2])

    def test_other_campaigns_are_refused(self):
        self.plant("--bits", 61, "--automorphisms", 4)
        self.work(0)
        self.plant("--bits", 60, "--automorphisms", 4)
        count = len(records(self.read(self.work(1, "--distinguished-bits", 6))))
        self.work(2, "--distinguished-bits", 7)
        merging = RHO, "merge", "problem", "-o", "all", "job1"
        self.fails(BAD_INPUT, "job0: it has points of another instance", *merging, "job0")
        self.fails(BAD_INPUT, "bits 6 --cycles avoid in job1", *merging, "job2")
        self.assertNotIn("all", self.names())
        self.fails(UNDECIDED, f"and {count} points", *merging, "job0", "job2", "--skip-foreign", "-q")

    def test_merge_replaces_no_points_unasked(self):
        self.plant("--bits", 90, "--automorphisms", 6)
        data = self.read(self.work(1, "--distinguished-bits", 6))
        merging = RHO, "merge", "problem", self.work(2, "--distinguished-bits", 6), "-o"
        self.fails(BAD_INPUT, "use --force", *merging, "job1")
        self.assertEqual(self.read("job1"), data)
        process = self.start(RHO, "work", "problem", "-o", "live", "--checkpoint-interval", 0.01, "--threads", 1)
        self.wait_for(process, lambda: "live.walks" in self.names())
        self.fails(BAD_INPUT, "another run is writing it", *merging, "live", "--force")

    def test_short_jobs_count_only_what_has_ended(self):
        self.plant("--curve", "secp112r1", "--interval-bits", 40)
        job = RHO, "work", "problem", "--threads", 1, "--walks", 1024, "--distinguished-bits", 8, "--steps", 8000
        for i in range(25):
            self.assertIn("trails that have not ended", self.call(*job, "--job", i, "-o", f"job{i}").stderr)
        result = self.result(UNDECIDED, RHO, "merge", "problem", *(f"job{i}" for i in range(25)))
        self.assertLess(result["steps"], 25 * 8000 / 20)

    def test_what_is_left(self):
        self.plant("--bits", 40)
        estimating = RHO, "estimate", "--seconds", 0.001, "problem"
        whole = self.result(OK, *estimating, "--as-job")["searches"][0]
        files = [self.work(job) for job in range(4)]
        left = self.result(OK, *estimating, *files)["searches"][0]
        self.assertEqual(2 ** whole["distinguished_bits"], 2 ** (blocks(self.read("job0"))[0][2][1] >> 16 & 255))
        self.assertEqual(left["steps_done"], self.result(UNDECIDED, RHO, "merge", "problem", *files)["steps"])
        self.assertTrue(whole["steps"] - left["steps_done"] < left["steps"] < whole["steps"] - left["steps_done"] / 2)
        self.ok(RHO, "work", "problem", "-o", "job0")
        self.assertIn(b"The files settle it", self.ok(*estimating, *files))

    def test_lies_with_good_checksums_give_no_answer(self):
        k = self.plant("--bits", 44)
        [(_, subject, words)] = blocks(self.read(self.work(1)))
        meetings = [word for seed in range(20) for word in (seed, words[5])]
        lies = block(POINTS, subject, words + meetings) + block(ANSWER, subject, [2, k + 1])
        self.fails(UNDECIDED, "no answer yet", RHO, "merge", "problem", self.write("lies", lies))
        self.result(UNDECIDED, RHO, "solve", "problem", "--checkpoint", "lies", "--steps", 1)
        for payload in words[:1], words[:-1], [0, 2**64 - 1, 0, 0], [0, words[1] + 4, 0, 0]:
            done = self.call(RHO, "merge", "problem", self.write("odd", block(POINTS, subject, payload)))
            self.assertEqual((done.returncode, done.stdout), (BAD_INPUT, b""), done.stderr)

    def test_jobs_can_show_that_there_is_no_answer(self):
        k = self.plant("--curve", "P-192")
        flags = "problem", "--interval", f"{k + 2**40},{k + 2**40 + 2**26}"
        self.fails(NO, "in that interval", RHO, "work", *flags, "-o", "job")
        self.fails(NO, "in that interval", RHO, "merge", *flags, "job")


class Ranks(RunTest):
    def test_two_ranks(self):
        k = self.plant("--bits", 46)
        run = *MPIRUN, RHO, "solve", "problem", "--threads", 1
        if not HAS_MPI:
            self.assertIn("this build has no MPI", self.call(*run).stderr)
            return
        self.assertEqual(self.ok(*run), b"%d\n" % k)
        done = self.call(*run, "--target", "1,1")
        self.assertEqual((done.returncode, done.stderr.count("not on the curve")), (BAD_INPUT, 1))
        self.assertEqual(self.call(*run, "--interval", f"{k + 1},{k + 9}").returncode, NO)

        # The walks of both are saved, and one process can take them over.
        self.result(UNDECIDED, *run, "--checkpoint", "run", "--walks", 96, "--steps", 200_000)
        [(kind, _, words)] = blocks(self.read("run.walks"))
        self.assertEqual((kind, len(set(words[2::6]))), (WALKS, 192))
        self.assertEqual(self.ok(RHO, "solve", "problem", "--checkpoint", "run"), b"%d\n" % k)

        k = self.plant("--koblitz", 83, "--interval-bits", 44)
        self.assertEqual(self.ok(*run), b"%d\n" % k)
        k = self.plant("--koblitz", 61)
        self.assertEqual(self.ok(*run), b"%d\n" % k)
