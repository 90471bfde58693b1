"""What the tests of the tools share."""

import hashlib
import os
import re
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
DATA = SOURCE / "test/data"
BUILD = Path(os.environ.get("LANEWISE_BUILD", SOURCE / "build")).resolve()
BIN = BUILD / ("emulated" if (BUILD / "emulated").exists() else "bin")
SANITIZED = os.environ.get("LANEWISE_SANITIZED") == "1"
PLAIN = (DATA / "plain.txt").read_bytes()
TOOLS = sorted(path.name for path in BUILD.glob("bin/*"))
SETTINGS = dict(re.findall(r"^(\w+):\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M))
HAS_MPI, HAS_PARI, HAS_VERILATOR = (SETTINGS.get(f"LANEWISE_{name}") == "ON" for name in ("MPI", "PARI", "VERILATOR"))
MPIRUN = "mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader", "-n", 2
CHUNK = 65536
OK, NO, BAD_INPUT, SYSTEM, UNDECIDED = range(5)


def noise(size):
    return hashlib.shake_128(str(size).encode()).digest(size)


def limit(kind, amount):
    """Options that start a process under a limit."""
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


def needs_age():
    version = subprocess.run("age --version", shell=True, capture_output=True, text=True).stdout.lstrip("v")
    return unittest.skipIf(not version or version.startswith("1.0."), "age 1.1 or later is not installed")


class ToolTest(unittest.TestCase):
    """Each test has an empty folder, which is also its home, and no terminal."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.dir = Path(folder.name)
        self.env = {"PATH": f"{BIN}:{os.environ['PATH']}", "HOME": folder.name}
        self.env |= {
            n: os.environ.get(n, "") + ":exitcode=99" for n in ("ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS")
        }

    def start(self, *command, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [str(word) for word in command], cwd=self.dir, env=self.env, start_new_session=True, **pipes | options
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def call(self, *command, stdin=b"", **options):
        process = self.start(*command, **options)
        out, err = process.communicate(stdin, timeout=300)
        return subprocess.CompletedProcess(command, process.returncode, out, err.decode(errors="replace"))

    def ok(self, *command, **options):
        done = self.call(*command, **options)
        self.assertEqual(done.returncode, OK, done.stderr)
        return done.stdout

    def fails(self, status, message, *command, **options):
        """It must write nothing, and say one line that has the message. Returns that line."""
        done = self.call(*command, **options)
        self.assertEqual((done.returncode, done.stdout or b""), (status, b""), done.stderr)
        self.assertRegex(done.stderr, r"\A[a-z0-9-]+: [^\x00-\x1f]+\n\Z")
        self.assertIn(message, done.stderr)
        return done.stderr

    def peak_kib(self, *command):
        """The most memory that a command held. It is started by a small process, whose memory would count."""
        self.ok("time", "-o", ".peak", "-f", "%M", *command)
        peak = int(self.read(".peak"))
        (self.dir / ".peak").unlink()
        return peak

    def write(self, name, data):
        (self.dir / name).write_bytes(data)
        return name

    def read(self, name):
        return (self.dir / name).read_bytes()

    def names(self):
        return sorted(path.name for path in self.dir.iterdir())

    def keygen(self, name="key", *flags):
        """Makes a key of the smallest set, and returns its short recipient."""
        return self.ok("mcbits-keygen", "--set", "mceliece348864", "-o", name, *flags).decode().strip()
