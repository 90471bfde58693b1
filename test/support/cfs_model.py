"""cfs-12-6's keys, and either set's verification, as docs/formats.md reads."""

import hashlib
from functools import reduce
from operator import xor

M, T, Q = 12, 6, 4096
R = M * T


def multiply(a, b):
    product = 0
    for i in reversed(range(M)):
        product = product << 1 ^ (product >> M - 1) * 0x1009 ^ (b >> i & 1) * a
    return product


def inverse(a):
    result = 1
    for _ in range(M - 1):
        a = multiply(a, a)
        result = multiply(result, a)
    return result


def minimal_polynomial(beta):
    """Modulo y^6 + y^3 + y^2 + 12. The lower coefficients."""
    powers = [[1] + [0] * (T - 1)]
    for _ in range(T):
        wide = [0] * (2 * T)
        for i, a in enumerate(powers[-1]):
            for j, b in enumerate(beta):
                wide[i + j] ^= multiply(a, b)
        for i in reversed(range(T)):
            for exponent, factor in (3, 1), (2, 1), (0, 12):
                wide[i + exponent] ^= multiply(wide[T + i], factor)
        powers.append(wide[:T])
    rows = [list(row) for row in zip(*powers, strict=True)]
    for k in range(T):
        pivot = rows.pop(next(i for i in range(k, T) if rows[i][k]))
        pivot = [multiply(a, inverse(pivot[k])) for a in pivot]
        rows = [[a ^ multiply(row[k], b) for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows.insert(k, pivot)
    return [row[T] for row in rows]


def public_key(seed):
    """For a seed that needs no second attempt."""
    stream = hashlib.shake_256(b"\x41" + seed).digest(8 * Q + 4 * T)
    g = minimal_polynomial([int.from_bytes(stream[8 * Q + 4 * i :][:4], "little") % Q for i in range(T)])
    rows = [0] * R
    for j, index in enumerate(sorted(range(Q), key=lambda i: int.from_bytes(stream[8 * i : 8 * i + 8], "little"))):
        point = int(f"{index:012b}"[::-1], 2)
        entry = inverse(reduce(lambda value, c, point=point: multiply(value, point) ^ c, reversed(g), 1))
        for i in range(T):
            for b in range(M):
                rows[i * M + b] |= (entry >> b & 1) << j
            entry = multiply(entry, point)
    for k in range(R):
        column = min((row & -row).bit_length() - 1 for row in rows[k:])
        assert column == k or R - 32 <= k <= column < R + 32
        rows = [row ^ ((row >> k ^ row >> column) & 1) * (1 << k ^ 1 << column) for row in rows]
        pivot = rows.pop(next(i for i in range(k, R) if rows[i] >> k & 1))
        rows = [row ^ (row >> k & 1) * pivot for row in rows]
        rows.insert(k, pivot)
    return b"".join((row >> R).to_bytes((Q - R) // 8, "little") for row in rows)


def verifies(m, t, key, message, signature):
    r, width = m * t, len(key) // (m * t)
    hashes = int.from_bytes(hashlib.shake_256(b"\x03" + message).digest(3 * r // 8), "little")
    packed = int.from_bytes(signature, "little")

    def column(j):
        return 1 << j if j < r else sum((key[i * width + (j - r) // 8] >> (j - r) % 8 & 1) << i for i in range(r))

    parts = [[(packed >> m * (part * (t + 2) + i)) % 2**m for i in range(t + 2)] for part in range(3)]
    return 8 * len(signature) == 3 * m * (t + 2) and all(
        positions == sorted(set(positions)) and reduce(xor, map(column, positions)) == (hashes >> r * part) % 2**r
        for part, positions in enumerate(parts)
    )
