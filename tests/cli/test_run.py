import re

from command import REPOSITORY, CommandTest, minizval


class Running(CommandTest):
    def test_a_file_is_named_by_its_absolute_path(self):
        script = self.file("<?php echo __FILE__;")
        roundabout = self.folder / ".." / self.folder.name / script.name
        self.assert_result(minizval("run", roundabout), 0, str(script))

    def test_a_dash_reads_standard_input(self):
        for arguments in (["run", "-"], ["-"]):
            result = minizval(*arguments, stdin="<?php echo __FILE__;")
            self.assert_result(result, 0, "Standard input code")

    def test_code_on_the_command_line_needs_no_tag(self):
        for command in (["run"], []):
            self.assert_result(minizval(*command, "-r", "echo __FILE__;"), 0, "Command line code")

    def test_the_exit_status_is_the_scripts(self):
        for code, status in (("exit(7);", 7), ("exit(-1);", 255), ("exit(256);", 0)):
            self.assert_result(minizval("-r", code), status, "")

    def test_an_uncaught_exception_is_printed_as_php_prints_it(self):
        expected = (
            "\nFatal error: Uncaught Error: no in Command line code:1\n"
            "Stack trace:\n#0 {main}\n  thrown in Command line code on line 1\n"
        )
        self.assert_result(minizval("-r", "throw new Error('no');"), 255, expected)

    def test_windows_line_endings_count_as_one_line_each(self):
        self.assert_result(minizval("run", self.file("<?php\r\n// a\r\necho __LINE__;")), 0, "3")

    def test_an_empty_file_prints_nothing(self):
        self.assert_result(minizval("run", self.file("")), 0, "")


class BadInput(CommandTest):
    def test_a_file_with_no_tag_is_printed_with_a_hint(self):
        result = minizval("run", self.file("echo 1;"))
        self.assertEqual(result.stdout, "echo 1;")
        self.assert_stops(result, 0, "script.php has no <?php tag")

    def test_a_file_in_utf16_gets_a_hint_that_names_the_encoding(self):
        for encoding in ("utf-16", "utf-16-be"):
            script = self.file("<?php echo 1;".encode(encoding))
            self.assert_stops(minizval("run", script), 0, "is in UTF-16")

    def test_what_cannot_be_read_is_named_with_the_reason(self):
        missing = self.folder / "missing.php"
        self.assert_stops(minizval("run", missing), 1, f"{missing}: No such file")
        self.assert_stops(minizval("run", self.folder), 1, "Is a directory")

    def test_an_endless_file_is_refused_at_the_size_limit(self):
        self.assert_stops(minizval("run", "/dev/zero"), 255, "limit")

    def test_output_that_cannot_be_written_is_a_failure(self):
        with open("/dev/full", "wb") as full:
            self.assert_stops(minizval("-r", "echo 1;", stdout=full), 1, "No space left")
            self.assert_stops(minizval("-r", "for (;;) echo 1;", stdout=full), 1, "No space left")

    def test_a_tag_in_code_gets_a_hint(self):
        self.assert_stops(minizval("-r", "<?php echo 1;"), 255, "without the <?php tag")

    def test_a_feature_outside_the_subset_is_named_before_anything_runs(self):
        script = self.file("<?php echo 'ran';\nfunction f() { yield; }")
        message = f"minizval: {script}:2: generators are not supported\n"
        self.assert_result(minizval("run", script), 255, "", message)

    def test_runaway_memory_stops_at_the_limit_and_reports_no_leak(self):
        result = minizval("-r", "function f() { for ($s = 'x';;) $s .= $s; } f();")
        self.assertIn("Allowed memory size of 134217728 bytes exhausted", result.stdout)
        self.assertEqual((result.returncode, result.stderr), (255, ""))

    def test_a_syntax_error_says_what_was_expected(self):
        result = minizval("-r", "echo 1 +;")
        self.assertIn('Parse error: syntax error, unexpected token ";"', result.stdout)
        self.assert_stops(result, 255, "Command line code:1: expected an expression")

    def test_a_built_in_names_what_it_leaves_out(self):
        cases = {
            "$a = [1]; sort($a, 6);": "SORT_NATURAL is not supported",
            "json_encode(1e999, 1 << 22);": "JsonException is not supported",
            "$o = new class { public int $n = 1; }; is_callable(1, true, $o->n);": "typed property",
            "xdebug_debug_zval('a[0]');": "in xdebug_debug_zval() is not supported",
            "$o = new class { public int $n = 1; }; array_walk($o, fn(&$v) => 0);": "typed property",
        }
        for code, message in cases.items():
            self.assert_stops(minizval("-r", code), 255, message)

    def test_built_ins_throw_at_the_nesting_limit(self):
        calls = ["var_export($a)", "json_encode($a, 0, 9999)", "count($a, 1)", "compact($a)"]
        code = "for ($a = [], $i = 0; $i < 4100; $i++) $a = [$a];"
        for call in [*calls, "define('A', $a)"]:
            code += f"try {{ {call}; }} catch (Error $e) {{ echo $e->getMessage(), PHP_EOL; }}"
        message = "Nesting level too deep: the limit is 4096 arrays and objects\n"
        self.assert_result(minizval("-r", code), 0, 5 * message)


class CommandLine(CommandTest):
    def test_a_wrong_command_line_says_what_is_wrong(self):
        cases = {
            "script.php": "use: minizval run FILE",
            "run": "run needs a FILE",
            "run a b": "'b' is one argument too many",
            "run a -r 1;": "'a' is one argument too many",
            "-r 1; -r 2;": "only once",
            "run a -o b": "go with step, html, dot and json",
            "--max-steps 5": "go with step, html, dot and json",
            "run a --zvals": "run draws nothing",
            "step a --max-steps 0": "from 1 to 100000, not '0'",
            "step a --step 2x": "not '2x'",
            "--colour": "--colour",
        }
        for line, message in cases.items():
            with self.subTest(line):
                result = minizval(*line.split())
                self.assert_stops(result, 2, message)
                self.assertTrue(result.stderr.startswith("minizval: "))

    def test_the_version_is_the_librarys(self):
        header = (REPOSITORY / "include/minizval/engine.h").read_text()
        version = re.search(r'MZV_VERSION "(.*)"', header)[1]
        self.assert_result(minizval("--version"), 0, f"minizval {version}\n")

    def test_the_man_page_and_the_manual_name_every_option_in_the_help(self):
        options = set(re.findall(r"--[a-z-]+", minizval("--help").stdout))
        self.assertIn("--max-steps", options)
        for page in ("src/cli/minizval.1.in", "docs/command.md"):
            text = (REPOSITORY / page).read_text().replace("\\-", "-")
            self.assertEqual({option for option in options if option not in text}, set())


class Xdebug(CommandTest):
    def test_a_variable_is_shown_by_name_with_its_counts(self):
        code = r"""
            class P { public $a = 1.5; protected $b = []; private $c = 'x'; }
            $s = str_repeat("'\n\0", 2);
            $r = [true, 'k' => null]; $r[] = &$r;
            $o = new P; $o->a = $o;
            $p = (object) [false, 0.1 + 0.2];
            xdebug_debug_zval('s', '$r', 'o', 'p', 'none');
        """
        expected = (
            "s: (refcount=1, is_ref=0)='\\'\\n\\000\\'\\n\\000'\n"
            "$r: (refcount=2, is_ref=1)=array (0 => (refcount=0, is_ref=0)=TRUE, "
            "'k' => (refcount=0, is_ref=0)=NULL, 1 => (refcount=2, is_ref=1)=...)\n"
            "o: (refcount=2, is_ref=0)=class P { public $a = (refcount=2, is_ref=0)=...; "
            "protected $b = (immutable, is_ref=0)=array (); private $c = (interned, is_ref=0)='x' }\n"
            "p: (refcount=1, is_ref=0)=class stdClass { public $0 = (refcount=0, is_ref=0)=FALSE; "
            "public $1 = (refcount=0, is_ref=0)=0.3 }\n"
            "none: no such symbol\n"
        )
        self.assert_result(minizval("-r", code), 0, expected)
