"""The gdb script, on the values of debuggee.c."""

import os
import re
import subprocess
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parent / "../../src/trace/gdb/minizval_gdb.py"
NODE = "object(Node)#1 refcount=3"
TABLE = "array(2) hash size=8 used=3 refcount=1"
TEXT = r'string(7) "a\"\x00\x1B\xFFé" refcount=1'

EXPECTED = {
    "print argument": "ADDRESS reference refcount=1",
    "up-silently": "",
    "print number": "float(1.5)",
    "print text": TEXT,
    "print *text.value.str": TEXT,
    "print empty": "array(0) immutable",
    "print reference": "reference refcount=1 = {val = true}",
    "print resource": "resource(1) refcount=1",
    "print array": f'{TABLE} = {{[-7] = int(42), ["node"] = {NODE}}}',
    "print array.value.arr": f"ADDRESS {TABLE}",
    "print *object.value.obj": f"{NODE} = {{secret = null, self = {NODE}}}",
    "print wild": "<unreadable>",
    "print (zval *)0": "(zval *) ADDRESS",
    "mzv-heap array &reference": f"""\
array --> ADDRESS {TABLE}
|-- [-7] = int(42)
`-- ["node"] --> ADDRESS {NODE}
    |-- secret = null
    `-- self --> ADDRESS {NODE} (see above)
&reference --> ADDRESS reference refcount=1
`-- val = true""",
    "mzv-heap long_list": "long_list --> ADDRESS array(100) packed size=128 used=100 refcount=1\n"
    + "".join(f"|-- [{i}] = int({i})\n" for i in range(32))
    + "`-- and 68 more",
    "mzv-heap wild": "wild = <unreadable>",
    "mzv-heap 1": "1 is not a zval or a value on the heap.",
    "mzv-heap nothing": 'No symbol "nothing" in current context.',
    "mzv-heap": "Usage: mzv-heap EXPRESSION...",
}


class Gdb(unittest.TestCase):
    def test_each_command_prints_what_is_there(self):
        commands = ["set host-charset UTF-8", "break stop_here", "run"]
        for command in EXPECTED:
            commands += ["echo =====", command]
        output = subprocess.run(
            ["gdb", "-nx", "-batch", "-x", SCRIPT]
            + [word for command in commands for word in ("-ex", command)]
            + [os.environ["PROGRAM"]],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        ).stdout
        output = re.sub(r"\b0x[0-9a-f]+", "ADDRESS", re.sub(r"\$\d+ = ", "", output))
        answers = [answer.strip() for answer in output.split("=====")[1:]]
        self.maxDiff = None
        self.assertEqual(answers, list(EXPECTED.values()))


if __name__ == "__main__":
    unittest.main()
