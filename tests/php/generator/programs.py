"""Random programs in the PHP subset. The same seed always gives the same program.

A program is a list of statements, one a line, any of which can be left out. They come from the
rules in grammar/, which read `name: choice | choice`, where <name> stands for a choice from
another rule. A rule's first choice is the one taken past MAX_DEPTH, so it must lead to an end.

Every program ends: each loop has a bound, and a closure's body calls no closure.
"""

import random
import re
from pathlib import Path

FOLDER = Path(__file__).parent
PRELUDE = (FOLDER / "prelude.php").read_text(encoding="utf-8")
START = """[$a, $b, $o, $p, $s] = start(); $f = fn($v = 0) => $v; $x = $y = null;
$t = new Typed; $which = 'x'; $field = 'p';"""
STATEMENTS = 24
MAX_DEPTH = 5

# The rule that a program's statements come from. Seeds take turns.
TOPICS = ["memory", "memory", "memory", "builtins", "operators"]

# Statements that may end a program, each with its chance.
ENDINGS = {
    "debug_zval_dump($a, $b, $o, $p, $s, $x, $y);": 1,
    "unset($a, $b, $o, $p, $f, $x, $y); Plain::$shared = [];": 0.6,
    "var_dump(gc_collect_cycles());": 0.8,
    "exit(3);": 0.1,
}


def read_grammar() -> dict[str, list[str]]:
    text = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("grammar/*.txt"))
    rules = re.findall(r"^(\w+):(.*(?:\n .*)*)", text, re.MULTILINE)
    return {name: " ".join(choices.split()).split(" | ") for name, choices in rules}


GRAMMAR = read_grammar()


def expand(rule: str, dice: random.Random, depth: int = 0) -> str:
    """One choice of `rule`, with the rules that it names expanded in turn."""
    choice = GRAMMAR[rule][0] if depth > MAX_DEPTH else dice.choice(GRAMMAR[rule])
    return re.sub(r"<([a-z_]+)>", lambda name: expand(name[1], dice, depth + 1), choice)


def statements(seed: int) -> list[str]:
    """The statements of program number `seed`."""
    dice = random.Random(seed)
    body = [expand(TOPICS[seed % len(TOPICS)], dice) for _ in range(STATEMENTS)]
    return body + [line for line, chance in ENDINGS.items() if dice.random() < chance]


def source(lines: list[str]) -> str:
    """A whole script. A statement that throws is reported, and the next one runs."""
    handler = "catch (Throwable $e) { report($e); unset($e); }"
    return "\n".join([PRELUDE, START, *(f"try {{ {line} }} {handler}" for line in lines), ""])
