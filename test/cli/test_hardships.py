"""Every tool with a closed pipe, a full disk, too little memory and a kill."""

import os
import resource
import signal
import subprocess

from support.everyday import PRINTERS, WRITERS, EverydayTest
from support.tools import OK, SANITIZED, SYSTEM, TOOLS, limit

OLD = b"what the file held before\n"
HELP = [f"{tool} --help" for tool in TOOLS]


class Hardships(EverydayTest):
    def setUp(self):
        super().setUp()
        self.write("out", OLD)
        self.before = self.names()

    def assert_untouched(self):
        self.assertEqual((self.read("out"), self.names()), (OLD, self.before))

    def test_no_tool_is_left_out(self):
        """The other three talk to a peer, and their own tests break that link."""
        tried = {line.split()[0] for line in WRITERS + PRINTERS}
        self.assertEqual(set(TOOLS) - tried, {"age-plugin-mcbits", "age-plugin-qcbits", "simplest-ot"})

    def test_a_closed_pipe_ends_it_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)

        def check(command):
            done = self.call(*command, stdout=writer)
            self.assertEqual(done.returncode, -signal.SIGPIPE, done.stderr)
            self.assertNotIn("pipe", done.stderr)
            self.assert_untouched()

        self.each(WRITERS + PRINTERS + HELP, check)

    def assert_gave_up(self, done, reason):
        self.assertEqual(done.returncode, SYSTEM, done.stderr)
        self.assertRegex(done.stderr.splitlines()[-1], rf"^{done.args[0]}: .*({reason})")
        self.assert_untouched()

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            self.each(WRITERS + PRINTERS + HELP, lambda c: self.assert_gave_up(self.call(*c, stdout=full), "no space"))

    def test_a_full_disk_leaves_the_old_file(self):
        full = limit(resource.RLIMIT_FSIZE, 1)
        self.each(WRITERS, lambda c: self.assert_gave_up(self.call(*c, "-o", "out", **full), "out: cannot write"))

    def test_too_little_memory_is_an_error(self):
        """The cap grows from the least with which the tool starts at all."""
        if SANITIZED:
            return  # The sanitizer's own address space is far above any cap.

        def check(command):
            cap = 1 << 18
            while self.call(command[0], "--version", **limit(resource.RLIMIT_DATA, cap)).returncode != OK:
                cap += cap // 4
            while (done := self.call(*command, "-o", "out", **limit(resource.RLIMIT_DATA, cap))).returncode != OK:
                self.assert_gave_up(done, "memory")
                self.assertLess(cap, 1 << 30)
                cap += cap // 4
            self.write("out", OLD)

        self.each(WRITERS, check)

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
