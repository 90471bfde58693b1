"""Every tool with a closed pipe, a full disk, too little memory and a kill."""

import os
import re
import resource
import signal
import socket
import subprocess

from support.everyday import PRINTERS, WRITERS, EverydayTest
from support.tools import DATA, OK, SANITIZED, SYSTEM, TOOLS, ToolTest, limit, noise

OLD = b"what the file held before\n"
HELP = [f"{tool} --help" for tool in TOOLS]
PLUGINS = "age-plugin-mcbits", "age-plugin-qcbits"


class HardshipTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("out", OLD)
        self.before = self.names()

    def assert_untouched(self):
        self.assertEqual((self.read("out"), self.names()), (OLD, self.before))

    def assert_gave_up(self, done, reason):
        self.assertEqual(done.returncode, SYSTEM, done.stderr)
        self.assertRegex(done.stderr.splitlines()[-1], rf"^{done.args[0]}: .*({reason})")
        self.assert_untouched()

    def closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def grow_memory(self, tool, attempt):
        """The cap grows from the least with which the tool starts at all, until the attempt succeeds.
        Returns whether any failed."""
        if SANITIZED:
            return True  # The sanitizer's own address space is far above any cap.
        cap = 1 << 18
        while self.call(tool, "--version", **limit(resource.RLIMIT_DATA, cap)).returncode != OK:
            cap += cap // 4
        least = cap
        while (done := attempt(limit(resource.RLIMIT_DATA, cap))).returncode != OK:
            self.assert_gave_up(done, "memory")
            self.assertLess(cap, 1 << 30)
            cap += cap // 4
        self.write("out", OLD)
        return cap > least


class Alone(HardshipTest, EverydayTest):
    def test_no_tool_is_left_out(self):
        tried = {line.split()[0] for line in WRITERS + PRINTERS}
        self.assertEqual(set(TOOLS) - tried, {*PLUGINS, "simplest-ot"})

    def test_a_closed_pipe_ends_it_quietly(self):
        writer = self.closed_pipe()

        def check(command):
            done = self.call(*command, stdout=writer)
            self.assertEqual(done.returncode, -signal.SIGPIPE, done.stderr)
            self.assertNotIn("pipe", done.stderr)
            self.assert_untouched()

        self.each(WRITERS + PRINTERS + HELP, check)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            self.each(WRITERS + PRINTERS + HELP, lambda c: self.assert_gave_up(self.call(*c, stdout=full), "no space"))

    def test_a_full_disk_leaves_the_old_file(self):
        full = limit(resource.RLIMIT_FSIZE, 1)
        self.each(WRITERS, lambda c: self.assert_gave_up(self.call(*c, "-o", "out", **full), "out: cannot write"))

    def test_too_little_memory_is_an_error(self):
        self.each(WRITERS, lambda c: self.grow_memory(c[0], lambda cap: self.call(*c, "-o", "out", **cap)))

    def test_a_kill_leaves_the_old_file_or_the_whole_new_one(self):
        """The kill comes later and later, until the tool is done before it."""

        def check(command):
            whole = len(self.ok(*command))
            for number in signal.SIGTERM, signal.SIGKILL:
                seconds, status = 0.001, None
                while status != OK:
                    process = self.start(*command, "-o", "out")
                    try:
                        process.wait(seconds)
                    except subprocess.TimeoutExpired:
                        process.send_signal(number)
                    errors = process.communicate()[1]
                    status = process.returncode
                    self.assertIn(status, (OK, -number), errors)
                    if status == OK or self.read("out") != OLD:
                        self.assertEqual(len(self.read("out")), whole)
                    if number != signal.SIGKILL:
                        self.assertEqual(self.names(), self.before)
                    self.write("out", OLD)
                    seconds *= 2
                self.before = self.names()

        self.each(WRITERS, check)


class Plugins(HardshipTest):
    """They write no file, so a kill has nothing to spoil."""

    def each_talk(self, check):
        """A file key is wrapped for a hybrid key, and unwrapped."""
        end = b"-> done\n\n" + b"-> ok\n\n" * 3
        for plugin, name in zip(PLUGINS, ("long.key", "bike.key"), strict=True):
            key = b"-> add-identity %s\n\n" % re.search(rb"^AGE-\S+", (DATA / name).read_bytes(), re.M)[0]
            wrap = (plugin, "--age-plugin=recipient-v1"), key + b"-> wrap-file-key\n" + b"A" * 22 + b"\n" + end
            stanza = self.ok(*wrap[0], stdin=wrap[1]).removesuffix(b"-> done\n\n")
            unwrap = (plugin, "--age-plugin=identity-v1"), key + stanza + end
            self.assertIn(b"A" * 22, self.ok(*unwrap[0], stdin=unwrap[1]))
            for command, talk in wrap, unwrap:
                with self.subTest(command):
                    check(command, talk)

    def test_a_closed_pipe_ends_it_quietly(self):
        def check(command, talk):
            done = self.call(*command, stdin=talk, stdout=self.closed_pipe())
            self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, ""))

        self.each_talk(check)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            self.each_talk(lambda c, talk: self.assert_gave_up(self.call(*c, stdin=talk, stdout=full), "no space"))

    def test_too_little_memory_is_an_error(self):
        def check(command, talk):
            self.assertTrue(self.grow_memory(command[0], lambda cap: self.call(*command, stdin=talk, **cap)))

        self.each_talk(check)


class Transfers(HardshipTest):
    SEND = "simplest-ot", "send", "--stdio", "large", "abc"
    RECEIVE = "simplest-ot", "receive", "--stdio", "--choice-file", "choice", "-o", "out"
    KEYS = "--stdio", "--random", "-q", "--force", "--keys"

    def setUp(self):
        super().setUp()
        self.write("choice", b"0\n")
        self.write("abc", b"abc")
        self.write("large", noise(1 << 20))
        self.before = self.names()

    def talk(self, command, other, **options):
        """How the first command ends."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            process = self.start(*command, stdin=ours, stdout=ours, **options)
            peer = self.start(*other, stdin=theirs, stdout=theirs)
        errors = process.communicate(timeout=100)[1].decode()
        peer.wait(100)
        return subprocess.CompletedProcess(command, process.returncode, None, errors)

    def test_a_dead_channel_is_an_error(self):
        hello = self.call(*self.SEND).stdout
        with open("/dev/full", "wb") as full:
            for command, heard in (self.SEND, b""), (self.RECEIVE, hello):
                for channel, reason in (self.closed_pipe(), "hung up"), (full, "no space"):
                    self.assert_gave_up(self.call(*command, stdin=heard, stdout=channel), reason)

    def test_a_full_disk_leaves_the_old_file(self):
        full = limit(resource.RLIMIT_FSIZE, 1)
        self.assert_gave_up(self.talk(self.RECEIVE, self.SEND, **full), "cannot write")
        for role, other in ("send", "receive"), ("receive", "send"):
            done = self.talk(
                ("simplest-ot", role, *self.KEYS, "out"), ("simplest-ot", other, *self.KEYS, "/dev/null"), **full
            )
            self.assert_gave_up(done, "cannot write")

    def test_too_little_memory_is_an_error(self):
        for pair in (self.SEND, self.RECEIVE), (self.RECEIVE, self.SEND):
            self.grow_memory("simplest-ot", lambda cap, pair=pair: self.talk(*pair, **cap))

    def test_a_kill_of_either_leaves_the_old_file(self):
        """It comes when the receiver has part of the files."""
        for victim in 0, 1:
            sender = self.start(*self.SEND)
            receiver = self.start(*self.RECEIVE, stdout=sender.stdin)
            passed = 0
            while passed < 1 << 19:
                piece = sender.stdout.read1()
                self.assertTrue(piece)
                passed += receiver.stdin.write(piece)
                receiver.stdin.flush()
            (sender, receiver)[victim].terminate()
            receiver.communicate(timeout=100)
            self.assertEqual(receiver.returncode, (SYSTEM, -signal.SIGTERM)[victim])
            self.assert_untouched()
