"""Finds the built lessons and reads their traces, which docs/trace-format.md describes."""

import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NAMES = sorted(source.stem for source in (ROOT / "examples").glob("[0-9][0-9]_*.c"))

Json = dict[str, Any]


def program_of(build: Path, name: str) -> Path:
    return build / "examples" / name


def trace_of(build: Path, name: str) -> Json:
    written = subprocess.check_output([program_of(build, name), "--json", "-"])
    trace: Json = json.loads(written)
    return trace
