"""The public test files in the folder that LANEWISE_VECTORS names."""

import hashlib
import json
import os
import re
import unittest
import zlib
from pathlib import Path

from support.audits import check_report
from support.tools import BAD_INPUT, BUILD, NO, OK, SANITIZED, ToolTest

VECTORS = Path(os.environ.get("LANEWISE_VECTORS", "")).resolve()

STATUSES = {
    "success": OK,
    "no match": NO,
    "HMAC failure": NO,
    "header failure": BAD_INPUT,
    "armor failure": BAD_INPUT,
    "payload failure": NO,
}

# The kit counts a missing nonce as part of the header. An empty last chunk is authentic, but malformed.
EXCEPTIONS = {"stream_no_nonce": NO, "stream_short_nonce": NO, "stream_last_chunk_empty": BAD_INPUT}


@unittest.skipUnless(os.environ.get("LANEWISE_VECTORS"), "LANEWISE_VECTORS is not set")
class Vectors(ToolTest):
    def test_library(self):
        self.env["LANEWISE_VECTORS"] = str(VECTORS)
        done = self.call(BUILD / "test/lanewise-tests", "[vectors]")
        self.assertEqual(done.returncode, 0, done.stdout.decode() + done.stderr)
        self.assertIn(b"All tests passed", done.stdout)

    def check_file(self, path):
        head, _, body = path.read_bytes().partition(b"\n\n")
        pairs = [line.split(": ", 1) for line in head.decode().splitlines()]
        fields = dict(pairs)
        flags = ["--passphrase-fd", 0, self.write("file", zlib.decompress(body) if "compressed" in fields else body)]
        for i, identity in enumerate(value for key, value in pairs if key == "identity"):
            flags += ["-i", self.write(f"key{i}", identity.encode())]
        passphrase = next((value for key, value in pairs if key == "passphrase"), "")
        done = self.call("mcbits-decrypt", *flags, stdin=passphrase.encode())
        self.assertEqual(done.returncode, EXCEPTIONS.get(path.name, STATUSES[fields["expect"]]), done.stderr)
        if fields["expect"] in ("success", "payload failure"):
            self.assertEqual(hashlib.sha256(done.stdout).hexdigest(), fields["payload"])
        elif fields["expect"] != "armor failure":
            self.assertEqual(done.stdout, b"")

    def test_conformance_files(self):
        paths = [*VECTORS.glob("age/testkit/*"), *VECTORS.glob("age/stanzas/*")]
        self.assertGreater(len(paths), 185)
        for path in paths:
            with self.subTest(path.name):
                self.check_file(path)

    def test_refused_recipients(self):
        for name, message in (
            ("pq_low_order", "low order"),
            ("pq_mlkem_coefficient", "coefficient"),
            ("bikel1_low_order", "low order"),
            ("bikel1_mlkem_coefficient", "coefficient"),
            ("bikel1_no_mlkem_key", "has 2758"),
            ("bikel1_padding_bits", "spare bits"),
            ("bikel5_fingerprint", "does not match"),
        ):
            self.fails(BAD_INPUT, message, "mcbits-encrypt", "-R", VECTORS / f"age/refused/{name}.pub")

    def test_audits(self):
        done = self.call("curve-audit", "--json", "--work", 1, VECTORS / "curves/standard.json")
        reports = [json.loads(line) for line in done.stdout.splitlines()]
        for report, known in zip(
            reports, json.loads((VECTORS / "curves/standard.audit.json").read_text()), strict=True
        ):
            check_report(self, report, known)
        self.assertEqual([report["seed"] for report in reports if "seed" in report], ["pass"] * 8)
        errors = {
            known["name"]: known.get("error") for known in json.loads((VECTORS / "curves/weak.audit.json").read_text())
        }
        for path in VECTORS.glob("curves/pem/*"):
            report = json.loads(self.call("curve-audit", "--json", "--work", 0, path).stdout)
            self.assertEqual(report.get("error"), errors.get(path.stem.removeprefix("weak-")), path)

    def test_sieve_output(self):
        folder = VECTORS / "nfs"
        for job in json.loads((folder / "jobs.json").read_text())["jobs"]:
            truth = (folder / job["truth"]).read_bytes().splitlines()
            command = "nfs-cofactor", "--poly", (folder / job["poly"]).with_suffix(".job"), folder / job["input"]
            self.assertEqual(sorted(self.ok(*command, "--yield", 1).splitlines()), truth, job["name"])
            found = self.ok(*command).splitlines()
            self.assertLessEqual(set(found), set(truth))
            self.assertGreaterEqual(len(found), 0.99 * len(truth), job["name"])

    def test_files_of_openssl_enc(self):
        for case in json.loads((VECTORS / "aes/openssl.json").read_text())["openssl_enc"]:
            given = case["password"].encode() + b"\n" + bytes.fromhex(case["file"])
            opened = self.ok("ct-aes", "ctr", "-d", "--passphrase-fd", 0, "--bits", case["bits"], stdin=given)
            self.assertEqual(opened.hex(), case["plaintext"])

    def test_logarithms(self):
        """Those that take seconds at most."""
        quick = r"(prime|genus2)/(?!.*-(48|5\d|6\d|72)\.)|edge/(?!.*-(48|56)\.)|binary/.*-m([245]\d|109|131)"
        if SANITIZED:
            quick = r"(prime|genus2)/.*-3\d|edge/(?!interval)|binary/.*-m(23|41)"
        answers = json.loads((VECTORS / "ecdlp/answers.json").read_text())
        names = [name for name in answers if re.match(quick, name)]
        self.assertGreater(len(names), 20)
        for name in names:
            done = self.call("ecdlp-rho", "solve", VECTORS / "ecdlp" / name)
            status = {"solved": OK, "no_solution": NO, "invalid": BAD_INPUT}[answers[name]["status"]]
            self.assertEqual(
                (done.returncode, done.stdout.decode().strip()), (status, answers[name].get("log", "")), name
            )

    def test_integers(self):
        output = self.ok("nfs-cofactor", "--factor", stdin=(VECTORS / "nfs/integers.txt").read_bytes())
        self.assertEqual(output, (VECTORS / "nfs/integers.factored").read_bytes())

    def test_blocks_of_the_main_chain(self):
        blocks = json.loads((VECTORS / "fsb/zcash-headers.json").read_text())
        output = self.ok("wagner", "equihash-verify", stdin="\n".join(block["header"] for block in blocks).encode())
        self.assertEqual(output.decode().splitlines(), [block["hash"] + " valid" for block in blocks])
