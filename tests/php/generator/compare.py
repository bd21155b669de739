#!/usr/bin/env python3
"""Runs generated programs on real PHP and on minizval, and reports where they differ.

Each difference is cut down to the statements that it needs. minizval must also keep stderr empty,
which is where the debug library reports leaks and ownership faults.
"""

import argparse
import difflib
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import programs

SECONDS_PER_RUN = 60
DIFFERENCE_LINES = 16

# The names of the script and of its functions are interned in minizval and counted in PHP, as
# docs/command.md says. Where a closure or a stack trace shows one, its count is not compared.
NAME_COUNT = re.compile(r'(\["(?:file|function|name)"\]=>\n.*|\{closure:.*\})" \S+$', re.MULTILINE)


@dataclass
class Engines:
    php: str
    minizval: str
    script: Path

    def run(self, *command: str) -> list[str]:
        result = subprocess.run(
            [*command, str(self.script)], capture_output=True, timeout=SECONDS_PER_RUN, check=False
        )
        text = (result.stdout + result.stderr).decode(errors="backslashreplace")
        return [*NAME_COUNT.sub(r'\1"', text).splitlines(), f"exit status {result.returncode}"]

    def difference(self, lines: list[str]) -> list[str] | None:
        """How the outputs differ: empty if they agree, None if PHP itself crashes."""
        self.script.write_text(programs.source(lines), encoding="utf-8")
        expected = self.run(self.php, "-n")
        if expected[-1].startswith("exit status -"):
            return None
        actual = self.run(self.minizval, "run")
        return list(difflib.unified_diff(expected, actual, "php", "minizval", n=2, lineterm=""))

    def shrink(self, lines: list[str]) -> list[str]:
        """Leaves out ever shorter runs of statements, as long as the outputs still differ."""
        for length in (9, 3, 1):
            for start in reversed(range(0, len(lines), length)):
                fewer = lines[:start] + lines[start + length :]
                if self.difference(fewer):
                    lines = fewer
        return lines


def report(engines: Engines, seed: int) -> None:
    lines = engines.shrink(programs.statements(seed))
    difference = engines.difference(lines) or []
    print(f"seed {seed} differs:", *lines, *difference[:DIFFERENCE_LINES], "", sep="\n", flush=True)


def compare(engines: Engines, seeds: range, most_reports: int) -> bool:
    agreed = differed = crashed = 0
    for seed in seeds:
        difference = engines.difference(programs.statements(seed))
        if difference is None:
            print(f"seed {seed} crashes PHP")
            crashed += 1
        elif difference:
            differed += 1
            if differed <= most_reports:
                report(engines, seed)
        else:
            agreed += 1
    print(f"{agreed} programs agree, {differed} differ, {crashed} crash PHP")
    return agreed > 0 and differed == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--php", default="php", help="PHP 8.5's command")
    parser.add_argument("--minizval", default="build/minizval", help="the minizval command")
    parser.add_argument("--seed", type=int, default=1, help="the first program's number")
    parser.add_argument("--count", type=int, default=100, help="how many programs to run")
    parser.add_argument("--reports", type=int, default=5, help="how many differences to cut down")
    parser.add_argument("--print", action="store_true", help="print the first program and stop")
    options = parser.parse_args()
    if options.print:
        print(programs.source(programs.statements(options.seed)), end="")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        engines = Engines(options.php, options.minizval, Path(folder).resolve() / "program.php")
        seeds = range(options.seed, options.seed + options.count)
        return 0 if compare(engines, seeds, options.reports) else 1


if __name__ == "__main__":
    sys.exit(main())
