#!/usr/bin/env python3
"""Runs the PHP statements of every lesson on real PHP, and compares.

usage: check_on_php.py BUILD     (PHP_PREFIX names the PHP 8.5 installation)

After each statement PHP must have printed the same, and its variables must have the same types,
flags, refcounts, object handles, buckets, chains and roots as the lesson's picture. Run as one
script, the statements must print the same too.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lessons import NAMES, ROOT, Json, trace_of

HERE = Path(__file__).resolve().parent
PRELUDE = f"require '{HERE / 'cufp.php'}';"
REFCOUNTED = 0x100

# The last steps of the statements that show a fault. These must differ from a correct cufp.
FAULTY_STEPS = {"12_find_the_bug": {1, 3, 6, 7, 10, 11, 12, 15}}


@dataclass
class Statement:
    code: str
    lines: tuple[int, int]
    output: str = ""
    number: int = 0  # Of its last step, from 1.


def statements_of(trace: Json) -> list[Statement]:
    """A statement lasts until a step shows other lines."""
    statements: list[Statement] = []
    for number, step in enumerate(trace["steps"], 1):
        lines = (step.get("line", 0), step.get("last_line", 0))
        if "line" in step and (not statements or statements[-1].lines != lines):
            code = "\n".join(trace["source"]["lines"][lines[0] - 1 : lines[1]])
            statements.append(Statement(code, lines))
        statements[-1].output += step.get("output", "")
        statements[-1].number = number
    return statements


def describe(entry: Json, values: dict[int, Json]) -> Json:
    """One zval of a picture, in the words of probe.c."""
    facts = {key: entry[key] for key in ("name", "type_info", "bits") if key in entry}
    facts["next"] = entry.get("bucket", {}).get("next")
    value = values.get(entry.get("target", 0))
    if entry.get("dangling"):
        facts["refcount"] = 0
    if not value:
        return facts
    facts["length"] = value.get("length")
    if entry["type_info"] & REFCOUNTED:
        facts["refcount"] = value["refcount"]
    if value.get("colour") == "purple":  # PHP may have more roots, left by its temporaries.
        facts["is_root"] = True
    if value["kind"] == "object":
        facts["handle"] = int(value["text"].rpartition("#")[2])
    if table := value.get("table"):
        facts |= {key: table.get(key) for key in ("size", "next_index", "slots")}
        facts["packed"] = table["layout"] == "packed"
    if not value["text"].startswith(("Closure", "PartialFunc")):  # Their fields are C's.
        facts["entries"] = value["entries"]
    return facts


def differences(path: str, entry: Json, values: dict[int, Json], theirs: Json) -> Iterator[str]:
    ours = describe(entry, values)
    for key in ours.keys() & theirs.keys() - {"entries"}:
        if ours[key] is not None and ours[key] != theirs[key]:
            yield f"{path}: {key} is {ours[key]}, but on PHP {theirs[key]}"
    if "entries" in ours and "entries" in theirs:
        if len(ours["entries"]) != len(theirs["entries"]):
            yield f"{path}: {len(ours['entries'])} entries, but on PHP {len(theirs['entries'])}"
        for inner, their_inner in zip(ours["entries"], theirs["entries"]):
            yield from differences(f"{path}[{inner['name']}]", inner, values, their_inner)


def heap_differences(step: Json, theirs: Json) -> Iterator[str]:
    variables = {entry["name"]: entry for entry in step["frames"][0]["variables"]}
    if len(step["frames"]) > 1 or "the loop" in variables:
        return  # The picture was taken in the middle of the statement.
    names = {name for name in variables if name.startswith("$")}
    for name in names ^ (theirs.keys() - {"$e"}):
        yield f"{name} exists on one side only"
    values = {value["id"]: value for value in step["values"]}
    for name in names & theirs.keys():
        yield from differences(name, variables[name], values, theirs[name])


def run_one_by_one(statements: list[Statement]) -> list[tuple[str, Json]]:
    """What PHP printed, and its variables, after each statement."""
    pieces = [PRELUDE] + [statement.code for statement in statements]
    printed = subprocess.check_output(
        [ROOT / "tests/support/on-php", HERE / "probe.c"], input="\0".join(pieces), text=True
    ).split("\0")
    return list(zip(printed[2::2], map(json.loads, printed[3::2])))


def run_as_script(statements: list[Statement]) -> str:
    script = "\n".join(["<?php", PRELUDE] + [statement.code for statement in statements])
    php = Path(os.environ["PHP_PREFIX"]) / "bin/php"
    return subprocess.check_output([php, "-n"], input=script, text=True)


def problems_of(name: str, trace: Json) -> Iterator[str]:
    statements = statements_of(trace)
    results = run_one_by_one(statements)
    for statement, (output, variables) in zip(statements, results, strict=True):
        found = list(heap_differences(trace["steps"][statement.number - 1], variables))
        if output != statement.output:
            found.append(f"it prints {statement.output!r}, but PHP {output!r}")
        if statement.number in FAULTY_STEPS.get(name, ()):
            found = [] if found else ["it should show a fault, but agrees with PHP"]
        yield from (f"step {statement.number}: {problem}" for problem in found)
    if run_as_script(statements) != "".join(output for output, _ in results):
        yield "as one script it prints something else"


def main() -> int:
    failed = False
    for name in NAMES:
        problems = list(problems_of(name, trace_of(Path(sys.argv[1]), name)))
        print(f"{name}: {'DIFFERS' if problems else 'as on PHP'}", *problems, sep="\n  ")
        failed |= bool(problems)
    return failed


if __name__ == "__main__":
    sys.exit(main())
