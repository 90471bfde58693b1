"""The units and the core against ecdlp/fpga-core.json in the folder that LANEWISE_VECTORS names."""

import json
import os
import unittest
from pathlib import Path

from support.rtl import DISTINGUISHED, SPENT, BenchTest, Packet, Rule, start
from support.tools import needs

FOLDER = Path(os.environ.get("LANEWISE_VECTORS", "")).resolve() / "ecdlp"


def load(name):
    return json.loads((FOLDER / name).read_text())


def numbers(row):
    return tuple(int(n, 16) for n in row[:4])


@needs("iverilog")
@unittest.skipUnless(os.environ.get("LANEWISE_VECTORS"), "LANEWISE_VECTORS is not set")
class Vectors(BenchTest):
    def test_units(self):
        fields = {field["k"]: field for field in load("fpga-core.json")["arithmetic"]}
        for k, unrollings in (32, (1, 4, 5)), (64, (1, 16, 7)), (112, (1, 14, 9)), (131, (1, 131, 15)):
            cases = [{key: int(value, 16) for key, value in case.items()} for case in fields[k]["cases"]]
            pairs = [(case["x"], case["y"]) for case in cases]
            expected = [(c["sum"], c["difference"], c["mont_product"], c["mont_inverse"]) for c in cases]
            for unroll in unrollings:
                with self.subTest(k=k, unroll=unroll):
                    self.assertEqual(self.units(k, unroll, int(fields[k]["p"], 16), pairs), expected)

    def test_traces(self):
        """Every row of a trace starts a walk of one pass, or of all that are left if it is near the end."""
        for case, unroll in zip(load("fpga-core.json")["walks"], (4, 15), strict=True):
            curve = load(case["instance"])["curve"]
            tables = [[numbers(row) for row in case[name]] for name in ("t_walk", "t_red")]
            k, p, order = case["k"], int(curve["field"]["p"], 0), int(curve["order"], 0)
            walks, expected = [], []
            for trace in case["traces"]:
                for at, row in enumerate(trace[:-1]):
                    passes = len(trace) - 1 - at if at == (0 if k == 32 else len(trace) - 5) else 1
                    walks.append(start(numbers(row), passes, row[4]))
                    expected.append(Packet(SPENT, 0, trace[at + passes][4], numbers(trace[at + passes])))
            packets = Rule(k, p, order, tables, 3, 29).setup() + walks
            size = len(packets[0].words(k))
            replies = self.replies(k, packets, U=unroll, D=29, CYCLES=30000, REPLY_WORDS=size * len(walks))
            self.assertCountEqual([reply._replace(kind=reply.kind & ~DISTINGUISHED) for reply in replies], expected)
