"""curve-audit. Budgets are in work, so no result depends on time."""

import json
import math
import random

from support.audits import check_report
from support.pari import define, gp, number
from support.tools import BAD_INPUT, DATA, NO, OK, ToolTest, needs


def stated(p, a, b, order, cofactor, **more):
    return {"field": {"p": p}, "params": {"a": a, "b": b}, "order": order, "cofactor": cofactor} | more


def lines_of(curves):
    return "".join(json.dumps(curve) + "\n" for curve in curves).encode()


class CurveAudit(ToolTest):
    def audit(self, *flags, work=0, stdin=b""):
        done = self.call("curve-audit", "--json", "--work", work, *flags, stdin=stdin)
        reports = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual(done.returncode, OK if all(report["passes"] for report in reports) else NO, done.stderr)
        return reports

    def named(self, name, *flags, work=0):
        return self.audit("--name", name, *flags, work=work)[0]

    def test_weak_and_invalid_curves(self):
        reports = self.audit(DATA / "weak.json", work=1)
        for report, known in zip(reports, json.loads((DATA / "weak.audit.json").read_text()), strict=True):
            check_report(self, report, known)
        self.assertEqual([report["name"] for report in reports if report["passes"]], ["weak-twist-small-disc"])
        table = self.call("curve-audit", "--work", 1, DATA / "weak.json")
        self.assertIn(b"The order is 2 * 13 * 93601 * 105227 * 467147 * 6138667.", table.stdout)
        self.assertEqual(table.stderr, "curve-audit: 12 of 13 curves do not pass\n")

    def test_fresh_curves_fail_the_discriminant_rule(self):
        curves = self.ok("curvegen", "--form", "edwards", "--twist-secure", "--seed", "00")
        [report] = self.audit(stdin=curves)
        failed = [rule for rule, verdict in report["safecurves"].items() if verdict not in ("pass", "presumed")]
        self.assertEqual((report["passes"], failed, report["seed"]), (True, ["disc"], "pass"))
        self.assertEqual(number(report["cm_discriminant"]), -json.loads(curves)["curvegen"]["d"])
        self.assertEqual(report["brainpool"]["class_number"], "fail")
        done = self.call("curve-audit", "--policy", "safecurves", "--time-limit", "0.0", stdin=curves)
        self.assertRegex(done.stdout.decode(), r"\nsafecurves: fail\n(.*\n){2}  fail +disc .* D = -\d+\n")
        self.assertTrue(done.returncode == NO and done.stderr.endswith("does not pass safecurves.disc\n"))
        self.assertEqual(self.audit(stdin=curves.replace(b'"seed":"00"', b'"seed":"01"'))[0]["seed"], "fail")

    def test_a_derivation_is_checked_as_far_as_is_quick(self):
        curve = self.ok("curvegen", "--bits", 300, "--seed", "00")
        self.assertEqual([self.audit(work=work, stdin=curve)[0]["seed"] for work in (0, 1)], ["presumed", "pass"])
        forged = curve.replace(b'"hint":"0,', b'"hint":"9,')
        self.assertEqual([self.audit(work=work, stdin=forged)[0]["seed"] for work in (0, 1)], ["fail", "fail"])
        [report] = self.audit(stdin=self.ok("curvegen", "--discriminant", 100003, "--seed", "01"))
        self.assertEqual((report["seed"], report["safecurves"]["disc"]), ("unknown", "fail"))

    def test_a_policy_spends_work_only_on_its_own_rules(self):
        curve = self.ok("curvegen", "--discriminant", 100003, "--seed", "01", "--format", "pem")
        for policy, settled in ("safecurves", True), ("sec1", False):
            [report] = self.audit("--policy", policy, work=1, stdin=curve)
            self.assertEqual(report["cm_discriminant_exact"], settled)

    def test_standard_curves_meet_their_own_standards(self):
        listed = [json.loads(line)["names"] for line in self.ok("curve-audit", "--list", "--json").splitlines()]
        reports = self.audit(*(word for names in listed for word in ("--name", names[-1].upper())))
        by_name = {report["name"]: report for report in reports}
        self.assertEqual(
            [(report["valid"], report["standard"]) for report in reports], [(True, names[0]) for names in listed]
        )
        for name, report in by_name.items():
            self.assertEqual(
                report["brainpool"]["origin"], "presumed" if name.startswith("brainpool") else "fail", name
            )
            self.assertEqual(report.get("seed", "pass"), "pass", name)
            for policy in "x962", "fips186", "sec1":
                self.assertTrue(not name.startswith("P-") or report["policies"][policy] in ("pass", "presumed"), name)
        for name in "Curve25519", "Ed25519", "Curve448", "Ed448", "E-521", "Curve1174", "Curve41417":
            self.assertEqual(by_name[name]["policies"]["safecurves"], "presumed", name)
        self.assertIn("steps 1941 and 1942", by_name["brainpoolP256t1"]["evidence"]["brainpool.origin"]["found"])
        for name, rule in (
            ("secp112r1", "x962.size"),
            ("secp128r1", "fips186.size"),
            ("Ed25519", "sec1.size"),
            ("bn254", "x962.transfer"),
            ("bn254", "fips186.transfer"),
            ("bn254", "sec1.transfer"),
            ("BLS12-381", "fips186.cofactor"),
            ("BLS12-381", "sec1.cofactor"),
            ("Ed25519", "bada55.cofactor"),
            ("P-256", "bada55.twist"),
            ("P-224", "brainpool.prime"),
            ("P-256", "brainpool.b"),
            ("secp256k1", "brainpool.a"),
            ("Ed25519", "brainpool.below_p"),
        ):
            policy, key = rule.split(".")
            self.assertEqual(by_name[name][policy][key], "fail", (name, rule))
        self.assertEqual(by_name["P-384"]["policies"]["bada55"], "presumed")
        self.assertEqual(by_name["brainpoolP160r1"]["brainpool"]["class_number"], "unknown")
        self.assertTrue(self.named("brainpoolP160r1", "--policy", "brainpool", work=3)["passes"])

    @needs("openssl")
    def test_the_table_agrees_with_openssl(self):
        names = [line.split()[0] for line in self.ok("curve-audit", "--list").decode().splitlines()]
        names = [name for name in names if name.startswith(("P-", "sec", "prime", "brainpool", "SM2"))]
        for flags in [], ["-param_enc", "explicit", "-conv_form", "compressed"]:
            pem = b"".join(self.ok("openssl", "ecparam", "-name", name, *flags) for name in names)
            self.assertEqual([report["standard"] for report in self.audit(stdin=pem)], names)
        der = self.ok("openssl", "ecparam", "-name", "P-256", "-param_enc", "explicit", "-outform", "der")
        [report] = self.audit(stdin=der.replace(bytes.fromhex("c49d3608"), bytes.fromhex("c49d3609")))
        self.assertEqual((report["seed"], report["x962"]["seed"]), ("fail", "fail"))
        without_cofactor = der[:2] + bytes([der[2] - 3]) + der[3:-3]
        self.assertEqual(self.audit(stdin=without_cofactor)[0]["standard"], "P-256")

    @needs("gp")
    def test_random_curves_agree_with_pari(self):
        rng, script = random.Random(1), ""
        for bits in [*range(3, 20), *range(20, 70, 2)] * 2:
            script += f"p=nextprime({rng.getrandbits(bits) + 5});a={rng.getrandbits(bits)};b={rng.getrandbits(bits)};"
            script += "while(!#(E=ellinit([a,b],p))||ellcard(E)==1,b++);N=ellcard(E);F=factor(N)[,1];n=F[random(#F)+1];"
            script += "t=p+1-N;k=if(n==p,0,znorder(Mod(p,n)));D=coredisc(t^2-4*p);"
            script += "print([p,a,b,n,N/n,lift(E.j),k,D,#polrootsmod(x^3+a*x+b,p)])\n"
        rows = [json.loads(line) for line in gp(script)]
        for row, report in zip(rows, self.audit(work=9, stdin=lines_of(stated(*row[:5]) for row in rows)), strict=True):
            self.assertTrue(report["valid"], row)
            got = [number(report[key] or "0") for key in ("j_invariant", "embedding_degree", "cm_discriminant")]
            self.assertEqual(got, row[5:8], row)
            self.assertEqual(report["safecurves"]["complete"] == "pass", row[8] == 1 and row[3] * row[4] % 4 == 0, row)
            self.assertEqual(report["policies"]["validity"], "pass", row)
        wrong = self.audit(stdin=lines_of(stated(*row[:4], row[4] + 1) for row in rows))
        self.assertEqual({report.get("error") for report in wrong}, {"wrong-cofactor"})

    @needs("gp")
    def test_certificates(self):
        curve = self.ok("curvegen", "--seed", "02")
        first, second = gp(define(json.loads(curve)) + "print(primecert(p));print(primecert(n))")
        self.assertEqual(
            self.audit(stdin=curve)[0]["validity"], {"field": "presumed", "order": "presumed", "count": "pass"}
        )
        self.write("both", f"{first}\r\n{second}".encode())
        self.assertEqual(self.audit("--certificate", "both", stdin=curve)[0]["policies"]["validity"], "pass")
        steps = json.loads(first)
        n, t, s, a, point = steps[1]
        for message, step in (
            ("does not divide", [n, t + 1, s, a, point]),
            ("not between", [n, t, n + 1 - t, a, point]),
            ("not neutral", [n, t, s, a + 1, point]),
            ("singular", [n, t, s, 0, [1, 1]]),
            ("is neutral", [n, t, s, 1, [0, 0]]),
        ):
            self.write("bad", json.dumps([step, *steps[2:]]).encode())
            self.assertIn("bad:1: step 1", self.fails(NO, message, "curve-audit", "--certificate", "bad", stdin=curve))
        for broken in steps[:-1], steps[:1] + steps[2:]:
            self.write("bad", json.dumps(broken).encode())
            self.fails(NO, "neither the next", "curve-audit", "--certificate", "bad", stdin=curve)
        self.fails(
            BAD_INPUT, "not an ECPP", "curve-audit", "--certificate", self.write("bad", b"[7, [2]]"), stdin=curve
        )

    def test_pocklington_proofs_hold(self):
        reports = self.audit("--name", "P-224", "--name", "secp128r1", "--name", "brainpoolP160r1", work=2)
        self.assertEqual(reports[0]["validity"]["field"], "pass")
        proofs = {number(proof["n"]): proof["witnesses"] for report in reports for proof in report["pocklington"]}
        self.assertIn(2**224 - 2**96 + 1, proofs)
        self.assertTrue(any(number(each["prime"]) in proofs for witnesses in proofs.values() for each in witnesses))
        for n, witnesses in proofs.items():
            rest = n - 1
            for q, base in ((number(each["prime"]), each["base"]) for each in witnesses):
                self.assertTrue(q in proofs or (q < 2**64 and pow(3, q, q) == 3 % q))
                self.assertEqual((pow(base, n - 1, n), math.gcd(pow(base, (n - 1) // q, n) - 1, n)), (1, 1))
                while rest % q == 0:
                    rest //= q
            self.assertGreater(((n - 1) // rest) ** 2, n)

    def test_factors_are_saved_and_checked(self):
        self.assertEqual(self.named("brainpoolP384t1")["safecurves"]["twist"], "unknown")
        self.assertNotIn("twist_rho_bits", self.named("P-224"))
        self.write("found", (DATA / "P-224.factors").read_bytes() + b"\r\n0\n1 # not a factor\n0xFFFF1\n")
        report = self.named("P-224", "--factors", "found", "--save-factors", "found")
        self.assertEqual(
            (report["safecurves"]["twist"], report["twist_rho_bits"], report["joint_rho_bits"]), ("fail", 58.4, 58.4)
        )
        self.assertEqual(self.named("P-224", "--factors", "found"), report)
        self.assertIn(b"\n1048561\n", self.read("found"))
        self.fails(
            BAD_INPUT, "bad:2: the line is not an integer", "curve-audit", "--factors", self.write("bad", b"3\n5,7")
        )

    def test_json_as_people_write_it(self):
        curve = json.loads(self.ok("curvegen", "--bits", 1100, "--seed", "03", "--hint", "0,88335"))
        del curve["curvegen"], curve["cofactor"]
        curve |= {"name": "a\x1b[2Jb", "desc": 'caf\xe9 [1] // "', "order": number(curve["order"])}
        curve["params"]["a"] = number(curve["params"]["a"]) - number(curve["field"]["p"])
        text = "# mine\n" + json.dumps({"curves": [curve]}, indent="\t", ensure_ascii=False) + " // the end"
        for saved in text.encode("latin-1"), text.replace("\n", "\r\n").encode("utf-16"), text.encode("utf-8-sig"):
            [report] = self.audit(stdin=saved)
            self.assertEqual((report["passes"], report["reduced"], report["name"]), (True, True, curve["name"]))
        self.assertIn(b"a\\x1b[2Jb: Weierstrass", self.ok("curve-audit", "--work", 0, stdin=text.encode()))

    @needs("gp")
    def test_a_fresh_curve_may_miss_the_rule_on_transfers(self):
        """About one in a hundred does, so an example that must succeed takes a seed."""
        text = self.ok("curvegen", "--seed", "2f")
        curve = json.loads(text)
        p, n = number(curve["field"]["p"]), number(curve["order"])
        [index] = gp(f"print(vecmax([i | i <- [1..10^5], ({n} - 1) % i == 0 && Mod({p}, {n})^(({n} - 1) / i) == 1]))")
        self.assertGreater(int(index), 100)
        self.fails(NO, "does not pass safecurves.transfer", "curve-audit", "--work", 0, "-o", "report", stdin=text)

    def test_one_bad_curve_does_not_hide_the_others(self):
        good = json.loads(self.ok("curvegen", "--seed", "00"))
        done = self.call(
            "curve-audit", "--json", "--work", 0, stdin=lines_of([good | {"field": {"type": "Binary"}}, good])
        )
        self.assertEqual((done.returncode, json.loads(done.stdout)["name"]), (BAD_INPUT, good["name"]))
        self.assertIn("input:1: only curves over prime fields", done.stderr)

    def test_composite_fields_end(self):
        """A square has no Jacobi symbol of -1, and a search for a root modulo a composite can loop."""
        for p in 65537**2, 697, 2**64, 3 * 5 * 7 * 11 * 13 * 2**200 + 1:
            size = (p.bit_length() + 8) // 8
            width = (p.bit_length() + 7) // 8
            field = bytes.fromhex("06072a8648ce3d0101") + bytes([2, size]) + p.to_bytes(size, "big")
            body = bytes([2, 1, 1, 0x30, len(field)]) + field + bytes.fromhex("3006040100040101")
            body += bytes([4, width + 1, 3]) + (8).to_bytes(width, "big") + bytes.fromhex("020107020101")
            self.assertEqual(self.audit(stdin=bytes([0x30, len(body)]) + body)[0]["error"], "field-not-prime")

    def test_malformed_input_gets_one_line(self):
        self.write("out", b"old")
        for message, text in (
            ("no curve", b""),
            ("nested more than 32", b"[" * 10**6),
            ("more than 1000000 values", b"[" + b"{}," * 10**6),
            ("more than 100 curves", b"{}" * 1000),
            ("too large", b" " * (2**24 + 1)),
            ("input:3: malformed JSON", b'{\n\n"a" 1}'),
            ("cut short", b'{"a": "}'),
            ("list of curves is empty", b"[]"),
            ("not a list of curves", b'{"curves": [1]}'),
            ('"field" is missing', b"{}"),
            ("more than 10000 digits", b'{"field": {"p": ' + b"9" * 10**6 + b"}}"),
            ("not an integer", lines_of([stated(1e30, 1, 1, 1, 1)])),
            ("at most 2048 bits", lines_of([stated(2**2049 + 1, 1, 1, 7, 1)])),
            ("must be above 3", lines_of([stated(-7, 1, 1, 7, 1)])),
            ("too small to imply", lines_of([stated(101, 1, 1, 7, None)])),
            ("is cut short", b"\x30\x84\xff\xff\xff\xff"),
            ("bad length", b"\x30\x80" + b"\x30\x80" * 10**5),
            ("1.2.3' is no standard", b"\x06\x02\x2a\x03"),
            ("no END line", b"-----BEGIN EC PARAMETERS-----\nBggq\n"),
            ("not valid base64", b"-----BEGIN EC PARAMETERS-----\n!\n-----END EC PARAMETERS-----"),
        ):
            self.fails(BAD_INPUT, message, "curve-audit", "-o", "out", stdin=text)
        for message, *flags in (
            ("unknown policy", "--policy", "nist"),
            ("seconds", "--time-limit", "nan"),
            ("--list", "--name", "P"),
        ):
            self.fails(BAD_INPUT, message, "curve-audit", "-o", "out", *flags)
        self.assertEqual(self.read("out"), b"old")
