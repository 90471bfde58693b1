"""ecdlp-fpga plan, against the figures of Miele's chapter 5 and the equations there."""

import json
import math

from support.tools import BAD_INPUT, DATA, NO, SOURCE, ToolTest

PLAN = "ecdlp-fpga", "plan"


def cells(bits=131, unroll=15, module="rho_core", **counts):
    line = {"format": "lanewise-fpga-cells/1", "module": module, "bits": bits, "unroll": unroll, "cells": counts}
    return json.dumps(line).encode() + b"\n"


class Plan(ToolTest):
    def plan(self, *flags, **options):
        return json.loads(self.ok(*PLAN, "--json", *flags, **options))

    def assert_has(self, found, **expected):
        for key, value in expected.items():
            self.assertAlmostEqual(found[key] / value, 1, delta=0.003, msg=key)

    def test_the_chapters_point(self):
        plan = self.plan("--unroll", 15)
        self.assert_has(plan["best"], cycles_per_step=10, walks_per_core=78, cores=11, tables=2, block_rams=1024 + 88)
        self.assert_has(plan["forecast"], steps_per_second=211.2e6, turn_steps=1.074e9 / 50, turn_seconds=87.2)
        self.assert_has(plan["forecast"], bits_per_second=5260, devices=5239, hardware_cost=91.2e6, energy_cost=259e3)
        self.assert_has(plan["forecast"], point_bytes=1.94 * 2**40)

    def test_a_better_unrolling(self):
        self.assert_has(self.plan()["best"], unroll=12, cores=14, steps_per_cycle=14 / 12, block_rams=1136)
        self.assertRegex(self.ok(*PLAN).decode(), r"\n\* +12 +12 +63 +20292 +14 +2 +1136 +1.167 +area\n")

    def test_the_optimiser_against_trying_everything(self):
        for k, slices, rams, r in (131, 287076, 700, 2**14), (112, 37440, 516, 2**13), (160, 90000, 4000, 2**9):
            rates = []
            for u in range(1, k + 1):
                cycles, width = math.ceil(k / u) + 1, math.ceil(4 * k / 72)
                for cores in range(1, slices // (3000 + (u - 1) * 1500) + 1):
                    rows = math.ceil(cores / cycles) * 2 * r // 512 + cores * math.ceil((3 + 5 * u) / 512)
                    rates += [cores / cycles] * (rows * width <= rams)
            flags = "--bits", k, "--slices", slices, "--block-rams", rams, "--table", r
            best = self.plan(*flags, "--core-slices", 3000, "--step-slices", 1500)["best"]
            self.assertEqual(best["steps_per_cycle"], max(rates))

    def test_the_chapters_tables(self):
        tables = self.plan("--chapter")
        self.assertEqual([row["devices"] for row in tables["machines"]], [53971, 16440, 5239, 131, 1500])
        self.assertEqual([int(row["cost"] / 1e6) for row in tables["machines"][:4]], [453, 207, 91, 65])
        self.assertIsNone(tables["machines"][4]["cost"])
        for row, years in zip(tables["comparisons"], (504, 307, 105, 1.14e11, 1.07e11, 2.9e10), strict=True):
            self.assertAlmostEqual(row["years"] / years, 1, delta=0.005)
        self.assertEqual([round(tables["comparisons"][i]["gain"], 2) for i in (1, 2, 5)], [1.64, 4.8, 3.93])
        self.assertIn(b"5239    $91.2 M    $91 M\n", self.ok(*PLAN, "--chapter"))

    def test_inputs_are_labelled_and_used(self):
        flags = "--mhz", 100, "--watts", 50, "--price", 1000, "--kwh-price", 0.5, "--days", 10, "--order", 2**100
        plan = self.plan(*flags, "--unroll", 15)
        self.assert_has(plan["inputs"], megahertz=100, watts=50, price=1000, kwh_price=0.5, days=10, order_bits=100)
        seconds = math.sqrt(math.pi / 4) * 2**50 / 110e6
        self.assert_has(plan["forecast"], hardware_cost=11000, energy_cost=seconds / 3600 * 0.05 * 0.5)
        self.assertRegex(self.ok(*PLAN, *flags).decode(), r"Inputs, not results.*\n.*100 MHz\n.*50 W\n.*\$1000 ")

    def test_counts_from_yosys(self):
        """Two ports double the cores of a table, and the two queues take 16 block RAMs."""
        best = self.plan("--cells", "-", "--packing", 1, stdin=cells(LUT6=30000, RAM64M=500, FDRE=40000))["best"]
        self.assert_has(best, slices_per_core=8000, cycles_per_step=9, cores=35, tables=2, block_rams=1040)
        best = self.plan("--cells", "-", "--packing", 0.5, stdin=cells(LUT6=100, FDRE=8000))["best"]
        self.assertEqual((best["slices_per_core"], best["cores"], best["limit"]), (2000, 36, "memory"))

    def test_frozen_samples(self):
        own = self.plan("--cells", DATA / "fpga/cells.jsonl", "--bits", 32)
        self.assertEqual(own, self.plan("--cells", DATA / "fpga/stat.json", "--bits", 32, "--unroll", 2))
        self.assertEqual((own["core"], own["best"]["cycles_per_step"]), ("lanewise", 16))

    def test_the_recorded_cores(self):
        recorded = SOURCE / "hdl/cells-131.jsonl"
        plan = self.plan("--cells", recorded)
        self.assertEqual((plan["best"]["steps_per_cycle"], plan["inputs"]["packing"]), (4, 0.75))
        self.assert_has(plan["best"], slices_per_core=67651)
        self.assert_has(plan["forecast"], bits_per_second=768e6 * 13 * 64 * (2**-30 + 1 / 21476148))
        self.assertEqual(len(self.plan("--cells", recorded, "--unroll", 15)["layouts"]), 1)

    def test_a_file_as_an_editor_saves_it(self):
        text = b"\xef\xbb\xbf# cores\r\n" + cells(LUT6=40000).replace(b"\n", b"\r\n\r\n") + cells(unroll=1, LUT6=9)[:-1]
        self.assertEqual([row["unroll"] for row in self.plan("--cells", "-", stdin=text)["layouts"]], [1, 15])

    def test_forecasts_that_cannot_hold(self):
        self.assertEqual(self.call(*PLAN).stderr, "")
        self.assertIn("trails that have not ended", self.call(*PLAN, "--distinguished-bits", 45).stderr)
        self.assertIn("more than a stream", self.call(*PLAN, "--distinguished-bits", 2).stderr)
        self.assertEqual(self.call(*PLAN, "-q", "--distinguished-bits", 2).stderr, "")
        own = "--cells", DATA / "fpga/cells.jsonl", "--table", 2**20, "--block-rams", 100000
        self.assertEqual(self.plan(*own)["forecast"]["turn_steps"], 2**32)
        self.fails(BAD_INPUT, "cannot hold both", *PLAN, *own, "--distinguished-bits", 13)

    def test_refusals(self):
        for message, text in (
            ("no counts", b""),
            (":2: the model has no cell 'DSP48E1'", cells(LUT6=1) + cells(DSP48E1=1)),
            ("out of range", cells(LUT6=-1)),
            ("no LUT", cells(FDRE=1)),
            ("not of rho_core", cells(module="rho_inverter", LUT6=1)),
            ("an unrolling of 0", cells(unroll=0, LUT6=1)),
            ("choose with --bits", cells(LUT6=1) + cells(bits=64, LUT6=1)),
            ("give --bits", (DATA / "fpga/stat.json").read_bytes()),
            ("neither", b"{}"),
            ("no core has 31 bits", cells(bits=31, LUT6=1)),
            ("not the cells of one rho_core", (DATA / "fpga/stat.json").read_bytes().replace(b"_core", b"_inverter")),
        ):
            self.fails(BAD_INPUT, message, *PLAN, "--cells", "-", stdin=text)
        for message, *flags in (
            ("at most the 131 bits", "--unroll", 132),
            ("--mhz takes a number", "--mhz", "fast"),
            ("--mhz takes a number", "--mhz", 0),
            ("--days takes a number", "--days", "nan"),
            ("a power of two", "--table", 100),
            ("--order takes", "--order", 2**131),
            ("excludes", "--chapter", "--mhz", 1),
        ):
            self.fails(BAD_INPUT, message, *PLAN, *flags)
        self.fails(NO, "needs 3121 slices, and 520 block RAMs", *PLAN, "--block-rams", 519)
