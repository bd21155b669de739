"""Runs the scenes of scenes.c."""

import functools
import json
import os
import subprocess
from typing import Any

PROGRAM = os.environ["PROGRAM"]
SMALL = [
    "sharing",
    "scalars",
    "buckets",
    "cycles",
    "many_collections",
    "suspects",
    "destructors",
    "farewells",
    "handles",
    "functions",
    "quiet",
    "bugs",
    "hostile",
    "interpreter",
    "nothing",
]


@functools.cache
def view(*arguments: str) -> str:
    """The output, which has to be strict UTF-8."""
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b""), result.stderr
    return result.stdout.decode()


def trace(scene: str) -> Any:
    return json.loads(view(scene, "json"))


def steps(scene: str) -> Any:
    return trace(scene)["steps"]
