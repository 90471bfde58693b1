"""simplest-ot against itself, against a model of its peer, and against peers that misbehave."""

import contextlib
import json
import os
import select
import socket
import stat
import time

from support import ot_model as model
from support.tools import BAD_INPUT, DATA, NO, OK, PLAIN, SANITIZED, SYSTEM, ToolTest, noise

NONCE = bytes(range(16))
BAD_POINTS = {
    (2).to_bytes(32, "little"): "not on the curve",
    (model.P + 3).to_bytes(32, "little"): "not a canonical encoding",
    bytes(32): "low order",
}


class Peer:
    """Our end of a socket, whose other end is the standard streams of the tool."""

    def __init__(self, test, *arguments):
        self.socket, theirs = socket.socketpair()
        test.addCleanup(self.socket.close)
        self.socket.settimeout(100)
        with theirs:
            self.process = test.start("simplest-ot", *arguments, "--stdio", stdin=theirs, stdout=theirs)
        self.test = test

    def send(self, data):
        """The tool may have ended already, and `ends` says whether rightly."""
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):
            self.socket.sendall(data)

    def take(self, size=2**30):
        data = b""
        while len(data) < size and (more := self.socket.recv(min(size - len(data), 2**16))):
            data += more
        return data

    def ends(self, status=OK, message=""):
        error = self.process.communicate(timeout=100)[1].decode()
        self.test.assertEqual((self.process.returncode, error.count("\n")), (status, status != OK), error)
        self.test.assertIn(message, error)


class Transfers(ToolTest):
    def over_tcp(self, sending, receiving, address="0", wrap=lambda role: []):
        sender = self.start(*wrap("send"), "simplest-ot", "send", "--listen", address, *sending)
        where = sender.stderr.readline().decode().split()[-1]
        self.assertRegex(where, r"^127\.0\.0\.1:\d+$")
        done = self.call(*wrap("receive"), "simplest-ot", "receive", "--connect", where, *receiving)
        sender.wait(100)
        return sender.returncode, done

    def receiver(self, choice, *flags):
        return Peer(self, "receive", "--choice-file", self.write("choice", b"%d\n" % choice), "-o", "got", *flags)

    def serve(self, peer, messages, spoil=lambda wire: wire, context=b"", **lie):
        """Plays the sender, and returns all that the receiver has sent by the time it hangs up."""
        length = max(map(len, messages))
        greeting = model.hello(len(messages), length=length)
        peer.send(greeting)
        reply = peer.take(48)
        keys = model.sender_keys(model.sha3(greeting, reply[:16], context), 0, reply[16:], len(messages))
        peer.send(spoil(model.seal(keys, messages, length, **lie)))
        return reply + peer.take()

    def test_the_model_sends(self):
        messages = [b"", noise(70000), PLAIN]
        for choice, message in enumerate(messages):
            peer = self.receiver(choice, "--context", "für uns")
            self.assertEqual(len(self.serve(peer, messages, context="für uns".encode())), 48)
            peer.ends()
            self.assertEqual(self.read("got"), message)

    def test_the_model_receives(self):
        messages = [noise(65529), b"", PLAIN]
        os.mkfifo(self.dir / "pipe")
        peer = Peer(self, "send", self.write("a", messages[0]), self.write("b", b""), "pipe")
        self.write("pipe", PLAIN)
        greeting = peer.take(72)
        self.assertEqual(greeting[:24], model.hello(3, length=65529)[:24])
        point, key = model.choose(model.sha3(greeting, NONCE), 0, greeting, 2, 777)
        peer.send(NONCE + point)
        wire, wanted = peer.take(), model.seal([key] * 3, messages, 65529)
        peer.ends()
        first = 32 + 65536 + 16
        self.assertEqual((len(wire), wire[2 * first : 3 * first]), (len(wanted), wanted[2 * first : 3 * first]))
        self.assertEqual(wire[-17:], wanted[-17:])
        self.assertNotEqual(wire[:first], wanted[:first])

    def test_no_failure_shows_on_the_wire(self):
        def spoil(wire):
            return wire[:40] + bytes([wire[40] ^ 1]) + wire[41:]

        messages = [noise(200000), b"second"]
        self.write("got", b"old")
        for choice, how, status, message in (
            (0, {"spoil": spoil}, NO, "damaged"),
            (0, {"context": b"other"}, NO, "not sealed under our key"),
            (0, {"claimed": 200001}, NO, "claims to be longer"),
            (2, {}, BAD_INPUT, "from 0 to 1"),
            (1, {"spoil": spoil}, OK, ""),
        ):
            self.assertEqual(self.read("got"), b"old")
            peer = self.receiver(choice)
            self.assertEqual(len(self.serve(peer, messages, **how)), 48)
            peer.ends(status, message)
        self.assertEqual(self.read("got"), b"second")

    def test_the_channel_is_closed_before_the_output_is_taken(self):
        os.mkfifo(self.dir / "got")
        peer = self.receiver(0)
        with open(self.dir / "got", "rb") as output:
            self.serve(peer, [noise(200000), b""])
            self.assertEqual(output.read(), noise(200000))
        peer.ends()

    def test_bad_senders(self):
        cases = [(model.hello(point=point), BAD_INPUT, message) for point, message in BAD_POINTS.items()]
        for greeting, status, message in [
            *cases,
            (b"HTTP/1.1 400".ljust(72), BAD_INPUT, "no sender of this protocol"),
            (model.hello(version=2), BAD_INPUT, "version 2"),
            (model.hello(rounds=4), BAD_INPUT, "does not know"),
            (model.hello(n=2**32 - 1), BAD_INPUT, "from 2 to 65536"),
            (model.hello(length=2**63), BAD_INPUT, "at most"),
            (model.hello(n=65536, length=2**46), BAD_INPUT, "--max-size"),
            (model.hello(m=2**32 - 1), BAD_INPUT, "4294967295 of 2 files"),
            (model.hello(mode=0), BAD_INPUT, "offers --random -m 1 -n 2"),
            (model.hello()[:71], SYSTEM, "the sender hung up"),
        ]:
            peer = self.receiver(1)
            peer.send(greeting)
            peer.socket.shutdown(socket.SHUT_WR)
            self.assertEqual(peer.take(), b"")
            peer.ends(status, message)
        for flags, status, message in (["-n", 3], BAD_INPUT, "want 1 of 3"), (["--timeout", 0.2], SYSTEM, "timed out"):
            peer = self.receiver(1, *flags)
            peer.send(model.hello(length=9) + bytes(5))
            peer.ends(status, message)
        self.assertEqual(self.names(), ["choice"])

    def test_a_trickle_is_a_stall(self):
        peer = self.receiver(1, "--timeout", 0.5)
        peer.send(model.hello(n=65536))
        while peer.process.poll() is None:
            peer.send(bytes(56))
            time.sleep(0.05)
        peer.ends(SYSTEM, "less than 64 KiB")

    def test_pipes_serve_and_stay_blocking(self):
        (up, down), (back, forth) = os.pipe(), os.pipe()
        for end in up, down, back, forth:
            self.addCleanup(os.close, end)
        files = self.write("a", noise(300000)), self.write("b", b"")
        sender = self.start("simplest-ot", "send", "--stdio", *files, stdin=back, stdout=down)
        select.select([up], [], [], 100)
        self.assertTrue(os.get_blocking(back) and os.get_blocking(down))
        flags = "--stdio", "--choice-file", self.write("choice", b"0"), "-o", "got"
        self.assertEqual(self.start("simplest-ot", "receive", *flags, stdin=up, stdout=forth).wait(100), OK)
        self.assertEqual((sender.wait(100), self.read("got")), (OK, noise(300000)))

    def test_bad_receivers(self):
        files = self.write("a", bytes(2**22)), self.write("b", b"b")
        for point, message in BAD_POINTS.items():
            peer = Peer(self, "send", *files)
            peer.send(NONCE + point)
            self.assertEqual(len(peer.take()), 72)
            peer.ends(BAD_INPUT, message)
        reply = NONCE + model.encode(model.BASE)
        for sent in reply[:20], reply:
            peer = Peer(self, "send", *files, "--timeout", 0.2)
            peer.send(sent)
            peer.ends(SYSTEM, "the receiver has stalled")
            peer = Peer(self, "send", *files)
            peer.send(sent)
            peer.take(72)
            peer.socket.close()
            peer.ends(SYSTEM, "the receiver hung up")
        peer = Peer(self, "send", *files)
        peer.take(72)
        self.write("b", b"another")
        peer.send(reply)
        peer.take()
        peer.ends(SYSTEM, "b: it changed")

    def test_large_files_stream_over_tcp(self):
        size = 2**20 if SANITIZED else 48 * 2**20
        files = [self.write("a", b"short"), self.write("b", noise(size)), self.write("c", bytes(size // 2))]
        choice = self.write("choice", "# mine\r\n 1 \r\n".encode("utf-16"))
        status, done = self.over_tcp(
            files, ["--choice-file", choice], ":0", lambda role: ["time", "-o", role, "-f", "%M"]
        )
        self.assertEqual((status, done.returncode, done.stdout == noise(size)), (OK, OK, True))
        self.assertTrue(SANITIZED or max(int(self.read("send")), int(self.read("receive"))) < 32 * 1024)

    def check_keys(self, sender, receiver, n, m):
        ours, theirs = (json.loads(path.read_text()) for path in (sender, receiver))
        head = {"format": "lanewise-ot-keys/1", "n": n, "m": m, "session": ours["session"]}
        self.assertLessEqual((head | {"role": "sender"}).items(), ours.items())
        self.assertLessEqual((head | {"role": "receiver"}).items(), theirs.items())
        self.assertEqual(len({key for row in ours["transfers"] for key in row["keys"]}), n * m)
        for offered, chosen in zip(ours["transfers"], theirs["transfers"], strict=True):
            self.assertEqual(offered["keys"][chosen["choice"]], chosen["key"])
        return [row["choice"] for row in theirs["transfers"]]

    def test_random_transfers(self):
        for n, m, flags, text, wanted in (
            (2, 128, [], None, None),
            (2, 70, ["-m", 70], "\ufeff" + "01 1,0\t1" * 14, [0, 1, 1, 0, 1] * 14),
            (1200, 4, ["-m", 4, "-n", 1200], "[0, 1199,\r\n 20] # rest\n007", [0, 1199, 20, 7]),
            (3, 130, ["-m", 130, "-n", 3, "--uniform", "--confirm"], None, None),
        ):
            flags = [*flags, "--random", "--force"]
            given = ["--choice-file", self.write("choices", text.encode())] if text else []
            status, done = self.over_tcp([*flags, "--keys", "s"], [*flags, "--keys", "r", *given])
            self.assertEqual((status, done.returncode), (OK, OK), done.stderr)
            choices = self.check_keys(self.dir / "s", self.dir / "r", n, m)
            self.assertEqual(choices, wanted) if wanted else self.assertEqual(set(choices), set(range(n)))
        self.assertEqual(stat.S_IMODE((self.dir / "r").stat().st_mode), 0o600)
        self.fails(BAD_INPUT, "--force", "simplest-ot", "send", "--listen", 0, "--random", "--keys", "s")
        self.fails(BAD_INPUT, "secret key", "sandy2x", "keygen", "--type", "x25519", "-o", "r")
        self.check_keys(DATA / "ot-sender.json", DATA / "ot-receiver.json", 11, 3)

    def test_the_model_in_the_further_rounds(self):
        flags = "--random", "-m", 2, "-n", 3, "--uniform", "--confirm", "--keys", "keys", "--force"
        greeting, coin = model.hello(3, 2, mode=0, rounds=3), noise(32)
        for cheat, status in (None, OK), ("coin", NO), ("challenge", NO):
            peer = Peer(self, "receive", *flags)
            peer.send(greeting + model.sha3(b"lw-ot-c1", greeting, coin))
            session = model.sha3(greeting, peer.take(16))
            keys = [model.sender_keys(session, i, peer.take(32), 3) for i in range(2)]
            keys = [[model.sha3(b"lw-ot-u1", coin, key) for key in row] for row in keys]
            message, answer = model.challenge(keys)
            peer.send((bytes(32) if cheat == "coin" else coin) + (message[::-1] if cheat == "challenge" else message))
            peer.ends(status, cheat or "")
            if not cheat:
                self.assertEqual(peer.take(), answer)
                for row, got in zip(keys, json.loads(self.read("keys"))["transfers"], strict=True):
                    self.assertEqual(row[got["choice"]].hex(), got["key"])
        peer = Peer(self, "send", *flags)
        peer.send(NONCE + model.encode(model.BASE) * 2 + bytes(32))
        peer.ends(NO, "has not shown")

    def test_bad_usage(self):
        receive = "receive", "--stdio", "-o", "got", "--choice-file"
        random = "receive", "--stdio", "--random", "--keys", "keys"
        self.write("a", b"1")
        for message, *arguments in (
            ("--listen HOST:PORT or --stdio", "send", "a", "a"),
            ("from 2 to 65536 files", "send", "--stdio", "a"),
            ("standard input is the channel", "send", "--stdio", "a", "-"),
            ("standard output is the channel", "receive", "--stdio", "--choice-file", "a"),
            ("is no address", "send", "--listen", "localhost", "a", "a"),
            ("is no address", "send", "--listen", "127.0.0.1:65536", "a", "a"),
            ("--choice-file is required", "receive", "--stdio"),
            ("word:2: a choice is a whole number", *receive, self.write("word", b"\n-1")),
            ("from 0 to 65535", *receive, self.write("huge", b"9" * 30)),
            ("more choices", *receive, self.write("two", b"0 1")),
            ("too large", *receive, self.write("blank", b" " * 2**21)),
            ("it has 0 choices", *receive, self.write("none", b"# 1")),
            ("it has 2 choices, not 128", *random, "--choice-file", "two"),
            ("excludes", *random, "--confirm", "--choice-file", "two"),
            ("at most 131072", *random, "--uniform", "-m", 10**6),
            ("also an input", "receive", "--stdio", "--choice-file", "a", "-o", "a"),
        ):
            self.fails(BAD_INPUT, message, "simplest-ot", *arguments)
        with socket.socket() as silent:
            silent.bind(("127.0.0.1", 0))
            flags = "--connect", silent.getsockname()[1], "--timeout", 0.1, "--choice-file", "a"
            self.fails(SYSTEM, "cannot connect", "simplest-ot", "receive", *flags)
            silent.listen()
            self.fails(SYSTEM, "in use", "simplest-ot", "send", "--listen", silent.getsockname()[1], "a", "a")
        done = self.call("simplest-ot", "send", "--listen", 0, "--timeout", 0.1, "a", "a")
        self.assertEqual((done.returncode, "no receiver has come" in done.stderr), (SYSTEM, True))
