"""Point files as ecdlp-rho(5) describes them, and what the tests of long runs share."""

import hashlib
import json
import struct
import time

from support.tools import ToolTest

RHO = "ecdlp-rho"
POINTS, WALKS, ANSWER = 1, 2, 3


def digest(data):
    return hashlib.blake2b(data, digest_size=16).digest()


def blocks(data):
    """The kind, the subject and the payload of each whole block, read as ecdlp-rho(5) says."""
    found = []
    while len(data) >= 64:
        magic, kind, size, subject = struct.unpack_from("<8sII32s", data)
        end = 48 + 8 * size
        if len(data) < end + 16:
            break
        assert (magic, data[end : end + 16]) == (b"lw-rho1\n", digest(data[:end]))
        found.append((kind, subject, list(struct.unpack_from(f"<{size}Q", data, 48))))
        data = data[end + 16 :]
    return found


def block(kind, subject, words):
    body = struct.pack(f"<8sII32s{len(words)}Q", b"lw-rho1\n", kind, len(words), subject, *words)
    return body + digest(body)


def records(data):
    lists = (words[4:] for kind, _, words in blocks(data) if kind == POINTS)
    return [record for words in lists for record in zip(words[::2], words[1::2], strict=True)]


class RunTest(ToolTest):
    def plant(self, *flags, name="problem"):
        self.ok(RHO, "make", "--seed", "01", "--reveal", "-o", name, *flags)
        return int(json.loads(self.read(name))["log"], 16)

    def result(self, status, *command):
        done = self.call(*command, "--json")
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout)

    def wait_for(self, process, condition):
        while not condition():
            self.assertIsNone(process.poll())
            time.sleep(0.01)
