"""The flags that mean the same in every tool."""

import json

from support.everyday import PRINTERS, WRITERS, EverydayTest
from support.tools import BAD_INPUT, HAS_VERILATOR, NO, OK, TOOLS

NO_SOLUTION = "ecdlp-rho solve --p 23 --a -1 --b 0 --generator 0,0 --order 2 --target 1,0".split()

# Each lacks the name of a file that it would write.
OTHER_OUTPUTS = [
    "mcbits-kem keygen --set mceliece348864f --sk new --pk",
    "mcbits-kem encap --set mceliece348864f --pk kem.pk --ss new --ct",
    "cfs keygen --set cfs-12-6 --sk new --pk",
    "curve-audit --name P-224 --work 0 --save-factors",
    "curvegen commit --role a --state new -o",
    "nfs-cofactor --poly follow/job follow/s.0 --stats",
    "nfs-cofactor --poly follow/job --follow follow/s -o new --checkpoint",
    "ecdlp-rho work --steps 1 instance.json -o",
    "ecdlp-rho solve instance.json --checkpoint",
    "ecdlp-rho merge instance.json job.points -o",
    "xl-solve make --field 16 -n 8 -m 16 --answer",
    "xl-solve xl/system --checkpoint",
    "xl-solve sequence --slices 2 --slice 0 xl/system -o",
]

SEARCHES = [
    "bada55 seeds --prime 65521 --vulnerability prefix:b",
    "ecdlp-rho stats --runs 10 instance.json",
    "qcbits-kem failure-rate --set qcbits-80 --trials 9 --seed 1",
    "nfs-cofactor --poly follow/job follow/s.0",
    "nfs-cofactor --factor 18446744073709551617",
    "wagner fsb --toy 6",
    "wagner fsb-collide --bits 36 --threads 1",
    "curvegen --bits 192 --seed 01",
    "curvegen --bits 192 --seed 01 --count 3",
    "wagner equihash -n 48 -k 5 --input 00 --count 4",
]


class CommonFlags(EverydayTest):
    def test_output_never_replaces_a_secret_key(self):
        key = self.read("xwing.key")

        def check(command):
            self.fails(BAD_INPUT, "precious: ", *command, self.write("precious", key))
            self.assertEqual(self.read("precious"), key)

        self.each([f"{line} -o" for line in WRITERS if "--force" not in line] + OTHER_OUTPUTS, check)

    def test_only_what_rewrites_a_file_can_be_forced_to_replace_it(self):
        def check(command):
            name = command[-1]
            if not (self.dir / name).is_file():
                return
            before = self.read(name)
            if command[0].endswith(("crypt", "ct-aes")) and "--inspect" not in command:
                self.ok(*command, "-o", name, "--force")
                self.assertNotEqual(self.read(name), before)
                self.write(name, before)
            else:
                self.fails(BAD_INPUT, "it is also ", *command, "-o", name, "--force")
                self.assertEqual(self.read(name), before)

        self.each([line.replace("--force", "") for line in WRITERS], check)

    def test_every_tool_names_a_misspelt_flag(self):
        def check(command):
            for at in 1, len(command):
                self.fails(BAD_INPUT, "there is no flag --bogus;", *command[:at], "--bogus=1", *command[at:])

        self.each([*WRITERS, *PRINTERS, *TOOLS], check)
        self.fails(BAD_INPUT, "no flag --checkpoint; see wagner fsb", "wagner", "fsb", "--toy", 6, "--checkpoint", "x")
        self.fails(BAD_INPUT, "it needs a verb", "wagner", "--toy", 6)
        self.fails(BAD_INPUT, "it needs a verb", "ecdlp-rho", "--bits", 24, "--")
        self.fails(BAD_INPUT, "'-b' was not expected", "cfs", "sign", "--set", "x", "--sk", "x", "--", "a", "-b")

    def test_a_verb_refuses_what_it_would_ignore(self):
        make = "xl-solve", "make", "--field", 16, "-n", 4, "-m", 8
        for flag in ["--json"], ["--all"], ["--degree", 3]:
            self.fails(BAD_INPUT, f"there is no flag {flag[0]}; see xl-solve make --help", *make, *flag)
        self.fails(BAD_INPUT, "'extra' was not expected", *make, "extra")
        for tool in "mcbits-kem", "qcbits-kem":
            self.fails(BAD_INPUT, "no flag --json", tool, "keygen", "--set", "x", "--pk", "p", "--sk", "s", "--json")
            self.assertEqual(self.ok(tool, "--json", "sets"), self.ok(tool, "sets", "--json"))

    def test_long_searches_log_their_progress(self):
        def check(command):
            self.assertEqual(self.call(*command, "-q").stderr, "")
            done = self.call(*command, "-q", "--progress", 0)
            self.assertEqual(done.returncode, OK, done.stderr)
            self.assertRegex(done.stderr, rf"\A({command[0]}: [^\r\n]+\n)+\Z")
            self.fails(BAD_INPUT, "--progress", *command, "--progress", "soon")

        self.each([*SEARCHES, *["ecdlp-fpga solve instance.json"] * HAS_VERILATOR], check)

    def test_flags_that_change_no_result(self):
        count = "bada55", "count", "--prime", 1000003, "--b", 7
        self.assertEqual(self.ok(*count, "-q", "--backend", "portable"), self.ok(*count))
        self.assertEqual(self.ok("curvegen", "--bits", 160, "--seed", "01", "--json"), self.read("curve.json"))

    def test_a_result_never_replaces_what_it_came_from(self):
        solve = "ecdlp-rho", "solve", "instance.json", "--force"
        self.fails(BAD_INPUT, "also the input", *solve, "-o", "./instance.json")
        self.fails(BAD_INPUT, "also --checkpoint", *solve, "--checkpoint", "x", "-o", "x")
        search = "bada55", "increment", "--prime", 65521, "--start", 1
        self.fails(BAD_INPUT, "also --checkpoint", *search, "--checkpoint", "x", "-o", "x")

    def test_no_is_a_result_too(self):
        self.fails(NO, "no multiple", *NO_SOLUTION, "-o", self.write("out", b"an old answer"))
        self.assertEqual(self.read("out"), b"")
        done = self.call(*NO_SOLUTION, "--json", "-o", "out")
        self.assertEqual((done.returncode, done.stdout), (NO, b""))
        self.assertEqual(json.loads(self.read("out"))["status"], "no_solution")

    def test_flags_may_come_before_the_verb(self):
        for tool, verb, *flags in (
            ("bada55", "count", "--json", "--prime", 1000003, "--a", -3, "--b=7"),
            ("wagner", "equihash", "-n48", "-k", 5, "--input", "00", "--threads", 1, "-q", "--count", 4),
            ("sandy2x", "sign", "--key", "ed25519.key", "--hex"),
            ("xl-solve", "make", "--field", 16, "-n", 8, "-m", 16, "--seed", "01"),
        ):
            self.assertEqual(self.ok(tool, *flags, verb), self.ok(tool, verb, *flags))
        self.ok("xl-solve", "--slices", 2, "-o", "slice", "sequence", "--slice", 0, "xl/system")
        self.ok("wagner", "-o", "fsb", "plan")
        self.assertEqual(self.read("fsb"), self.ok("wagner", "plan"))
        self.fails(BAD_INPUT, "no flag --thread", "bada55", "--prime", 5, "--thread", 1, "count")
        self.ok("ecdlp-rho", "-qo", "log", "solve", "instance.json")
        self.assertEqual(self.read("log"), self.ok("ecdlp-rho", "solve", "instance.json"))
