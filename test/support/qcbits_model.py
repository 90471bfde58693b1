"""QcBits-80 on Python's integers, for a sender who chooses the error."""

import ctypes
import ctypes.util

N = 4801
THRESHOLDS = 29, 27, 25, 24, 23, 23


def rotate(x, count, bits=N):
    return (x << count % bits | x >> -count % bits) & (1 << bits) - 1


def permute(lanes):
    lfsr = 1
    for _ in range(24):
        parity = [lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20] for x in range(5)]
        lanes = [lane ^ parity[(i + 4) % 5] ^ rotate(parity[(i + 1) % 5], 1, 64) for i, lane in enumerate(lanes)]
        x, y, moving = 1, 0, lanes[1]
        for t in range(24):
            x, y = y, (2 * x + 3 * y) % 5
            moving, lanes[x + 5 * y] = lanes[x + 5 * y], rotate(moving, (t + 1) * (t + 2) // 2, 64)
        lanes = [
            lanes[y + x] ^ ~lanes[y + (x + 1) % 5] & lanes[y + (x + 2) % 5] for y in range(0, 25, 5) for x in range(5)
        ]
        for j in range(7):
            lanes[0] ^= (lfsr & 1) << 2**j - 1
            lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171
    return lanes


def keccak512(message):
    padded = bytearray(message + b"\x01" + bytes(-(len(message) + 1) % 72))
    padded[-1] |= 0x80
    lanes = [0] * 25
    for start in range(0, len(padded), 72):
        block = int.from_bytes(padded[start : start + 72], "little")
        lanes = permute([lane ^ (block >> 64 * i) % 2**64 for i, lane in enumerate(lanes)])
    return b"".join(lane.to_bytes(8, "little") for lane in lanes[:8])


def syndrome(halves, error):
    total = 0
    for position in error:
        total ^= rotate(halves[position // N], position)
    return total


def seal(public_key, error, message):
    keys = keccak512(sum(1 << position for position in error).to_bytes(1201, "little"))
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    body, tag = ctypes.create_string_buffer(len(message)), ctypes.create_string_buffer(16)
    size = ctypes.c_ulonglong(len(message))
    sodium.crypto_stream_salsa20_xor(body, message, size, bytes(8), keys[:32])
    sodium.crypto_onetimeauth_poly1305(tag, body, size, keys[32:])
    return syndrome((1, int.from_bytes(public_key, "little")), error).to_bytes(601, "little") + body.raw + tag.raw


def exponents(secret_key):
    columns = [-int.from_bytes(secret_key[i : i + 2], "little") % N for i in range(0, 180, 2)]
    return columns[:45], columns[45:]


def flips(checks, half, threshold):
    """The columns with that many unsatisfied checks. at_least[k] has those with k or more so far."""
    at_least = [2**N - 1] + [0] * threshold
    for exponent in half:
        hits = rotate(checks, -exponent)
        at_least[1:] = [at_least[k + 1] | at_least[k] & hits for k in range(threshold)]
    return {position for position, bit in enumerate(reversed(bin(at_least[-1]))) if bit == "1"}


def iterations(secret_key, error):
    """How many it takes to find the error, with one more than QcBits runs; or None."""
    h0, h1 = exponents(secret_key)
    halves = [sum(1 << exponent for exponent in half) for half in (h0, h1)]
    left = set(error)
    for count, threshold in enumerate((*THRESHOLDS, 23), 1):
        checks = syndrome(halves, left)
        left ^= flips(checks, h0, threshold) | {N + position for position in flips(checks, h1, threshold)}
        if not left:
            return count
    return None
