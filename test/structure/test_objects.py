"""What the compiled library must not contain."""

import re
import subprocess
import unittest

from support.tools import BUILD, SANITIZED, SETTINGS

DIVISION = r"\t(?:i?div[bwlq]?|[su]div)\s.*"
# For size, gcc divides by constants too. Valgrind must then tell which of those divisions have secrets.
LEFT_TO_VALGRIND = (
    SETTINGS["LANEWISE_WATCH_DIVISIONS"] == "ON"
    and "-Os" in SETTINGS["CMAKE_CXX_FLAGS"].split()
    and "clang" not in SETTINGS["CMAKE_CXX_COMPILER"]
)


def output(tool, *arguments):
    command = SETTINGS[f"CMAKE_{tool.upper()}"], *arguments
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def divisions(path):
    return re.findall(DIVISION, output("objdump", "-d", path))


class Objects(unittest.TestCase):
    def test_no_back_end_shares_code(self):
        """The linker keeps one copy of a weak symbol for all callers, so each must be named for its back end."""
        objects = list(BUILD.glob("asm/**/*.o"))
        self.assertGreaterEqual(len(objects), 6)
        for path in objects:
            for line in output("nm", "--defined-only", path).splitlines():
                _, kind, name = line.split()
                if kind in "WT" and name != "__clang_call_terminate":
                    self.assertIn(path.parent.name, name, path)
            if not SANITIZED:
                self.assertNotIn(".init_array", output("readelf", "-SW", path), f"{path} runs code before main")

    def check_no_more_divisions_where_valgrind_cannot_run(self):
        """An AVX-512 kernel has the templates of its AVX2 twin, whose divisions are watched."""
        twins = {path.name: len(divisions(path)) for path in BUILD.glob("asm/**/avx2/*.o")}
        self.assertEqual(twins["vaes.cpp.o"], 0)
        objects = list(BUILD.glob("asm/**/avx512/*.o"))
        self.assertTrue(objects)
        for path in objects:
            self.assertLessEqual(len(divisions(path)), twins.get(path.name, 0), path)

    def test_no_division_where_secrets_are(self):
        """Its time depends on its operands, and Valgrind does not report it unless it is watched."""
        if LEFT_TO_VALGRIND:
            self.check_no_more_divisions_where_valgrind_cannot_run()
            return
        patterns = "asm/**/*.o", "lib/**/crypto/**/*.o", "lib/**/ct.*.o", "lib/**/bech32.*.o", "lib/**/hex.*.o"
        patterns += ("lib/**/equation.*.o",)
        for pattern in patterns:
            objects = list(BUILD.glob(pattern))
            self.assertTrue(objects, pattern)
            # Without full optimisation, constant expressions are left for run time.
            for path in [] if SANITIZED else objects:
                self.assertEqual(divisions(path), [], path)
