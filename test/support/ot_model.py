"""Both parties as simplest-ot(5) describes them, on Python's integers and hashes."""

import hashlib
import struct

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
PIECE = 65536


def add(a, b):
    (x1, y1), (x2, y2) = a, b
    cross = D * x1 * x2 * y1 * y2
    return (x1 * y2 + x2 * y1) * pow(1 + cross, -1, P) % P, (y1 * y2 + x1 * x2) * pow(1 - cross, -1, P) % P


def times(k, point):
    total = 0, 1
    for bit in bin(k)[2:]:
        total = add(total, total)
        total = add(total, point) if bit == "1" else total
    return total


def encode(point):
    return (point[1] | point[0] % 2 << 255).to_bytes(32, "little")


def decode(data):
    sign, y = divmod(int.from_bytes(data, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    x = x if x * x % P == square else x * pow(2, (P - 1) // 4, P) % P
    assert x * x % P == square
    return x if x % 2 == sign else P - x, y


BASE = decode(b"\x58" + b"\x66" * 31)


def sha3(*parts):
    return hashlib.sha3_256(b"".join(parts)).digest()


def xor(a, b):
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def hello(n=2, m=1, length=0, mode=1, rounds=0, version=1, point=None, y=12345):
    head = struct.pack("<4sBBHIIQ", b"LWOT", version, mode, rounds, n, m, length)
    return head + b"sixteen at will." + (point or encode(times(y, BASE)))


def key(session, transfer, cleared, shared):
    return sha3(b"lw-ot-v1", session, struct.pack("<Q", transfer), encode(cleared), encode(shared))


def sender_keys(session, transfer, point, n, y=12345):
    cleared = times(8, decode(point))
    return [key(session, transfer, cleared, add(times(y, cleared), times(-64 * y * y * j % L, BASE))) for j in range(n)]


def choose(session, transfer, greeting, choice, x):
    """The point to send, and the key."""
    cleared = times(8, decode(greeting[40:]))
    point = add(times(x, BASE), times(choice, cleared))
    return encode(point), key(session, transfer, times(8, point), times(x, cleared))


def challenge(all_keys):
    """The message, and its answer."""
    witnesses = [[sha3(b"lw-ot-w1", k) for k in keys] for keys in all_keys]
    answer = sha3(b"lw-ot-a1", *(row[0] for row in witnesses))
    return b"".join(xor(row[0], other) for row in witnesses for other in row[1:]) + sha3(b"lw-ot-k1", answer), answer


def chacha20(secret, counter, nonce):
    start = struct.unpack("<16I", b"expand 32-byte k" + secret + struct.pack("<I", counter) + nonce)
    s = list(start)
    for diagonal in [0, 1] * 10:
        for column in range(4):
            a, b, c, d = (4 * row + (column + row * diagonal) % 4 for row in range(4))
            for x, y, z, turn in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
                s[x] = (s[x] + s[y]) % 2**32
                s[z] = ((s[z] ^ s[x]) << turn | (s[z] ^ s[x]) >> 32 - turn) % 2**32
    return struct.pack("<16I", *((x + y) % 2**32 for x, y in zip(s, start, strict=True)))


def aead(secret, nonce, plain):
    stream = b"".join(chacha20(secret, i, nonce) for i in range(2 + len(plain) // 64))
    sealed = xor(plain, stream[64 : 64 + len(plain)])
    r, tag = int.from_bytes(stream[:16], "little") & 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF, 0
    data = sealed + bytes(-len(sealed) % 16) + struct.pack("<QQ", 0, len(sealed))
    for i in range(0, len(data), 16):
        tag = (tag + int.from_bytes(data[i : i + 16] + b"\x01", "little")) * r % (2**130 - 5)
    return sealed + ((tag + int.from_bytes(stream[16:32], "little")) % 2**128).to_bytes(16, "little")


def seal(keys, messages, length, claimed=None):
    padded = [struct.pack("<Q", claimed or len(text)) + text.ljust(length, b"\0") for text in messages]
    return b"".join(
        (b"" if at else sha3(b"lw-ot-b1", k))
        + aead(sha3(b"lw-ot-e1", k), struct.pack("<Q4x", at // PIECE), text[at : at + PIECE])
        for at in range(0, 8 + length, PIECE)
        for k, text in zip(keys, padded, strict=True)
    )
