"""The pairing and its groups from their definitions, by PARI/GP. Run, it writes test/data/pairings.json.

Lines are taken on E over Fp12 in affine coordinates, and the final power is one plain power.
"""

import json
import random
import sys

from support.pari import gp

# u, the real part of xi, y of G1's generator, a small prime of the twist's cofactor, and G2's generator.
CURVES = {
    "bn256": (
        1868033**3,
        3,
        -2,
        13,
        0x8F25386F72C9462B81597D65AE2092C4B97792155DCDAAD32B8A6DD41792534C,
        0x2ECCA446FF6F3D4D03C76E9B5C752F28BC37B364CB05AC4A37EB32E1C3245970,
        0x274E5747E8CAFACC3716CC8699DB79B22F0E4FF3C23E898F694420A3BE3087A5,
        0x2DB10EF5233B0FE3962B9EE6A4BBC2B5BDE01A54F3513D42DF972E128F31BF12,
    ),
    "alt_bn128": (
        4965661367192848881,
        9,
        2,
        10069,
        0x1800DEEF121F1E76426A00665E5C4479674322D4F75EDADD46DEBD5CD992F6ED,
        0x198E9393920D483A7260BFB731FB5D25F1AA493335A9E71297E485B7AEF312C2,
        0x12C85EA5DB8C6DEB4AAB71808DCB408FE3D1E7690C43D37B4CE6CC0166FA7DAA,
        0x090689D0585FF075EC9E99AD690C3395BC4B313370B38EF355ACDADCD122975B,
    ),
}

DEFINITIONS = r"""
p = 36*u^4 + 36*u^3 + 24*u^2 + 6*u + 1; n = p - 6*u^2;
j = ffgen(Mod(1, p) * ('j^2 + 1)); w = ffgen(Mod(1, p) * (('w^6 - s)^2 + 1));
E = ellinit([0, 3], p); T = ellinit([0, 3 / (s + j)]); F = ellinit([0, 3], w);
P = Mod([1, y1], p); Q = [xr + xi*j, yr + yi*j];
up(a) = subst(a.pol, 'j, w^6 - s);
line(A, B, R) = {
    my(slope = if(A == B, 3*A[1]^2 / (2*A[2]), (B[2] - A[2]) / (B[1] - A[1])));
    R[2] - A[2] - slope * (R[1] - A[1])
};
ate(R, twisted) = {
    my(B = [up(twisted[1]) * w^2, up(twisted[2]) * w^3], A = B, f = 1, bits = binary(6*u + 2));
    my(B1 = [B[1]^p, B[2]^p], B2 = [B1[1]^p, -B1[2]^p]);
    for(k = 2, #bits,
        f = f^2 * line(A, A, R); A = elladd(F, A, A);
        if(bits[k], f *= line(A, B, R); A = elladd(F, A, B)));
    (f * line(A, B1, R) * line(elladd(F, A, B1), B2, R))^((p^12 - 1) / n)
};
num(a) = strprintf("%064x", lift(a));
two(a) = Str(num(polcoef(a.pol, 1)), num(polcoef(a.pol, 0)));
g1(A) = if(#A == 1, Str(num(0), num(0)), Str(num(A[1]), num(A[2])));
g2(A) = if(#A == 1, Str(g1(A), g1(A)), Str(two(A[1]), two(A[2])));
gt(f) = concat([two(polcoef(f.pol, k) + polcoef(f.pol, k + 6) * (s + j)) | k <- [5, 3, 1, 4, 2, 0]]);
mp(k) = ellmul(E, P, k);
mq(k) = ellmul(T, Q, k);
stray = Q[1]; until(issquare(stray^3 + T.a6), stray++); stray = [stray, vecsort(ellordinate(T, stray), two)[1]];
small = ellmul(T, stray, n * (2*p - n) / ell);
e = ate(P, Q);
"""


def order(curve):
    u = CURVES[curve][0]
    return 36 * u**4 + 36 * u**3 + 18 * u**2 + 6 * u + 1


def evaluate(curve, expressions):
    start = f"[u, s, y1, ell, xr, xi, yr, yi] = {list(CURVES[curve])};" + DEFINITIONS
    return gp(start + "".join(f"print({expression})\n" for expression in expressions))


def cases(curve, seed):
    """Rows of an operation, its input, and its output or a part of its error."""
    rng = random.Random(seed)
    a, b, c = (rng.getrandbits(256) for _ in range(3))
    pair = f"g1(mp({a})), g2(mq({b}))"
    outside = '"outside the subgroup"'
    rows = [
        ("pair", "g1(P), g2(Q)", "gt(e)"),
        ("pair", pair, f"gt(ate(mp({a}), mq({b})))"),
        ("pair-mcl", pair, f"gt(e^({a * b} * 2*u * (6*u^2 + 3*u + 1)))"),
        ("pair", f"{pair}, g1(mp({c})), g2(Q), g1([0]), g2(Q), g1(P), g2([0])", f"gt(e^{a * b + c})"),
        ("pair", '""', "gt(w^0)"),
        ("check", f"{pair}, g1(mp({-a * b})), g2(Q)", "num(1)"),
        ("check", f"{pair}, g1(mp({1 - a * b})), g2(Q)", "num(0)"),
        ("check", f"{pair}, g1([0]), g2(small)", '"pair 2: the point of G2 is on the twist, but outside"'),
        ("check", "g1(P), g2(stray)", outside),
        ("check", "g1(P), g2(elladd(T, Q, small))", outside),
        ("g2-add", "g2(Q), g2(small)", '"point 2: the point of G2 is on the twist, but outside"'),
        ("g2-mul", "g2(stray), num(0)", outside),
        ("validate", f"gt(e^{c})", "num(1)"),
        ("validate", "gt((w + 1)^((p^6 - 1) * (p^2 + 1)))", outside),
        ("validate", "gt(-e)", outside),
        ("validate", "gt(0 * w)", outside),
    ]
    for group, times in ("g1", "mp"), ("g2", "mq"):
        for k, m in (a, b), (1, 1), (1, -1), (0, 1), (1, 0):
            rows.append((f"{group}-add", f"{group}({times}({k})), {group}({times}({m}))", f"{group}({times}({k + m}))"))
        for k, m in (a, b), (1, 2**256 - 1), (1, order(curve) - 1), (1, order(curve)), (1, 0), (0, c):
            rows.append((f"{group}-mul", f"{group}({times}({k})), num({m})", f"{group}({times}({k * m}))"))
    texts = evaluate(curve, [text for _, given, wanted in rows for text in (given, wanted)])
    return [
        {"operation": row[0], "input": given, "error" if " " in wanted else "output": wanted}
        for row, given, wanted in zip(rows, texts[::2], texts[1::2], strict=True)
    ]


def frozen():
    return {curve: cases(curve, 1) for curve in CURVES}


if __name__ == "__main__":
    json.dump(frozen(), sys.stdout, indent=1)
    print()
