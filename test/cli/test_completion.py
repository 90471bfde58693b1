"""What the tools offer to a shell, and the scripts that ask them."""

import json
import os
import pty
import re
import select

from support.tools import BUILD, SOURCE, TOOLS, ToolTest, needs

# What is typed, and the one word that it must become.
CASES = (
    ("ecdlp-rho es", "estimate"),
    ("ecdlp-rho --seed solve mer", "merge"),
    ("ecdlp-rho solve --time-l", "--time-limit"),
    ("ecdlp-rho solve --backend port", "portable"),
    ("ecdlp-rho solve --backend=port", "portable"),
    ("ecdlp-rho solve inst", "instance.json"),
    ("ecdlp-rho solve --checkpoint inst", "instance.json"),
    ("xl-solve fin", "finish"),
    ("xl-solve mak", "mak"),  # A file begins so too.
)


class Completion(ToolTest):
    def offers(self, *words):
        lines = self.ok(words[0], "--complete", *words[1:]).decode().splitlines()
        return [line.partition("\t")[0] for line in lines]

    def test_every_flag_and_verb_of_the_help_is_offered(self):
        for tool in TOOLS:
            listed = self.ok(tool, "--help").decode().lower().partition("subcommands:")[2].partition("examples:")[0]
            verbs = re.findall(r"^  ([\w-]+) ", listed, re.M)
            self.assertEqual(self.offers(tool, ""), verbs + [":files"] * (tool == "xl-solve" or not verbs))
            for verb in [[], *([verb] for verb in verbs)]:
                text = self.ok(tool, *verb, "--help").decode().partition("Examples:")[0]
                flags = set(re.findall(r"^ +(?:-\w, *)?(--[\w-]+)", text, re.M))
                offered = self.offers(tool, *verb, "-")
                self.assertLessEqual(flags, set(offered), (tool, verb))
                self.assertEqual(len(offered), len(set(offered)))

    def test_values(self):
        self.assertEqual(self.offers("mcbits-encrypt", "-o", "-"), [":files"])
        self.assertEqual(self.offers("mcbits-encrypt", "--", "-"), [":files"])
        self.assertEqual(self.offers("ecdlp-rho", "solve", "--steps", ""), [])
        self.assertEqual(self.offers("bada55", "count", "--prime", ""), [])
        self.assertEqual(self.offers("ecdlp-rho", "solve", "--json", ""), [":files"])
        self.assertEqual(self.offers("ecdlp-rho", "x"), [])
        self.assertEqual(self.offers("ecdlp-rho"), self.offers("ecdlp-rho", ""))

    def test_flags_before_a_verb_and_in_one_word(self):
        self.assertEqual(self.offers("wagner", "--js"), ["--json"])
        self.assertEqual(self.offers("wagner", "-qo", ""), [":files"])
        self.assertIn("plan", self.offers("wagner", "-ofile", ""))
        self.assertEqual(self.offers("xl-solve", "--met"), ["--method"])
        self.assertEqual(self.offers("xl-solve", "make", "--met"), [])

    def test_offers_suit_the_tool_and_the_cpu(self):
        self.assertEqual(self.offers("ecdlp-rho", "solve", "--curve", "EC"), ["ECC2K-130"])
        self.assertEqual(self.offers("ecdlp-fpga", "solve", "--curve", "EC"), [])
        self.assertEqual(self.offers("ecdlp-fpga", "solve", "--curve", "secp112r1"), ["secp112r1"])
        self.ok("ct-aes", "keygen", "-o", "key")
        refusal = self.call("ct-aes", "ctr", "--key-file", "key", "--impl", "none").stderr
        usable = refusal.strip().partition("there are ")[2].split(", ")
        self.assertEqual(self.offers("ct-aes", "ctr", "--impl", ""), usable)

    def test_parameter_sets_and_policies(self):
        for tool, verb, flags in (
            ("mcbits-kem", "encap", []),
            ("mcbits-kem", "open", ["--paper"]),
            ("qcbits-kem", "decap", []),
        ):
            listed = [json.loads(line)["name"] for line in self.ok(tool, "sets", "--json", *flags).splitlines()]
            self.assertEqual(self.offers(tool, verb, "--set", ""), listed)
        self.assertEqual(self.offers("qcbits-keygen", "--set", ""), ["bikel1", "bikel3", "bikel5"])
        self.assertEqual(self.offers("mcbits-keygen", "--set", "mceliece66"), ["mceliece6688128"])
        self.assertEqual(self.offers("cfs", "sign", "--set", "cfs-2"), ["cfs-20-8"])
        self.assertEqual(self.offers("cfs", "--set", "cfs-2"), ["cfs-20-8"])
        self.assertEqual(self.offers("wagner", "-o", ""), [":files"])
        self.assertEqual(self.offers("mcbits-kem", "keygen", "--set", "mcbits-14"), ["mcbits-14-16384-15"])
        self.assertEqual(self.offers("qcbits-kem", "keygen", "--set", "q"), ["qcbits-80"])
        self.assertEqual(self.offers("bn-pairing", "pair", "--curve", "a"), ["alt_bn128"])
        self.assertEqual(self.offers("curve-audit", "--name", "secp256k"), ["secp256k1"])
        self.assertEqual(self.offers("curve-audit", "--name", "prime256"), ["prime256v1"])
        policies = "safecurves", "brainpool", "x962", "fips186", "sec1", "bada55", "validity"
        self.assertCountEqual(self.offers("curve-audit", "--policy", ""), policies)

    def test_every_flag_that_takes_a_name_offers_some(self):
        """But for the designs of ecdlp-fpga, of which a build may have none."""
        tried = set()
        for tool in TOOLS:
            for verb in [[], *([verb] for verb in self.offers(tool, "") if verb != ":files")]:
                text = self.ok(tool, *verb, "--help").decode()
                for flag in re.findall(r"^ +(--[\w-]+) (?:NAME|RULE|CURVE)\b", text, re.M):
                    tried.add(flag)
                    with self.subTest((tool, verb, flag)):
                        self.assertTrue(self.offers(tool, *verb, flag, "") or flag == "--design")
        self.assertLessEqual({"--backend", "--cycles", "--format", "--name"}, tried)

    def test_offered_names_are_taken(self):
        for *command, flag in (
            ("curvegen", "--bits", 160, "--format"),
            ("curvegen", "--bits", 160, "--form"),
            ("sandy2x", "keygen", "--type"),
            ("sandy2x", "keygen", "--type", "x25519", "--format"),
            ("bada55", "minimal", "--bits", 24, "--ordering"),
        ):
            names = self.offers(*map(str, command), flag, "")
            self.assertGreater(len(names), 1)
            for name in names:
                self.ok(*command, flag, name)

    def test_the_overview_names_every_tool(self):
        page = (SOURCE / "man/lanewise.7").read_text().replace("\\-", "-")
        self.assertCountEqual(re.findall(r"^\.BR ([\w-]+) \(1\)", page, re.M), TOOLS)

    def press_tab(self, shell, setup, cases=CASES):
        """At a terminal. The line is then made a command that writes its last word."""
        self.write("instance.json", b"")
        self.write("makings", b"")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.env["TERM"] = "dumb"
        process = self.start("setsid", "-wc", *shell, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        script = [setup, 'last() { echo "${@: -1}" >>words; }', *(f"{line}\t\1last " for line, _ in cases), "exit"]
        os.write(ours, "\n".join([*script, ""]).encode())
        try:
            while select.select([ours], [], [], 60)[0] and os.read(ours, 4096):
                pass
        except OSError:  # The shell has left.
            pass
        process.wait(60)
        words = [word.rpartition("=")[2] for word in self.read("words").decode().split()]
        self.assertEqual(words, [word for _, word in cases])

    def test_bash(self):
        self.write("ecdlp-rho", (SOURCE / "completions/lanewise.bash").read_bytes())
        self.press_tab(("bash", "--norc", "-i"), "source ./ecdlp-rho; complete -F _lanewise xl-solve")

    @needs("zsh")
    def test_zsh(self):
        self.write("_lanewise", (BUILD / "_lanewise").read_bytes())
        setup = "bindkey -e; fpath=($PWD $fpath); autoload compinit; compinit -u -D; "
        setup += "zstyle ':completion:*' matcher-list '' 'm:{A-Z}={a-z}'"
        self.press_tab(("zsh", "-fi"), setup, [*CASES, ("ecdlp-rho solve INST", "instance.json")])

    @needs("fish")
    def test_fish(self):
        self.write("instance.json", b"")
        self.write("ecdlp-rho.fish", (SOURCE / "completions/lanewise.fish").read_bytes())
        self.write("xl-solve.fish", self.read("ecdlp-rho.fish"))
        self.write("makings", b"")
        script = "source ecdlp-rho.fish; source xl-solve.fish; complete -C $argv[1]"
        for line, word in CASES:
            rows = self.ok("fish", "-Nc", script, line).decode().splitlines()
            wanted = ["make", "makings"] if word == "mak" else [word]
            self.assertEqual([row.split("\t")[0].rpartition("=")[2] for row in rows], wanted, line)
