from command import CommandTest, Terminal, minizval


class Prompt(CommandTest):
    def test_the_heap_is_drawn_after_each_statement(self):
        result = minizval(stdin="$a = range(1, 2);\n\n$b = $a;\n$b[] = 3;\n")
        self.assertRegex(result.stdout, r"(?s)\$a.*\$b.*2 owners")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_statement_may_span_lines(self):
        self.assertIn(
            "=42\n", minizval(stdin="function f() {\nreturn 42;\n}\necho '=',\nf();").stdout
        )

    def test_a_pasted_file_works_with_its_tag_and_line_endings(self):
        result = minizval(stdin="<?php\r\n$a = 6;\r\necho '=', $a * 7;\r\n")
        self.assertIn("=42\n", result.stdout)
        self.assertNotIn("error", result.stdout)

    def test_variables_survive_every_kind_of_error(self):
        errors = ["$b = ;", "throw new Error;", "yield;", "function f() { f(); } f();", "break;"]
        result = minizval(stdin="\n".join(["$a = 6;", *errors, "echo '=', $a * 7;"]))
        self.assertRegex(result.stdout, r"(?s)Parse error.*Uncaught Error.*=42\n")
        self.assert_stops(result, 0, "generators are not supported")

    def test_exit_ends_the_prompt_and_runs_the_destructors(self):
        code = "$a = new class { function __destruct() { echo 'bye'; } };\nexit(3);\necho 'more';"
        result = minizval(stdin=code)
        self.assertEqual((result.returncode, result.stdout[-4:]), (3, "bye\n"))

    def test_exit_needs_no_semicolon(self):
        self.assert_result(minizval(stdin="exit\necho 'more';"), 0, "")

    def test_an_unfinished_statement_at_the_end_is_reported(self):
        self.assert_stops(minizval(stdin="echo 1"), 255, "in the middle of a statement")

    def test_a_collection_is_played_phase_by_phase(self):
        text = minizval(stdin="$a = [&$a];\nunset($a);\ngc_collect_cycles();").stdout
        self.assertRegex(text, r"(?s)purple.*grey.*white.*freed by the collector")

    def test_a_long_session_goes_on_drawing_and_printing(self):
        text = minizval(stdin="$n = 0;\n" + 1100 * "$n++;\n" + "echo '=', $n;").stdout
        self.assertEqual(text.count("{main}"), 1102)
        self.assertIn("=1100\n", text)


class OnATerminal(CommandTest):
    def test_it_prompts_for_more_and_leaves_on_ctrl_d(self):
        with Terminal() as terminal:
            terminal.read_until("php> ")
            terminal.type("echo strtoupper('é\n")
            terminal.read_until("...> ")
            terminal.type("a');\n")
            self.assertIn("é\r\nA", terminal.read_until("php> "))
            terminal.type("\x04")
            self.assertEqual(terminal.wait(), (0, True))

    def test_ctrl_d_may_be_typed_while_a_statement_runs(self):
        with Terminal() as terminal:
            terminal.read_until("php> ")
            terminal.type("echo 6 * 111, PHP_EOL; for ($i = 0; $i < 100000; $i++);\n")
            terminal.read_until("666")
            terminal.type("\x04")
            self.assertEqual(terminal.wait(), (0, True))

    def test_ctrl_c_stops_an_endless_loop_and_keeps_the_variables(self):
        with Terminal() as terminal:
            terminal.read_until("php> ")
            terminal.type("$a = 6; echo $a * 111, PHP_EOL; while (true) {}\n")
            terminal.read_until("666")
            terminal.type("\x03")
            self.assertIn("interrupted", terminal.read_until("php> "))
            terminal.type("exit($a);\n")
            self.assertEqual(terminal.wait(), (6, True))

    def test_ctrl_c_at_the_prompt_drops_the_statement_and_keeps_the_variables(self):
        with Terminal() as terminal:
            terminal.read_until("php> ")
            terminal.type("$a = 7;\n'unfinished\n")
            terminal.read_until("...> ")
            terminal.press_until("\x03", "php> ")
            terminal.type("exit(clone\tnew stdClass ? $a : 0);\n")
            self.assertEqual(terminal.wait(), (7, True))

    def test_a_signal_that_ends_the_prompt_leaves_the_terminal_as_it_was(self):
        with Terminal() as terminal:
            terminal.read_until("php> ")
            terminal.type("$half")
            terminal.read_until("$half")
            terminal.process.terminate()
            self.assertTrue(terminal.wait()[1])
