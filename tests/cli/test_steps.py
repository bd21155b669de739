import json
import sys

from command import REPOSITORY, CommandTest, Terminal, minizval, trace_of

sys.path.append(str(REPOSITORY / "tests/php/generator"))
import programs

SHARING = "$a = range(1, 2);\n$b = $a;\n$b[] = 3;\necho count($b);"


def output_of(trace):
    return "".join(step.get("output", "") for step in trace["steps"])


def names_in(step):
    return [[entry["name"] for entry in frame["variables"]] for frame in step["frames"]]


class Steps(CommandTest):
    def test_each_statement_is_a_step_and_the_end_is_one_more(self):
        trace = trace_of(SHARING)
        self.assertEqual([step.get("line") for step in trace["steps"]], [1, 2, 3, 4, None])
        self.assertEqual(trace["source"]["lines"], SHARING.splitlines())
        self.assertEqual(output_of(trace), "3")
        self.assertNotIn("stopped", trace)

    def test_a_copy_on_write_is_told_in_words(self):
        self.assertRegex(" ".join(trace_of(SHARING)["steps"][2]["narration"]), "2 owners.*cop")

    def test_a_call_has_a_frame_with_its_own_variables(self):
        steps = trace_of("function f($p) {\n$q = 2;\n}\n$a = 1;\nf($a);")["steps"]
        inside = next(step for step in steps if step.get("line") == 2)
        self.assertEqual(names_in(inside), [["$a"], ["$p", "$q"]])
        self.assertEqual(names_in(steps[-1]), [["$a"]])

    def test_what_destructors_print_at_exit_is_kept(self):
        code = "class A { function __destruct() { echo 'bye'; } } $a = new A; exit('end ');"
        self.assertEqual(output_of(trace_of(code)), "end bye")

    def test_a_page_names_its_script_without_the_folders(self):
        page = self.folder / "page.html"
        self.assert_result(
            minizval("html", self.file("<?php $a = '</script>';"), "-o", page), 0, ""
        )
        self.assertIn("script.php", page.read_text())
        self.assertNotIn(self.folder.name, page.read_text())
        self.assertNotIn("'</script>'", page.read_text())

    def test_dot_writes_a_graph_for_each_step_or_for_the_one_asked_for(self):
        self.assertEqual(minizval("dot", "-r", SHARING).stdout.count("digraph"), 5)
        self.assertEqual(minizval("dot", "--step", 5, "-r", SHARING).stdout.count("digraph"), 1)
        self.assert_stops(minizval("dot", "--step", 6, "-r", SHARING), 2, "the last is 5")

    def test_the_detail_options_reach_the_steps(self):
        step = trace_of(SHARING, "--buckets", "--zvals")["steps"][0]
        self.assertEqual(sorted(step["detail"]), ["buckets", "zvals"])


class Arrows(CommandTest):
    def assert_counts_equal_holders(self, source):
        steps = json.loads(minizval("json", "-", stdin=source).stdout)["steps"]
        self.assertGreater(len(steps), 3)
        for step in steps:
            for value in [] if "phase" in step else step["values"]:
                if not {"interned", "immutable"} & set(value.get("flags", [])):
                    where = f"{value['text']} on line {step.get('line')}"
                    self.assertEqual(value["refcount"], value["holders"], where)

    def test_a_literal_is_drawn_as_the_holder_that_it_is(self):
        step = trace_of("$a = [1, 2];")["steps"][0]
        entries = [entry for frame in step["frames"] for entry in frame["variables"]]
        self.assertEqual([entry.get("role") for entry in entries], [None, "hidden"])
        self.assertEqual([value["refcount"] for value in step["values"]], [2])

    def test_every_count_has_a_holder_while_a_built_in_calls_back(self):
        self.assert_counts_equal_holders("""<?php
            class Noisy { function __toString() { return 'n'; } function __destruct() { $x = 1; } }
            function keep($first, ...$rest) { return [$first]; }
            $a = [str_repeat('k', 2) => range(1, 2), new Noisy, str_repeat('s', 2)];
            array_map('keep', $a); array_map('keep', $a, $a); array_filter($a, 'keep', 1);
            array_reduce($a, 'keep', $a); usort($a, 'keep'); array_walk($a, 'keep', $a);
            call_user_func_array('array_map', ['keep', $a]); cufp('keep', $a)($a);
            $b = [new Noisy, new Noisy, str_repeat('s', 2)];
            sort($b, SORT_STRING); implode($b); sprintf('%5s%s', ...$b); array_keys($b, 'n');
            $c = [new Noisy, new Noisy]; array_splice($c, 0);
            extract([str_repeat('b', 1) => $a]);
        """)

    def test_every_count_has_a_holder_while_a_container_dies_and_after_an_error(self):
        self.assert_counts_equal_holders("""<?php
            class Sore { function __destruct() { if (isset($GLOBALS['end'])) throw new Error; } }
            $name = str_repeat('n', 2); $$name = 1;
            $a = [new Sore, $name, new Sore, range(1, 2)];
            unset($a);
            $end = new Sore;
        """)

    def test_every_count_has_a_holder_in_generated_programs(self):
        for seed in range(1, 6):
            with self.subTest(seed=seed):
                self.assert_counts_equal_holders(programs.source(programs.statements(seed)))


class StoppingEarly(CommandTest):
    def stopped_trace(self, code, message, *options):
        result = minizval("json", *options, "-r", code)
        self.assert_stops(result, 255, message)
        trace = json.loads(result.stdout)
        self.assertIn("stopped", trace)
        return trace

    def test_an_endless_loop_stops_at_the_step_limit(self):
        trace = self.stopped_trace("while (true) {}", "limit of 1000 steps")
        self.assertEqual(len(trace["steps"]), 1000)

    def test_endless_recursion_stops_at_the_step_limit(self):
        code = "function f($a) { try { f([$a]); } finally { f(1); } } f(1);"
        self.assertEqual(len(self.stopped_trace(code, "limit of 9", "--max-steps", 9)["steps"]), 9)

    def test_the_steps_before_an_uncaught_exception_are_kept(self):
        trace = self.stopped_trace("$a = [1];\n$a->p = 2;", ":2: Uncaught Error")
        self.assertEqual(trace["steps"][0]["line"], 1)
        self.assertIn("Line 2: Uncaught Error", trace["stopped"])
        self.assertIn("Fatal error: Uncaught Error", output_of(trace))

    def test_the_steps_before_memory_runs_out_are_kept(self):
        trace = self.stopped_trace("$a = [1];\n$s = str_repeat('x', 1 << 30);", "memory")
        self.assertIn("$a", names_in(trace["steps"][0])[0])

    def test_a_syntax_error_is_a_step_at_its_line(self):
        self.assertEqual(
            self.stopped_trace("$a = 1;\n$b = ;", "syntax error")["steps"][0]["line"], 2
        )


class Writing(CommandTest):
    def test_the_script_is_never_overwritten(self):
        script = self.file("<?php $a = 1;")
        link = self.folder / "link.html"
        link.symlink_to(script)
        self.assert_stops(minizval("html", script, "-o", link), 2, "would overwrite the script")
        with script.open("rb") as source:
            self.assert_stops(minizval("html", "-", "-o", link, stdin=source), 2, "would overwrite")
        self.assertEqual(script.read_text(), "<?php $a = 1;")

    def test_the_output_file_is_left_alone_if_the_script_cannot_be_read(self):
        page = self.file("old", "page.html")
        self.assert_stops(
            minizval("html", self.folder / "missing.php", "-o", page), 1, "cannot read"
        )
        self.assertEqual(page.read_text(), "old")

    def test_a_file_that_cannot_be_written_is_named(self):
        for path in (self.folder / "no" / "page.html", "/dev/full"):
            self.assert_stops(minizval("html", "-r", "1;", "-o", path), 1, f"cannot write {path}")


class Stepping(CommandTest):
    def test_without_a_terminal_every_step_is_printed(self):
        text = minizval("step", "-r", SHARING).stdout
        self.assertRegex(text, r"(?si)step 1 of 5.*step 5 of 5")
        self.assertNotIn("\x1b", text)

    def test_keys_step_forward_and_back_and_quit(self):
        with Terminal("step", self.file("<?php\n" + SHARING)) as terminal:
            for key, step in (("", 1), ("n", 2), ("n", 3), ("b", 2)):
                terminal.type(key)
                terminal.read_until(f"{step} of 5")
            terminal.type("q")
            self.assertEqual(terminal.wait(), (0, True))

    def test_ctrl_c_leaves_the_terminal_as_it_was(self):
        with Terminal("step", "-r", SHARING) as terminal:
            terminal.read_until("1 of 5")
            terminal.type("\x03")
            self.assertTrue(terminal.wait()[1])
