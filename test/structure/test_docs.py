"""The docs point at things that exist."""

import re
import unittest

from support.tools import SOURCE

PAGES = [SOURCE / "README.md", SOURCE / "CONTRIBUTING.md", *SOURCE.glob("docs/*.md")]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Docs(unittest.TestCase):
    def test_links(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), (page, path))
                if anchor:
                    self.assertIn(anchor, anchors(target), page)

    def test_the_map_of_the_theses(self):
        rows = re.findall(r"^\|[^|]+\|[^|]+\|([^|]+)\|([^|]+)\|.*\|$", (SOURCE / "docs/theses.md").read_text(), re.M)
        self.assertGreater(len(rows), 17)
        for code, tools in rows:
            for path in re.findall("`(.*?)`", code):
                self.assertTrue((SOURCE / "lib" / path).exists(), path)
            for tool in re.findall("`(.*?)`", tools):
                self.assertTrue((SOURCE / f"man/{tool}.1").exists(), tool)

    def test_the_readme_quotes_the_example_that_is_built(self):
        [quoted] = re.findall(r"^```cpp\n(.*?)^```", (SOURCE / "README.md").read_text(), re.M | re.S)
        self.assertIn(quoted, (SOURCE / "examples/library/exchange.cpp").read_text())
