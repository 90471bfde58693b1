"""lanewise-bench. No test depends on how long anything takes."""

import json
from xml.etree import ElementTree

from support.tools import BAD_INPUT, NO, SOURCE, ToolTest


def results(*ticks):
    lines = ({"case": f"a/{i}", "impl": "lanewise", "unit": "op", "ticks": t} for i, t in enumerate(ticks))
    return "".join(json.dumps(line) + "\r\n" for line in lines).encode()


class Bench(ToolTest):
    def test_cases_run_beside_their_peers(self):
        filters = "mceliece348864f/", "mlkem", "chacha", "shake", "mcbits-12-4096-41/", "cfs-12-6/"
        filters += "bikel1/", "qcbits-80/", "curvegen-128/"
        names = self.ok("lanewise-bench", "--list", *filters).decode().split()
        self.assertEqual(len(names), 30)
        self.ok("lanewise-bench", "--json", "--time", 1, "--backend", "portable", "-o", "run", *filters)
        lines = [json.loads(line) for line in self.read("run").splitlines()]
        ours = [line for line in lines if line["impl"] == "lanewise"]
        self.assertEqual([(line["case"], line["backend"]) for line in ours], [(name, "portable") for name in names])
        sealers = {line["impl"]: line["unit"] for line in lines if line["case"] == "chacha20-poly1305/seal"}
        self.assertEqual(sealers, {"lanewise": "byte", "libsodium": "byte", "openssl": "byte"})
        for line in lines:
            self.assertTrue(0 < line["ticks_q1"] <= line["ticks"] <= line["ticks_q3"] and line["ns"] > 0, line)
            self.assertGreater(line["ticks_mean"], line["ticks"] / 2)
        self.assertEqual(self.ok("lanewise-bench", "--compare", "run", "run").count(b" 1.00x\n"), len(lines))

    def test_symmetric_cases_run(self):
        output = self.ok(
            "lanewise-bench",
            "--json",
            "--time",
            1,
            "auth256/",
            "fsb",
            "equihash-96",
            "aes128-ctr/table",
            "256-gcm/bitsliced",
        )
        ran = {(line["case"], line["impl"]) for line in map(json.loads, output.splitlines())}
        self.assertLessEqual({("auth256/file", "libsodium"), ("aes128-ctr/table-imix", "openssl")}, ran)
        self.assertLessEqual({("aes256-gcm/bitsliced", "lanewise"), ("fsb512/hash", "lanewise")}, ran)

    def test_each_design_runs_beside_the_winner(self):
        lines = map(
            json.loads, self.ok("lanewise-bench", "--json", "--time", 1, "25519/", "sha512/", "ot/").splitlines()
        )
        ran = {(line["case"], line["impl"]): line["backend"] for line in lines}
        self.assertEqual(len({case for case, _ in ran}), 12)
        designs = ["portable"] + ["sandy2x", "cell"] * (ran["ot/128-of-2", "lanewise"] != "portable")
        for case in "x25519/keygen", "x25519/shared", "ed25519/verify":
            self.assertLessEqual({(case, f"lanewise/{design}") for design in designs} | {(case, "libsodium")}, set(ran))

    def test_pairings_run_in_each_representation(self):
        lines = map(json.loads, self.ok("lanewise-bench", "--json", "--time", 1, "bn256/").splitlines())
        ran = {(line["case"], line["impl"]): line["backend"] for line in lines}
        self.assertEqual(len({case for case, _ in ran}), 10)
        designs = ["portable"] + ["montgomery", "doubles"] * (ran["bn256/pairing", "lanewise"] != "portable")
        for case in "bn256/pairing", "bn256/pairing-batch":
            self.assertLessEqual({(case, f"lanewise/{design}") for design in designs}, set(ran))

    def test_quadratic_systems_run(self):
        lines = self.ok("lanewise-bench", "--json", "--time", 1, "mq-gf16/xl", "mq-gf31/product", "fes-").splitlines()
        self.assertEqual([json.loads(line)["ticks"] > 0 for line in lines], [True] * 3)

    def test_walks_run(self):
        lines = self.ok("lanewise-bench", "--json", "--time", 1, "rho-").splitlines()
        self.assertEqual([json.loads(line)["ticks"] > 0 for line in lines], [True] * 10)

    def test_compare(self):
        old, new = self.write("old", b"\xef\xbb\xbf" + results(100, 50, 7)), self.write("new", results(25, 100))
        lines = self.ok("lanewise-bench", "--compare", old, new, "--json").splitlines()
        self.assertEqual([json.loads(line)["speedup"] for line in lines], [4, 0.5])
        for text, message in (
            (results(1, 0), 'bad:2: "ticks"'),
            (b"[" * 9999, "bad:1: not a line"),
            (b"", "bad: no results"),
            (results(1).replace(b"a/", b"b/"), "in common"),
        ):
            self.fails(BAD_INPUT, message, "lanewise-bench", "--compare", old, self.write("bad", text))
        self.fails(BAD_INPUT, "two files", "lanewise-bench", "--compare", old)
        self.fails(BAD_INPUT, "no case matches 'rsa'", "lanewise-bench", "shake", "rsa")

    def test_chart(self):
        def run(name, backend, **ticks):
            rows = ({"case": "a<b", "impl": impl, "backend": backend, "ticks": t} for impl, t in ticks.items())
            return self.write(name, "\n".join(map(json.dumps, rows)).encode())

        draw = SOURCE / "scripts/draw-chart"
        runs = run("1", "avx2", lanewise=10, slow=90, quick=30), run("2", "portable", lanewise=80, quick=40)
        labels = [node.text for node in ElementTree.fromstring(self.ok(draw, *runs))]
        self.assertEqual([label for label in labels if label][-3:], ["a<b against quick", "3.0x", "0.5x"])
        real = self.write("real", self.ok("lanewise-bench", "--json", "--time", 1, "chacha20-poly1305/seal"))
        self.assertIn(b"chacha20-poly1305/seal against ", self.ok(draw, real))
        self.fails(NO, "no case has a peer", draw, run("3", "avx2", lanewise=1))
        self.fails(NO, "not that of lanewise-bench", draw, self.write("4", b"[1]"))
