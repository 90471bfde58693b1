"""curvegen without a verb."""

import hashlib
import json
import math

from support.pari import define, gp, number, numbers_of
from support.tools import BAD_INPUT, DATA, NO, SANITIZED, ToolTest, needs

TABLE = 3, 7, 8, 11, 19, 35, 43, 51, 67, 91, 115, 123, 163, 187, 235, 243, 267, 403, 427

# Class numbers 1, 2, 4, 5, 7, 3 and 39. Some are 7 mod 8, and some not fundamental.
OTHERS = 27, 99, 203, 47, 5923, 23, 100003


def first_candidate(seed, options):
    """The derivation curvegen-cm-2 of docs/curves.md without --friendly, by PARI and without a sieve."""
    bits, d, most, twist_most = (options[key] for key in ("bits", "discriminant", "max_cofactor", "max_twist_cofactor"))
    twos = 2 if d == 8 else 8 if d % 8 == 7 else 1 if options["form"] == "Weierstrass" else 4
    fields = (bits, 2), (options["twist_secure"], 1), (0, 1), (twos, 1), (d, 4), (most, 2), (twist_most, 2), (0, 4)
    prefix = b"curvegen-cm-2" + b"".join(int(value).to_bytes(size, "big") for value, size in fields)
    x = [int.from_bytes(hashlib.sha512(prefix + bytes([j]) + seed).digest(), "big") for j in range(3)]
    d = 27 if d == 3 else d or (19, 43, 67, 91, 115, 163, 187, 235, 403, 427)[x[0] % 10]
    u, v = math.isqrt(2**bits + (x[1] << bits >> 512)), math.isqrt((2**bits + (x[2] << bits >> 512)) // d)
    u, v = u | 1 if twos == 1 else u & ~1, v | 1 if twos < 4 else v & ~3 | 2
    return f"""good=((N,H)->for(c=1,H,if(N%c==0&&ispseudoprime(N/c),return(1)));0);
        ok=(t->good(p+1-t,{most})&&({twist_most}==0||good(p+1+t,{twist_most})));
        for(i=0,2^24,u={u}+2*i;p=(u^2+{d * v * v})/4;if(p%4==3&&ispseudoprime(p)&&(ok(u)||ok(-u)),print("0,",i);break))
        """


class Curvegen(ToolTest):
    def curves(self, *flags):
        return [json.loads(line) for line in self.ok("curvegen", "-q", *flags).splitlines()]

    def confirm(self, curves):
        """PARI counts the points where that is quick. Elsewhere a point of large prime order fixes their number."""
        script = ""
        for curve in curves:
            origin = curve["curvegen"]
            options = origin["options"]
            d, u, v = (origin[key] for key in "duv")
            claims = ["N==n*h", "ispseudoprime(n)", "ellisoncurve(E,G)", "ellmul(E,G,n)==[0]"]
            claims += [f"#binary(p)=={options['bits']}", f"(p+1)%2^{max(2, options['friendly'])}==0"]
            claims += [f"h<={options['max_cofactor']}", f"4*p=={u}^2+{d}*{v}^2", f"abs(p+1-N)=={u}"]
            claims += ["!issquare(t)"] if curve["form"] == "Edwards" else []
            if options["twist_secure"]:
                self.assertLessEqual(number(origin["twist_cofactor"]), options["max_twist_cofactor"])
                claims.append(f"ispseudoprime((2*p+2-N)/{origin['twist_cofactor']})")
            count = f"N=if(qfbclassno(-{d})==1,ellcard(E),floor((p+1+sqrtint(4*p))/n)*n);"
            script += f"{define(curve)}{count}print([{','.join(claims)}])\n"
        for curve, line in zip(curves, gp(script), strict=True):
            self.assertEqual(set(json.loads(line)), {1}, (line, curve))

    def test_frozen_curves_are_derived_again(self):
        lines = (DATA / "curves.jsonl").read_text().splitlines()
        self.assertEqual(len(lines), 12)
        for known in map(json.loads, lines):
            origin, flags = known["curvegen"], []
            for key, value in origin["options"].items():
                flags += ["--" + key.replace("_", "-"), value][: 0 if not value else 1 if value is True else 2]
            for more in [], ["--hint", origin["hint"]], ["--backend", "portable", "--threads", 3]:
                self.assertEqual(self.curves(*flags, "--seed", origin["seed"], *more), [known])

    @needs("gp")
    def test_pari_confirms_every_option(self):
        curves = []
        for d in TABLE + OTHERS:
            kinds = [[], ["--twist-secure"]]
            kinds += [["--form", "montgomery"], ["--form", "edwards", "--twist-secure"]] if d != 8 else []
            for kind in kinds:
                curves += self.curves(
                    "--bits", 64 + d % 9, "--discriminant", d, "--seed", f"{d:08x}", "--count", 2, *kind
                )
            if d in TABLE and d != 8:
                curves += self.curves("--bits", 128, "--discriminant", d, "--friendly", 32, "--seed", "00")
        for flags in (
            *(["--bits", bits] for bits in (64, 127, 129, 192, 193, 256, 257, 384, 385, 521, 528, 529, 600)),
            ["--twist-secure", "--friendly", 64],
            ["--form", "edwards", "--friendly", 64],
            ["--bits", 160, "--form", "montgomery", "--friendly", 32, "--twist-secure"],
            ["--bits", 96, "--max-cofactor", 63, "--count", 20],
            ["--bits", 96, "--max-cofactor", 5, "--max-twist-cofactor", 1024, "--count", 20],
            ["--bits", 96, "--discriminant", 11, "--max-cofactor", 3, "--max-twist-cofactor", 3],
        ):
            curves += self.curves("--seed", "0123", *flags)
        self.confirm(curves)
        self.assertGreater(len({curve["cofactor"] for curve in curves}), 6)

    @needs("gp")
    def test_the_search_skips_no_candidate(self):
        curves = []
        for flags in (
            ["--max-cofactor", 40],
            ["--max-cofactor", 7, "--max-twist-cofactor", 30],
            ["--form", "edwards", "--twist-secure"],
            ["--form", "montgomery", "--max-cofactor", 20],
            *(["--discriminant", d, "--twist-secure"] for d in (3, 7, 8, 51, 5923)),
        ):
            found = self.curves("--bits", 70, "--seed", "77", "--count", 12, *flags)
            curves += [curve["curvegen"] for curve in found if curve["curvegen"]["hint"].startswith("0,")][:4]
        self.assertGreater(len(curves), 25)
        script = "".join(first_candidate(bytes.fromhex(origin["seed"]), origin["options"]) for origin in curves)
        self.assertEqual(gp(script), [origin["hint"] for origin in curves])

    def test_threads_and_counts_change_nothing(self):
        flags = "--bits", 100, "--seed", "0XAB", "--count", 150
        curves = self.curves(*flags, "--threads", 1)
        self.assertEqual(self.curves(*flags, "--threads", 4), curves)
        self.assertEqual(self.curves("--bits", 100, "--seed", "ab"), curves[:1])
        self.assertEqual(self.curves("--bits", 100, "--seed", "ab00000095"), curves[-1:])
        self.assertEqual(len({curve["name"] for curve in curves + self.curves("--count", 3)}), 153)
        for seed in "01", "02", "03":
            flags = "--bits", 260, "--twist-secure", "--seed", seed
            self.assertEqual(self.curves(*flags, "--threads", 1), self.curves(*flags, "--threads", 5))

    @needs("openssl")
    def test_formats_agree_and_openssl_accepts_them(self):
        for flags in ["--bits", 64], ["--bits", 521], ["--form", "edwards"], ["--discriminant", 3]:
            made = {
                name: self.ok("curvegen", "--seed", "05", *flags, "--format", name) for name in ("pem", "der", "ecgen")
            }
            self.ok("openssl", "ecparam", "-check", "-noout", stdin=made["pem"])
            self.assertEqual(self.ok("openssl", "ecparam", "-inform", "der", stdin=made["der"]), made["pem"])
            [curve] = self.curves("--seed", "05", *flags)
            [listed] = json.loads(made["ecgen"])
            self.assertEqual(number(listed["order"]), math.prod(numbers_of(curve)[-2:]))
            audits = [self.call("curve-audit", "--json", "--work", 0, stdin=text) for text in made.values()]
            self.assertEqual(len({done.stdout for done in audits}), 1)
            self.assertTrue(json.loads(audits[0].stdout)["valid"])
        self.assertEqual(len(json.loads(self.ok("curvegen", "--format", "ecgen", "--count", 70))), 70)

    def test_small_curves_warn_and_memory_is_small(self):
        self.assertIn("too small", self.call("curvegen", "--bits", 223).stderr)
        self.assertEqual(self.call("curvegen", "--bits", 224).stderr, "")
        if not SANITIZED:
            self.assertLess(self.peak_kib("curvegen", "--twist-secure"), 16 << 10)

    def test_bad_flags_leave_the_output_alone(self):
        self.write("out", b"old")
        for message, *flags in (
            ("from 64 to 2048", "--bits", 63),
            ("32 or 64", "--friendly", 48),
            ("192 bits or more", "--friendly", 64, "--bits", 191),
            ("3 mod 4", "--discriminant", 20),
            ("the most is 128", "--discriminant", 9999999),
            ("no Montgomery", "--discriminant", 8, "--form", "edwards"),
            ("8 or more", "--discriminant", 7, "--max-cofactor", 4),
            ("such small cofactors", "--discriminant", 11, "--max-twist-cofactor", 3),
            ("unknown form", "--form", "hessian"),
            ("unknown format", "--format", "xml"),
            ("holds one curve", "--format", "der", "--count", 2),
            ("two hex digits", "--seed", "abc"),
            ("such as 0,2177", "--seed", "00", "--hint", "7"),
            ("requires --seed", "--hint", "0,0"),
            ("no flag --bits; see curvegen pubkey", "pubkey", "--bits", 256),
            ("no flag --seed; see curvegen commit", "--seed", "00", "commit", "--role", "a", "--state", "s"),
        ):
            self.fails(BAD_INPUT, message, "curvegen", "-o", "out", *flags)
        self.fails(NO, "leads to no curve", "curvegen", "--seed", "00", "--hint", "0,0", "-o", "out")
        self.assertEqual((self.names(), self.read("out")), (["out"], b"old"))
