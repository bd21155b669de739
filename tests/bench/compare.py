"""Runs the benchmark on libminizval and on PHP 8.5 in turn, and prints a table."""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build" / "bench"
PHP_BIN = Path(os.environ["PHP_PREFIX"]) / "bin" if "PHP_PREFIX" in os.environ else Path()
PROGRAM_LIKE = {"count_words", "record_tree", "queue", "partial_call"}

Command = list[str | Path]


@dataclass
class Result:
    operations: int
    nanoseconds: float
    held: int
    checksum: str


def output_of(command: Command, **environment: str) -> str:
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def build_library() -> None:
    options = ["CMAKE_BUILD_TYPE=Release", "BUILD_SHARED_LIBS=ON", "BUILD_TESTING=OFF"]
    output_of(["cmake", "-S", ROOT, "-B", BUILD, *(f"-D{option}" for option in options)])
    output_of(["cmake", "--build", BUILD, "--target", "minizval", "-j", str(os.cpu_count())])


def compile_benchmark(output: Path, scale: int, *flags: str) -> None:
    source, support = ROOT / "tests/bench/bench.c", ROOT / "tests/support"
    common = ["-O2", "-g", f"-DSCALE={scale}", f"-I{support}", "-o", str(output)]
    output_of([os.environ.get("CC", "cc"), source, *common, *flags])


def build_ours(scale: int) -> Command:
    program = BUILD / f"bench-{scale}"
    linking = [f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-lminizval"]
    compile_benchmark(program, scale, f"-I{ROOT / 'include'}", *linking)
    return [program]


def build_theirs(scale: int) -> Command:
    extension = BUILD / f"bench-{scale}.so"
    includes = shlex.split(output_of([PHP_BIN / "php-config", "--includes"]))
    as_extension = ["-shared", "-fPIC", "-D_GNU_SOURCE", "-DCASE_ON_PHP"]
    compile_benchmark(extension, scale, *as_extension, *includes)
    settings = [f"-dextension={extension}", "-dmemory_limit=-1"]
    return [PHP_BIN / "php", "-n", *settings, "-r", "run_case();"]


def measure(command: Command, **environment: str) -> dict[str, Result]:
    rows = (line.split() for line in output_of(command, **environment).splitlines())
    return {row[0]: Result(int(row[1]), float(row[2]), int(row[3]), row[4]) for row in rows}


def best_of_each(commands: list[Command], name: str, rounds: int) -> list[Result]:
    """The engines take turns, so that a busy moment costs both alike."""
    runs = [[measure(command, WORKLOAD=name)[name] for command in commands] for _ in range(rounds)]
    return [min(results, key=attrgetter("nanoseconds")) for results in zip(*runs)]


def print_times(names: list[str], scale: int, rounds: int) -> None:
    commands = [build_theirs(scale), build_ours(scale)]
    print(f"| Size x{scale:<10} | PHP ns | Our ns | Speed | PHP bytes  | Our bytes  |")
    print("|------------------|-------:|-------:|------:|-----------:|-----------:|")
    ratios = []
    for name in names:
        theirs, ours = best_of_each(commands, name, rounds)
        if theirs.checksum != ours.checksum:
            sys.exit(f"{name}: the checksum is {ours.checksum}, but {theirs.checksum} on PHP")
        ratio = theirs.nanoseconds / ours.nanoseconds
        ratios += [] if name in PROGRAM_LIKE else [ratio]
        times = f"{theirs.nanoseconds:6.2f} | {ours.nanoseconds:6.2f} | {ratio:5.2f}"
        print(f"| {name:16} | {times} | {theirs.held:10} | {ours.held:10} |", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nGeometric mean of the {len(ratios)} single operations: {mean:.2f}\n")


def count_instructions(command: Command, name: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        options = [
            "--zero-before=start",
            "--dump-before=stop",
            f"--callgrind-out-file={folder}/out",
        ]
        counted: Command = ["valgrind", "--quiet", "--tool=callgrind", *options, *command]
        result = measure(counted, WORKLOAD=name, REPETITIONS="1")[name]
        totals = re.findall(r"^totals: (\d+)", Path(folder, "out.1").read_text(), re.MULTILINE)
        return int(totals[0]) / result.operations


def print_instructions(names: list[str], scales: list[int]) -> None:
    commands = [build_ours(scale) for scale in scales]
    print("| Instructions     |", *(f"Size x{scale:<2} |" for scale in scales))
    print("|------------------|" + "---------:|" * len(scales))
    for name in names:
        counts = (f"{count_instructions(command, name):8.1f} |" for command in commands)
        print(f"| {name:16} |", *counts, flush=True)


def main() -> None:
    source = (ROOT / "tests/bench/bench.c").read_text()
    known = re.findall(r"WORKLOAD\((\w+), \d", source)
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help="default: all")
    parser.add_argument("--size", type=int, choices=[1, 10], help="default: both")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), default=3, metavar="1..99")
    parser.add_argument("--instructions", action="store_true", help="count ours with callgrind")
    arguments = parser.parse_args()
    if not set(arguments.workloads) <= set(known):
        parser.error(f"the workloads are: {' '.join(known)}")
    names, scales = arguments.workloads or known, [arguments.size] if arguments.size else [1, 10]
    build_library()
    if arguments.instructions:
        print_instructions(names, scales)
        return
    for scale in scales:
        print_times(names, scale, arguments.rounds)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{error}\nThis needs CMake, a C compiler, and PHP 8.5 in $PHP_PREFIX or on PATH.")
