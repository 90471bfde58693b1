"""The manual pages match the tools, and their examples work."""

import re

from support.tools import HAS_VERILATOR, SOURCE, TOOLS, ToolTest, needs_age


def page(tool):
    return (SOURCE / f"man/{tool}.1").read_text().replace("\\-", "-")


class Manual(ToolTest):
    def test_every_flag_is_documented(self):
        self.assertEqual(TOOLS, sorted(path.stem for path in SOURCE.glob("man/*.1")))
        for tool in TOOLS:
            self.assertRegex(self.ok(tool, "--version").decode(), rf"^{tool} \(lanewise\) \d+\.\d+\.\d+\n$")
            text = self.ok(tool, "--help").decode()
            self.assertIn("Examples:", text)
            for verb in re.findall(
                r"^  ([\w-]+) ", text.lower().partition("subcommands:")[2].partition("examples:")[0], re.M
            ):
                text += self.ok(tool, verb, "--help").decode()
            for flag in set(re.findall(r"--[a-z-]+", text)):
                self.assertIn(flag, page(tool), tool)

    def test_the_readmes_examples_run(self):
        [script] = re.findall(r"^```sh\n(.*?)^```", (SOURCE / "README.md").read_text(), re.M | re.S)
        (self.dir / "build").mkdir()
        (self.dir / "examples").symlink_to(SOURCE / "examples")
        self.assertIn(b"some notes\n", self.ok("bash", "-euo", "pipefail", "-c", script))
        self.assertTrue(self.read("build/try/relations.txt") and self.read("build/try/speed.jsonl"))

    def run_examples(self, tool):
        if tool == "ecdlp-fpga" and not HAS_VERILATOR:
            self.skipTest("this build has no simulation")
        script = "\n".join(re.findall(r"^\.EX\n(.*?)^\.EE", page(tool).partition(".SH EXAMPLES")[2], re.M | re.S))
        self.assertTrue(script, tool)
        (self.dir / tool).mkdir()
        self.ok("bash", "-euo", "pipefail", "-c", f"cd {tool}\n" + script.replace("\\(aq", "'").replace("\\e", "\\"))

    @needs_age()
    def test_examples_run(self):
        for tool in TOOLS:
            with self.subTest(tool):
                self.run_examples(tool)
