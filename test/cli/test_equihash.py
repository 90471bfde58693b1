"""wagner: its verbs for Equihash."""

import hashlib
import json
import struct

from support.tools import BAD_INPUT, NO, OK, SANITIZED, SYSTEM, UNDECIDED, ToolTest

SOLVE = "wagner", "equihash"
VERIFY = "wagner", "equihash-verify"
SMALL = "-n", 48, "-k", 5
INPUT = bytes(range(108))


def total(n, k, start, indices):
    """The sum of the strings, by Python's BLAKE2b."""
    result = 0
    for index in indices:
        counter, place = divmod(index, 512 // n)
        person = b"ZcashPoW" + struct.pack("<II", n, k)
        digest = hashlib.blake2b(
            start + struct.pack("<I", counter), digest_size=512 // n * n // 8, person=person
        ).digest()
        result ^= int.from_bytes(digest[place * n // 8 :][: n // 8], "big")
    return result


class Equihash(ToolTest):
    def headers(self):
        lines = self.ok(*SOLVE, *SMALL, "--input", INPUT.hex(), "--count", 5).decode().splitlines()
        return [INPUT.hex() + line.replace(" ", "24") for line in lines]

    def test_nonces_count_up_on_any_number_of_threads(self):
        command = *SOLVE, *SMALL, "--input", "0x01", "--nonce", "fe00", "--count", 9, "--exact", "--json"
        output = self.ok(*command, "--threads", 1)
        self.assertEqual(self.ok(*command, "--threads", 3, "--backend", "portable"), output)
        rows = [json.loads(line) for line in output.splitlines()]
        self.assertEqual([row["nonce"] for row in rows[:3]], ["fe00", "ff00", "0001"])
        self.assertEqual({(row["format"], row["complete"]) for row in rows}, {("lanewise-equihash/1", True)})
        self.assertEqual(len(rows), 9)
        for row in rows:
            for indices, minimal in zip(row["solutions"], row["minimal"], strict=True):
                self.assertEqual(total(48, 5, bytes.fromhex("01" + row["nonce"]), indices), 0)
                self.assertEqual(int(minimal, 16), sum(index << 9 * i for i, index in enumerate(reversed(indices))))

    def test_zcash_takes_under_200_mb(self):
        if SANITIZED:
            return
        command = *SOLVE, "--input", INPUT.hex(), "--count", 2, "--threads", 1, "-o", "found"
        self.assertLess(self.peak_kib(*command) * 1024, 200e6)
        headers = [INPUT.hex() + line.replace(" ", "fd4005") for line in self.read("found").decode().splitlines()]
        self.assertEqual(self.ok(*VERIFY, stdin="\n".join(headers).encode()).count(b" valid\n"), len(headers))

    def test_none_is_not_giving_up(self):
        self.fails(NO, "there is no solution", *SOLVE, *SMALL, "--input", "00")
        self.fails(UNDECIDED, "may be missing", *SOLVE, "-n", 208, "-k", 12, "--input", "00")

    def test_headers_as_people_save_them(self):
        headers = self.headers()
        text = "# mine\r\n\r\n" + "".join(f" 0x{header.upper()}  # one\r\n" for header in headers)
        hashes = [hashlib.sha256(hashlib.sha256(bytes.fromhex(header)).digest()).digest()[::-1] for header in headers]
        for saved in text.encode("utf-8-sig"), text.encode("utf-16"):
            self.assertEqual(
                self.ok(*VERIFY, *SMALL, stdin=saved).decode(), "".join(f"{h.hex()} valid\n" for h in hashes)
            )

    def test_a_bad_header_spoils_no_other(self):
        good = self.headers()[0]
        for line, status, word, reason in (
            (good, OK, "valid", ""),
            ("ff" + good[2:], NO, "invalid", "does not begin with 8 zeros"),
            (good[:-1], BAD_INPUT, "malformed", "has 354 hex digits, not 353"),
            ("0x0g" + good[2:], BAD_INPUT, "malformed", "character 4 is no hex digit"),
            (good[:280] + "25" + good[282:], BAD_INPUT, "malformed", "must be 24"),
        ):
            done = self.call(*VERIFY, *SMALL, "--json", stdin=f"\n{line}\n{good}".encode())
            first, second = map(json.loads, done.stdout.splitlines())
            self.assertEqual(
                (done.returncode, first["line"], first["status"], second["status"]), (status, 2, word, "valid")
            )
            self.assertIn(reason, first.get("reason", ""))
            self.assertIn(reason, done.stderr)
        self.assertEqual(self.call(*VERIFY, *SMALL, "--prefix", "OtherPoW", stdin=good.encode()).returncode, NO)
        self.fails(BAD_INPUT, "there is no header", *VERIFY, stdin=b"# nothing\n")

    def test_refusals(self):
        for message, *flags in (
            ("k must be from 3", "-k", 2),
            ("multiple of 8 and of k + 1 = 10", "-n", 96),
            ("from k - 1 = 9 to 31, not 8", "-n", 88, "-k", 10),
            ("only up to n / (k + 1) = 26", "-n", 112, "-k", 3),
            ("8 bytes, not 5", "--prefix", "Zcash"),
            ("--nonce", "--nonce", "xy"),
            ("not 257 nonces", "--nonce", "00", "--count", 257),
        ):
            self.fails(BAD_INPUT, message, *SOLVE, "--input", "00", *flags)
        self.fails(SYSTEM, "MiB of memory, and has only", *SOLVE, "--input", "00", "--memory", "100M")
