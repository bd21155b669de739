#!/usr/bin/env python3
"""What every lesson must have, and how the lessons and examples/run treat their arguments.

usage: test_lessons.py BUILD
"""

import json
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

from lessons import NAMES, ROOT, Json, program_of, trace_of

BUILD = Path(sys.argv.pop(1))
TRACES = {name: trace_of(BUILD, name) for name in NAMES}
FIRST = program_of(BUILD, NAMES[0])
RUN = ROOT / "examples/run"
LONGEST_EXPLANATION = 260
MOST_BOXES = 6


def run(*command: str | Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False
    )


def steps() -> Iterator[tuple[str, Json]]:
    for name, trace in TRACES.items():
        for number, step in enumerate(trace["steps"], 1):
            yield f"{name}, step {number}", step


class EveryLesson(unittest.TestCase):
    def test_is_numbered_like_its_file(self) -> None:
        for number, (name, trace) in enumerate(TRACES.items(), 1):
            self.assertTrue(name.startswith(f"{number:02}_"), name)
            self.assertTrue(trace["title"].startswith(f"{number}. "), name)

    def test_asks_then_has_the_reader_predict_then_sums_up(self) -> None:
        for name, trace in TRACES.items():
            self.assertTrue(trace["question"].endswith("?"), name)
            self.assertTrue(any("prediction" in step for step in trace["steps"]), name)
            self.assertTrue(trace["summary"], name)
            self.assertNotIn("stopped", trace, name)

    def test_points_to_source_that_exists(self) -> None:
        for name, trace in TRACES.items():
            for reading in trace["reading"]:
                self.assertTrue((ROOT / reading["minizval"]).is_file(), f"{name}: {reading}")
                self.assertTrue(reading["php"].startswith("Zend/"), name)

    def test_has_a_page_in_the_guide(self) -> None:
        for name in NAMES:
            page = ROOT / "docs/guide" / f"{name.replace('_', '-')}.md"
            self.assertIn(f"examples/{name}.c", page.read_text(encoding="utf-8"))

    def test_has_steps_that_fit_on_a_slide(self) -> None:
        for where, step in steps():
            self.assertLessEqual(len(step["explanation"]), LONGEST_EXPLANATION, where)
            self.assertLessEqual(len(step["values"]), MOST_BOXES, where)
            self.assertIn("c", step, where)

    def test_draws_an_arrow_for_each_count_unless_it_shows_a_fault(self) -> None:
        for where, step in steps():
            if step.get("phase") in ("mark", "scan") or where.startswith("12_"):
                continue
            for value in step["values"]:
                if not {"interned", "immutable"} & set(value.get("flags", ())):
                    self.assertEqual(value["refcount"], value["holders"], where)

    def test_the_last_shows_the_reports_of_the_debug_library(self) -> None:
        output = "".join(step.get("output", "") for step in TRACES[NAMES[-1]]["steps"])
        for blamed in "| RETVAL_ZVAL(", "| add_next_index_zval(", "| php_array_merge(":
            self.assertIn(blamed, output)


class Arguments(unittest.TestCase):
    def assert_refused(self, status: int, message: str, *command: str | Path) -> None:
        result = run(*command)
        self.assertEqual((result.returncode, result.stdout), (status, ""), command)
        self.assertIn(message, result.stderr)

    def test_each_view_is_written_to_its_file(self) -> None:
        for view, sign in ("html", "</html>"), ("dot", "digraph"), ("json", "{"), ("text", "$n"):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "a file"
                result = run(FIRST, f"--{view}", path)
                self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))
                self.assertIn(sign, path.read_text(encoding="utf-8"))

    def test_one_step_can_be_written_alone(self) -> None:
        written = json.loads(run(FIRST, "--json", "-", "--step", "2").stdout)
        self.assertEqual(
            [step["explanation"] for step in written["steps"]],
            [TRACES[NAMES[0]]["steps"][1]["explanation"]],
        )

    def test_a_lesson_refuses_what_it_cannot_do(self) -> None:
        self.assert_refused(2, "only one of", FIRST, "--dot", "-", "--json", "-")
        self.assert_refused(2, "needs a FILE", FIRST, "--dot", "--step")
        self.assert_refused(2, "a number from 1", FIRST, "--step", "0")
        self.assert_refused(2, "there are only", FIRST, "--step", "99")
        self.assert_refused(2, "the options are", FIRST, "extra")
        self.assert_refused(1, "cannot write", FIRST, "--html", BUILD / "no such folder/page")

    def test_run_lists_every_title(self) -> None:
        listed = [line.strip() for line in run(RUN, "--list").stdout.splitlines()[1:]]
        self.assertEqual(listed, [trace["title"] for trace in TRACES.values()])

    def test_run_has_help(self) -> None:
        for arguments in ["--help"], ["-h"], ["3", "--help"]:
            result = run(RUN, *arguments)
            self.assertEqual(result.returncode, 0)
            self.assertTrue(result.stdout.startswith("Usage: examples/run"))

    def test_run_refuses_mistakes_before_it_builds(self) -> None:
        script = ROOT / "tests/lessons/cufp.php"
        for number in "0", str(len(NAMES) + 1), "9" * 30:
            self.assert_refused(2, f"there is no lesson {number}", RUN, number)
        self.assert_refused(2, "neither a lesson's number nor a file", RUN, "missing.php")
        self.assert_refused(2, "cannot read", RUN, ROOT)
        self.assert_refused(2, "before '--html'", RUN, "--html", "page")
        self.assert_refused(2, "'--pdf' is not an option", RUN, "1", "--pdf")
        self.assert_refused(2, "only one of --dot and --json", RUN, "1", "--dot", "--json")
        self.assert_refused(2, "a number from 1", RUN, "1", "--step")
        self.assert_refused(2, "a number from 1", RUN, "1", "--step=x")
        self.assert_refused(2, "--gdb goes with a lesson", RUN, script, "--gdb")


if __name__ == "__main__":
    unittest.main()
