"""What Yosys makes of the design."""

import json

from support.tools import SOURCE, ToolTest, needs


def luts(cells):
    weights = {"RAM32M": 4, "RAM64M": 4, "RAM128X1S": 2, "RAM256X1S": 4}
    return sum(n * weights.get(name, 1) for name, n in cells.items() if name.startswith(("LUT", "INV", "SRL", "RAM")))


@needs("yosys")
class Synthesis(ToolTest):
    def count(self, bits, unroll, *flags):
        return json.loads(self.ok(SOURCE / "hdl/count-cells", bits, unroll, *flags))["cells"]

    def test_a_device_has_block_ram_and_no_latch(self):
        """2048 rows of 128 bits need 8 block RAMs, and each queue of 512 walks 2.5."""
        cells = self.count(32, 1, "--module", "rho_device", "--table-bits", 10)
        self.assertEqual([name for name in cells if name.startswith(("LD", "$", "DSP"))], [])
        self.assertEqual(cells["RAMB36E1"] + cells.get("RAMB18E1", 0) / 2, 13)

    def test_two_ports_need_no_second_ram(self):
        self.write("table.v", (SOURCE / "hdl/rho_table.v").read_bytes())
        sizes = "-set WIDTH 36 -set LOG_R 10 -set T 2 -set READERS 4"
        script = (
            f"read_verilog table.v; chparam {sizes} rho_table; synth_xilinx -noiopad; select -assert-count 2 t:RAMB*"
        )
        self.ok("yosys", "-q", "-p", script)

    def test_the_budget_of_a_core(self):
        """The recorded counts must be those of today's Verilog, give or take another version of Yosys."""
        lines = map(json.loads, (SOURCE / "hdl/cells-131.jsonl").read_text().splitlines())
        recorded = {line["unroll"]: luts(line["cells"]) for line in lines}
        self.assertAlmostEqual(luts(self.count(131, 3)) / recorded[3], 1, delta=0.04)
        self.assertLess((recorded[15] - recorded[1]) / 14, 2500)
