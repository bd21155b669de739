"""The text view, through a pipe and through a pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import termios
import unicodedata
import unittest

from scenes import PROGRAM, SMALL, view

KEYS_LINE = "q quit"
ENTER_SCREEN, LEAVE_SCREEN = "\033[?1049h", "\033[?25h\033[?1049l"
COLOUR = re.compile("\033\\[[0-9;]*m")
PATIENCE = 60
USUAL = {"NO_COLOR": "", "TERM": "xterm"}


def width(line):
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in line)
    return len(line) + wide - sum(unicodedata.combining(character) > 0 for character in line)


class Terminal:
    """A scene being browsed on a pseudo-terminal, of 24 by 80 as far as it can tell."""

    def __init__(self, test, scene, ending=KEYS_LINE, launcher=(), **environment):
        command = [*launcher, PROGRAM, scene, "browse"]
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.signal(signal.SIGQUIT, signal.SIG_IGN)
            os.execvpe(command[0], command, {**os.environ, **USUAL, **environment})
        test.addCleanup(os.close, self.fd)
        self.screen = self.read_until(ending)

    def read_until(self, ending):
        data = b""
        while ending.encode() not in data:
            assert select.select([self.fd], [], [], PATIENCE)[0], data
            data += os.read(self.fd, 65536)
        return data.decode()

    def press(self, *keys):
        for key in keys:
            os.write(self.fd, key.encode())
            self.screen = self.read_until(KEYS_LINE)
        return COLOUR.sub("", self.screen)

    def resize(self, rows, columns):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        return COLOUR.sub("", self.read_until(KEYS_LINE))

    def is_restored(self):
        usual = termios.ECHO | termios.ICANON
        return termios.tcgetattr(self.fd)[3] & usual == usual

    def end_with(self, key):
        os.write(self.fd, key.encode())
        self.read_until(LEAVE_SCREEN)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class WithoutATerminal(unittest.TestCase):
    def test_every_step_is_printed_plainly(self):
        text = view("sharing", "browse")
        self.assertEqual(re.findall(r"Step (\d) of 5", text), list("12345"))
        for words in ["When is an array copied?", "Predict: Does $a", "Printed  bound", "php-src"]:
            self.assertIn(words, text)

    def test_every_line_fits_80_columns_and_has_no_control_character(self):
        for scene in [*SMALL, "large", "tangle"]:
            for line in view(scene, "text").split("\n"):
                self.assertLessEqual(width(line), 80, line)
                self.assertNotRegex(line, "[\0-\x1f\x7f-\x9f\u202e]")

    def test_boxes_keep_their_shape_around_wide_characters(self):
        rows = re.findall(r"^.. ?[┌│└].*?[┐│├┘]", view("hostile", "text"), re.MULTILINE)
        self.assertTrue(any("日本語" in row for row in rows))
        self.assertEqual({width(row) for row in rows}, {60})

    def test_one_step_is_its_story_and_its_heap(self):
        self.assertEqual(
            view("sharing", "text", "1"),
            """\
  • Array @1 is shared with $b, not copied: refcount 1 → 2.

  ┌ main ──────────────────────────────────────────────────┐
  │ $a  array(2) @1                                        ├──┐
* │ $b  array(2) @1                                        ├──┤
  │ $c  undef                                              │  │
  └────────────────────────────────────────────────────────┘  │
* ┌ @1 array(2) ─────────────────────────── refcount 1 → 2 ┐◀─┘
  │ 0 => 1                                                 │
  │ 1 => "two" @2                                          ├──┐
  └────────────────────────────────────────────────────────┘  │
  [ @2 "two" ────────────────────────────────── refcount 1 ]◀─┘
""",
        )

    def test_a_reference_to_a_scalar_takes_one_row(self):
        self.assertRegex(view("suspects", "text"), r"\[ @\d reference: 7 ─+ refcount 1 \]")

    def test_a_count_that_differs_from_its_arrows_is_accounted_for(self):
        self.assertIn("1 arrow not counted", view("bugs", "text"))
        self.assertIn("1 count with no known owner", view("bugs", "text"))
        self.assertIn("1 owner not drawn", view("long_tail", "text"))
        self.assertIn("grey · 1 subtracted on trial", view("cycles", "text"))


class OnATerminal(unittest.TestCase):
    def test_keys_step_both_ways_and_stop_at_the_ends(self):
        terminal = Terminal(self, "sharing")
        self.assertIn(ENTER_SCREEN, terminal.screen)
        self.assertIn("When is an array copied?", terminal.press("b"))
        self.assertIn("Step 2 of 5", terminal.press("n", "\033[C"))
        self.assertIn("Step 1 of 5", terminal.press("\033OD"))
        self.assertRegex(terminal.press("G", "\r"), "(?s)What to remember.*The end")
        self.assertIn("Earlier  bound", terminal.press("b"))
        self.assertIn("When is an array copied?", terminal.press("\033[1~", "\033[15~", "\033x"))
        self.assertFalse(terminal.is_restored())
        self.assertEqual(terminal.end_with("q"), 0)
        self.assertTrue(terminal.is_restored())

    def test_a_prediction_is_asked_before_its_answer_shows(self):
        terminal = Terminal(self, "sharing")
        question = terminal.press("n", "n", "n")
        self.assertIn("Does $a see the write?", question)
        self.assertIn("$b[] = 3.0;", question)
        self.assertNotIn("@3", question)
        self.assertIn("this write copied it", terminal.press("\r"))
        self.assertEqual(terminal.end_with("\x04"), 0)

    def test_a_tall_step_scrolls(self):
        terminal = Terminal(self, "interpreter")
        top = terminal.press("n")
        self.assertRegex(top, r"↓ \d+ more")
        self.assertEqual(top.count("\n"), 23)
        self.assertNotIn("Step 2", terminal.press("\033[B"))
        self.assertIn("Step 2", terminal.press("k"))
        self.assertNotIn("↓", terminal.press("\033[6~", "\033[6~"))
        self.assertIn("Step 2", terminal.press("\033[5~", "\033[5~"))
        terminal.end_with("q")

    def test_space_reads_to_the_end_of_a_tall_step_before_it_goes_on(self):
        terminal = Terminal(self, "interpreter")
        self.assertIn("space ↓", terminal.press("n"))
        self.assertNotIn("Step", terminal.press(" "))
        self.assertIn("Step 3", terminal.press(" "))
        terminal.end_with("q")

    def test_on_a_low_screen_the_picture_comes_before_the_c(self):
        terminal = Terminal(self, "sharing")
        terminal.press("n")
        self.assertRegex(terminal.resize(30, 80), r"(?s)array_init.*was created.*@2 .two")
        low = terminal.resize(15, 80)
        self.assertRegex(low, r"(?s)\$a = \[1, 'two'\];.*has 1 owner.*@2 .two")
        self.assertNotIn("array_init", low)
        self.assertRegex(terminal.press(" "), r"(?s)array_init.*was created")
        terminal.end_with("q")

    def test_a_wide_screen_has_the_heap_beside_the_words(self):
        terminal = Terminal(self, "sharing")
        terminal.press("n")
        self.assertRegex(terminal.resize(24, 120), "Step 1 of 5 ━{34}\033\\[52G  ┌ main")
        self.assertNotIn("G  ┌", terminal.resize(24, 100))
        terminal.end_with("q")

    def test_details_open_and_close(self):
        terminal = Terminal(self, "sharing")
        self.assertIn("packed · size 8 · used 2", terminal.press("n", "a"))
        self.assertNotIn("packed", terminal.press("a"))
        self.assertIn("IS_ARRAY (7) · refcounted · collectable", terminal.press("z"))
        terminal.end_with("q")

    def test_no_color_is_honoured(self):
        for no_color, is_coloured in [("", True), ("1", False)]:
            terminal = Terminal(self, "scalars", NO_COLOR=no_color)
            self.assertEqual(bool(COLOUR.search(terminal.screen)), is_coloured)
            terminal.end_with("q")

    def test_a_dumb_terminal_gets_every_step_plainly(self):
        terminal = Terminal(self, "sharing", "zend_types.h", TERM="dumb")
        self.assertNotIn("\033", terminal.screen)
        self.assertEqual(os.waitpid(terminal.pid, 0)[1], 0)

    def test_ctrl_c_restores_the_terminal_and_still_interrupts(self):
        terminal = Terminal(self, "sharing")
        self.assertEqual(terminal.end_with("\x03"), -signal.SIGINT)
        self.assertTrue(terminal.is_restored())

    def test_after_a_signal_that_does_not_end_the_program_the_step_comes_back(self):
        terminal = Terminal(self, "sharing")
        terminal.press("n")
        os.kill(terminal.pid, signal.SIGQUIT)
        before, after = terminal.read_until(KEYS_LINE).split(ENTER_SCREEN)
        self.assertIn(LEAVE_SCREEN, before)
        self.assertIn("Step 1 of 5", after)
        self.assertEqual(terminal.end_with("q"), 0)

    def test_ctrl_z_gives_the_terminal_back_until_fg(self):
        shell = ["bash", "-mc", '"$@"; echo suspended; read -r; fg', "bash"]
        terminal = Terminal(self, "sharing", launcher=shell)
        terminal.press("n")
        os.write(terminal.fd, b"\x1a")
        self.assertIn(LEAVE_SCREEN, terminal.read_until("suspended"))
        self.assertTrue(terminal.is_restored())
        self.assertIn("Step 1 of 5", terminal.press("\n"))
        self.assertEqual(terminal.end_with("q"), 0)

    def test_a_trace_without_steps_says_so(self):
        terminal = Terminal(self, "nothing")
        self.assertIn("No step was recorded.", terminal.screen)
        terminal.end_with("q")


if __name__ == "__main__":
    unittest.main()
