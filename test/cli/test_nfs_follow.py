"""nfs-cofactor beside a siever, and after a kill."""

import json
import shutil
import time

from support import sieve
from support.sieve import pairs, relations, survivors
from support.tools import BAD_INPUT, DATA, OK, ToolTest, needs

FOLLOW = "nfs-cofactor", "--poly", "job", "--yield", 1, "--follow", "s", "-o", "out"


@needs("gp")
class Following(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("job", sieve.JOB.encode())
        self.siever = self.start("cat")
        self.follow = *FOLLOW, "--pid", self.siever.pid
        self.parts = [pairs()[i : i + 900] for i in range(0, len(pairs()), 900)]

    def append(self, name, data):
        with (self.dir / name).open("ab") as file:
            file.write(data)

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def until_out_is(self, expected):
        self.until(lambda: "out" in self.names() and self.read("out") == expected)

    def finish(self, first):
        for i in range(first, len(self.parts)):
            self.write(f"s.{i}", survivors(self.parts[i]))
        self.siever.kill()

    def test_a_file_is_complete_only_when_the_next_exists(self):
        process = self.start(*self.follow)
        text = survivors(self.parts[0])
        cut = len(survivors(self.parts[0][:500])) + 3
        self.write("s.1.part", b"never read\n")
        self.write("s.0", text[:cut])
        self.until_out_is(relations(self.parts[0][:500]))
        self.append("s.0", text[cut:])
        self.finish(1)
        self.assertEqual((process.wait(120), process.stderr.read(), self.read("out")), (OK, b"", relations()))

    def test_a_kill_loses_and_doubles_nothing(self):
        done = []
        for i, part in enumerate(self.parts[:2]):
            process = self.start(*self.follow)
            self.write(f"s.{i}", survivors(part))
            done += part
            self.until_out_is(relations(done))
            self.fails(BAD_INPUT, "another run", *self.follow)
            process.kill()
            process.wait()
            self.write("out", self.read("out")[:-30])
        self.finish(2)
        for _ in range(2):
            self.ok(*self.follow)
            self.assertEqual(self.read("out"), relations())

    def test_a_silent_siever_still_gets_its_checkpoint(self):
        self.write("s.0", survivors(self.parts[0]))
        process = self.start(*self.follow, "--stats", "stats")
        expected = relations(self.parts[0])
        self.until(lambda: "stats" in self.names() and json.loads(self.read("stats"))["pairs"] == 900)
        self.assertEqual(json.loads(self.read("out.checkpoint"))["output_bytes"], len(expected))
        process.kill()
        process.wait()
        self.finish(1)
        self.fails(BAD_INPUT, "yield", *(0.9 if word == 1 else word for word in self.follow))
        self.ok(*self.follow)
        self.assertEqual(self.read("out"), relations())
        (self.dir / "out").rename(self.dir / "moved")
        self.fails(BAD_INPUT, "has been changed", *self.follow)

    def test_files_that_are_not_read_are_named(self):
        self.write("s.0", survivors(self.parts[0]))
        self.write("s.1.part", b"")
        self.siever.kill()
        self.assertIn("s.1.part: the siever did not finish", self.call(*self.follow).stderr)
        self.write("s.3", survivors(self.parts[1]))
        self.fails(BAD_INPUT, "s.1: it is missing, so s.3", *self.follow)

    def test_a_finished_run_goes_on_with_later_files(self):
        self.write("s.0", survivors(self.parts[0]))
        self.siever.kill()
        self.ok(*self.follow)
        self.assertEqual(json.loads(self.read("out.checkpoint"))["output_bytes"], len(relations(self.parts[0])))
        self.finish(1)
        self.ok(*self.follow)
        self.assertEqual(self.read("out"), relations())

    def test_what_cannot_be_resumed_is_left_alone(self):
        self.finish(0)
        self.write("out", b"precious\n")
        self.fails(BAD_INPUT, "no checkpoint", *self.follow)
        self.assertEqual(self.read("out"), b"precious\n")
        self.ok(*self.follow, "--force")
        self.fails(BAD_INPUT, "other polynomials, bounds", *self.follow, "--lpb0", 22)
        self.write("out", relations()[1:])
        self.fails(BAD_INPUT, "has been changed", *self.follow)
        self.write("out.checkpoint", b"{")
        self.fails(BAD_INPUT, "out.checkpoint", *self.follow)
        self.assertEqual(self.read("out"), relations()[1:])
        self.fails(BAD_INPUT, "the siever writes", *FOLLOW[:-1], "s.7")

    def test_the_frozen_checkpoint_resumes(self):
        shutil.copytree(DATA / "follow", self.dir, dirs_exist_ok=True)
        self.siever.kill()
        self.ok(*self.follow)
        self.assertEqual(self.read("out"), relations(pairs()[:120]))
