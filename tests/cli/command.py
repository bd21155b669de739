"""Runs the command that the environment variable MINIZVAL names."""

import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path
from typing import IO, Any, Self

MINIZVAL = os.path.abspath(os.environ["MINIZVAL"])
REPOSITORY = Path(__file__).resolve().parents[2]
PATIENCE = 60  # Seconds before a command counts as hung.

Result = subprocess.CompletedProcess[str]


def minizval(
    *arguments: object, stdin: str | IO[bytes] = "", stdout: int | IO[bytes] = subprocess.PIPE
) -> Result:
    return subprocess.run(
        [MINIZVAL, *map(str, arguments)],
        input=stdin if isinstance(stdin, str) else None,
        stdin=None if isinstance(stdin, str) else stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE,
        check=False,
    )


def trace_of(code: str, *options: object) -> Any:
    return json.loads(minizval("json", *options, "-r", code).stdout)


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="minizval test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def file(self, content: str | bytes, name: str = "script.php") -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def assert_result(self, result: Result, status: int, stdout: str, stderr: str = "") -> None:
        self.assertEqual(
            (result.returncode, result.stdout, result.stderr), (status, stdout, stderr)
        )

    def assert_stops(self, result: Result, status: int, message: str) -> None:
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(message, result.stderr)


class Terminal:
    """The command on a pseudo-terminal of its own, where Ctrl-C sends it a signal."""

    def __init__(self, *arguments: object) -> None:
        self.keyboard, self.device = pty.openpty()
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", 50, 80, 0, 0))
        self.first_settings = termios.tcgetattr(self.device)
        self.unread = b""
        self.process = subprocess.Popen(
            [MINIZVAL, *map(str, arguments)],
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C.UTF-8"},
            preexec_fn=lambda: os.login_tty(self.device),  # noqa: PLW1509 (there are no threads)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def type(self, keys: str) -> None:
        os.write(self.keyboard, keys.encode())

    def read_until(self, text: str) -> str:
        """Returns what is shown before `text`."""
        while text.encode() not in self.unread:
            if not select.select([self.keyboard], [], [], PATIENCE)[0]:
                raise AssertionError(f"{text!r} was not shown in {self.unread!r}")
            self.unread += os.read(self.keyboard, 65536)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def press_until(self, key: str, text: str) -> None:
        """A signal interrupts a read only once that has started, which nothing shows."""
        for _ in range(PATIENCE * 5):
            self.type(key)
            while select.select([self.keyboard], [], [], 0.2)[0]:
                self.unread += os.read(self.keyboard, 65536)
            if text.encode() in self.unread:
                return
        raise AssertionError(f"{key!r} did nothing after {self.unread!r}")

    def wait(self) -> tuple[int, bool]:
        """Returns the exit status, and whether the terminal's settings are as they were."""
        status = self.process.wait(PATIENCE)
        return status, termios.tcgetattr(self.device) == self.first_settings
