"""bada55: threads, checkpoints and shards."""

import json
import shutil

from cli.test_bada55 import Bada55Test, P
from support.tools import BAD_INPUT, DATA, UNDECIDED

SEEDS = "bada55", "seeds", "--prime", P, "--vulnerability", "prefix:ba", "--count", 3
SEARCHES = (
    SEEDS,
    ("bada55", "increment", "--prime", 2**61 - 1, "--start", 1, "--count", 2),
    ("bada55", "nums", "--prime", P, "--vulnerability", "contains:bad", "--counters", 200),
    ("bada55", "survey", "--prime", P, "--limit", 500),
)


class Runs(Bada55Test):
    def next(self, name="run/shard-0-of-1.json"):
        return json.loads(self.read(name))["next"]

    def test_the_result_does_not_depend_on_how_it_is_run(self):
        for i, search in enumerate(SEARCHES):
            expected = self.ok(*search, "--threads", 1)
            self.assertEqual(self.ok(*search, "--threads", 5, "--no-pari"), expected)
            shards = [self.start(*search, "--checkpoint", i, "--shard", f"{n}/3", "-q") for n in range(3)]
            self.assertEqual([(*shard.communicate(), shard.returncode) for shard in shards], [(b"", b"", 0)] * 3)
            self.assertEqual(self.ok(*search, "--checkpoint", i, "--time-limit", 0), expected)

    def test_a_missing_shard_is_made_up_for(self):
        self.ok(*SEEDS, "--checkpoint", "run", "--shard", "1/2")
        self.assertEqual(self.ok(*SEEDS, "--checkpoint", "run"), self.ok(*SEEDS))

    def test_a_shard_stops_where_another_has_found_enough(self):
        for n in 0, 1:
            self.ok(*SEEDS, "--checkpoint", "run", "--shard", f"{n}/2")
        self.assertLess(self.next("run/shard-1-of-2.json"), self.next("run/shard-0-of-2.json"))

    def test_it_goes_on_after_a_stop(self):
        for stops in 1, 2, 3:
            self.fails(UNDECIDED, "the same command goes on", *SEEDS, "--checkpoint", "run", "--time-limit", 0)
            self.assertEqual(self.next(), 256 * stops)
        self.assertEqual(self.ok(*SEEDS, "--checkpoint", "run"), self.ok(*SEEDS))

    def test_a_kill_loses_no_result(self):
        process = self.start(*SEEDS[:-1], 100_000, "--checkpoint", "run", "--json")
        first = process.stdout.readline()
        process.kill()
        process.wait()
        self.assertEqual(self.ok(*SEEDS[:-1], 1, "--checkpoint", "run", "--json", "--time-limit", 0), first)

    def test_a_frozen_checkpoint_opens(self):
        shutil.copytree(DATA / "bada55", self.dir / "run")
        self.assertEqual(self.ok(*SEEDS, "--checkpoint", "run", "--time-limit", 0), self.ok(*SEEDS))

    def test_other_checkpoints_are_refused_and_kept(self):
        self.ok(*SEEDS, "--checkpoint", "run")
        name = "run/shard-0-of-1.json"
        whole = self.read(name)
        self.fails(BAD_INPUT, "another search", *SEEDS, "--checkpoint", "run", "--twist-secure")
        self.assertEqual(self.read(name), whole)
        for damaged, message in (whole[:-9], name), (whole.replace(b',"0x', b',"0x1'), "criteria"):
            self.write(name, damaged)
            self.fails(BAD_INPUT, message, *SEEDS, "--checkpoint", "run")
            self.assertEqual(self.read(name), damaged)

    def test_a_search_that_is_overdue_says_so(self):
        rules = "--bits", 24, "--form", "edwards", "--congruence", 1, "--scope", "global", "--limit", 500_000
        self.assertIn("there may be none", self.call("bada55", "minimal", *rules).stderr)

    def test_a_pattern_that_will_not_last_is_forecast(self):
        flags = "--prime", 2**61 - 1, "--start", "0xbada55bada55bad", "--vulnerability", "contains:bada55bada55bad"
        self.assertIn(" years", self.call("bada55", "increment", *flags, "--time-limit", 0).stderr)

    def test_a_search_of_years_says_so_first(self):
        done = self.call(*SEEDS[:5], "prefix:bada55bada55bada", "--time-limit", 0, "-q")
        self.assertRegex(done.stderr, r"\Abada55: expect .* years.*\n.*the time is up")
