"""Includes point one way."""

import re
import unittest

from support.tools import SOURCE

PUBLIC = {"lanewise"}
BELOW = {
    "lib/include": PUBLIC,
    "lib/base": PUBLIC | {"base"},
    "lib/arith": PUBLIC | {"base", "arith"},
    "lib/io": PUBLIC | {"base", "io"},
    "lib/curves": PUBLIC | {"base", "arith", "io", "curves"},
    "lib/crypto": PUBLIC | {"base", "arith", "io", "curves", "crypto"},
    "lib/analysis": PUBLIC | {"base", "arith", "io", "curves", "analysis"},
    "asm/sse": PUBLIC | {"base", "arith", "crypto", "sse"},
    "asm/avx2": PUBLIC | {"base", "arith", "crypto", "analysis", "sse", "avx2"},
    "asm/avx512": PUBLIC | {"base", "arith", "crypto", "analysis", "avx512"},
    "asm/neon": PUBLIC | {"base", "arith", "crypto", "analysis", "neon"},
}


def sources(*folders):
    return [path for folder in folders for path in (SOURCE / folder).rglob("*.?pp")]


class Includes(unittest.TestCase):
    def test_layers(self):
        self.assertTrue(sources("lib", "asm"))
        for path in sources("lib", "asm"):
            layer = "/".join(path.relative_to(SOURCE).parts[:2])
            self.assertLessEqual(set(re.findall(r'#include "([^/"]+)/', path.read_text())), BELOW[layer], path)

    def test_cuda_includes_only_the_library(self):
        for path in (SOURCE / "cuda").glob("*.[ch][pu]*"):
            included = set(re.findall(r'#include "([^/"]+)', path.read_text()))
            self.assertLessEqual(included, PUBLIC | {"base", "arith", "analysis", "cuda"}, path)

    def test_the_library_has_no_console_flags_or_intrinsics(self):
        banned = r"<(CLI/|iostream|\w*intrin\.h|arm_neon)|\b(fmt::print|printf|puts|fputs|_?exit|abort)\("
        for path in sources("lib"):
            self.assertNotRegex(path.read_text(), banned, path)

    def test_headers_are_light(self):
        for path in (SOURCE / "lib").rglob("*.hpp"):
            self.assertNotIn("<nlohmann/", path.read_text(), path)
        for path in sources("lib/include"):
            self.assertNotRegex(path.read_text(), r"#include <.*[./]", f"{path} needs more than the standard library")
