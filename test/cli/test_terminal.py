"""What a person at a terminal sees."""

import fcntl
import os
import select
import signal
import termios
import time

from support.tools import BAD_INPUT, DATA, PLAIN, ToolTest

KEY = "-i", DATA / "long.key"


class Terminal(ToolTest):
    def on_terminal(self, *command):
        self.master, self.slave = os.openpty()
        self.addCleanup(os.close, self.master)
        self.addCleanup(os.close, self.slave)
        self.screen = b""

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        return self.start(*command, stdin=self.slave, stdout=self.slave, stderr=self.slave, preexec_fn=take_terminal)

    def expect(self, text, answer=b""):
        deadline = time.monotonic() + 120  # A line of progress may be redrawn for ever.
        while text not in self.screen:
            left = deadline - time.monotonic()
            self.assertTrue(left > 0 and select.select([self.master], [], [], left)[0], self.screen)
            self.screen += os.read(self.master, 4096)
        os.write(self.master, answer)

    def test_a_passphrase_is_asked_twice_and_not_shown(self):
        for second, status, said in (b"hunter3\n", BAD_INPUT, b"differ"), (b"hunter2\n", 0, b"age1mcbits1"):
            process = self.on_terminal("mcbits-keygen", "-p", "-o", "key")
            self.expect(b"New passphrase: ", b"hunter2\n")
            self.expect(b"again: ", second)
            self.expect(said)
            self.assertEqual(process.wait(), status)
            self.assertNotIn(b"hunter", self.screen)
        self.write("sealed", self.ok("mcbits-encrypt", "-R", "key.pub", stdin=PLAIN))
        self.on_terminal("mcbits-decrypt", "-i", "key", "sealed")
        self.expect(b"Passphrase for key: ", b"hunter2\n")
        self.expect(PLAIN.strip())

    def test_an_interrupt_turns_echo_back_on(self):
        process = self.on_terminal("mcbits-keygen", "-p", "-o", "key")
        self.expect(b"New passphrase: ")
        self.assertFalse(termios.tcgetattr(self.slave)[3] & termios.ECHO)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertTrue(termios.tcgetattr(self.slave)[3] & termios.ECHO)
        self.assertEqual(self.names(), [])

    def test_only_text_is_written(self):
        for data in (
            b"\x1b]0;title\x07",
            b"\xc2\x9b2J",
            b"\x9b2J",
            b"\xc0\x9b",
            b"\xe0\x82\x9b",
            b"\xf7\xbf\xbf\xbf",
            b"\0",
        ):
            self.write("sealed", self.ok("mcbits-encrypt", *KEY, stdin=data))
            process = self.on_terminal("mcbits-decrypt", *KEY, "sealed")
            self.expect(b"use -o FILE")
            self.assertEqual(process.wait(), BAD_INPUT)
            self.assertNotIn(data, self.screen)
        self.write("sealed", self.ok("mcbits-encrypt", *KEY, stdin="naïve\t€ 🔑".encode()))
        self.on_terminal("mcbits-decrypt", *KEY, "sealed")
        self.expect("naïve\t€ 🔑".encode())
        self.on_terminal("mcbits-encrypt", *KEY, "sealed")
        self.expect(b"-a for text")
        self.on_terminal("mcbits-encrypt", *KEY, "-a", "sealed")
        self.expect(b"-----END AGE")

    def test_typed_text_stays_outside_the_armor(self):
        process = self.on_terminal("mcbits-encrypt", "-p", "-a")
        self.expect(b"New passphrase: ", b"sesame\n")
        self.expect(b"again: ", b"sesame\nmy secret\n\x04")
        self.expect(b"-----END AGE ENCRYPTED FILE-----\r\n")
        self.assertEqual(process.wait(), 0)
        armor = self.screen[self.screen.index(b"-----BEGIN") :].replace(b"\r", b"")
        self.assertEqual(self.ok("mcbits-decrypt", "--passphrase-fd", 0, stdin=b"sesame\n" + armor), b"my secret\n")

    def test_pasted_armor_is_not_taken_for_the_passphrase(self):
        armor = self.ok("mcbits-encrypt", "-p", "-a", "--passphrase-fd", 0, stdin=b"sesame\n" + b"word " * 99 + b"end")
        process = self.on_terminal("mcbits-decrypt")
        os.write(self.master, armor)
        self.expect(b"Passphrase for standard input: ", b"sesame\n")
        self.expect(b"word end")
        self.assertEqual(process.wait(), 0)

    def test_the_prompt_edits_lines_on_a_raw_terminal(self):
        process = self.on_terminal("sh", "-c", 'stty raw; exec mcbits-decrypt "$0"', DATA / "passphrase.age")
        self.expect(b"Passphrase for", b"correct horsx\x7fe\r")
        self.expect(PLAIN.strip())
        self.assertEqual(process.wait(), 0)

    def test_long_work_shows_progress(self):
        self.on_terminal("mcbits-encrypt", *KEY, "--threads", 1, "-o", "/dev/null", "/dev/zero")
        self.expect(b"iB/s")

    def test_progress_names_its_unit_and_the_time_left(self):
        self.on_terminal("qcbits-kem", "failure-rate", "--set", "qcbits-80", "--trials", 10**11, "--threads", 1)
        self.expect(b" left")
        self.assertRegex(self.screen, rb"0%  \d+ trials, [\d.e+]+/s, about [\d.]+ \w+ left")

    def test_work_that_counts_nothing_shows_its_time(self):
        hard = (2**255 - 19) * (2**221 - 3)
        self.on_terminal("nfs-cofactor", "--factor", hard)
        self.expect(b"at work for ")
