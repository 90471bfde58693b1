"""What Yosys makes of the design."""

import json

from support.tools import SOURCE, ToolTest, needs


@needs("yosys")
class Synthesis(ToolTest):
    def count(self, bits, unroll, *flags):
        return json.loads(self.ok(SOURCE / "hdl/count-cells", bits, unroll, *flags))["cells"]

    def test_a_device_has_block_ram_and_no_latch(self):
        """2048 rows of 128 bits need 8 block RAMs, and each queue of 512 walks 2.5."""
        cells = self.count(32, 1, "--module", "rho_device", "--table-bits", 10)
        self.assertEqual([name for name in cells if name.startswith(("LD", "$", "DSP"))], [])
        self.assertEqual(cells["RAMB36E1"] + cells.get("RAMB18E1", 0) / 2, 13)

    def test_the_luts_of_a_step_of_unrolling(self):
        """That is three stages of multipliers, and two of the inverter."""

        def growth(module):
            counts = (self.count(131, unroll, "--module", module) for unroll in (2, 3))
            small, large = (sum(n for name, n in c.items() if name.startswith(("LUT", "INV", "SRL"))) for c in counts)
            return large - small

        self.assertIn(3 * growth("rho_multiplier") + growth("rho_inverter"), range(1500, 2500))
