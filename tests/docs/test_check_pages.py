"""check_pages.py on a small manual that has each kind of fault."""

import tempfile
import unittest
from pathlib import Path

from check_pages import faults_in

FILES = {
    "src/real.c": "void mzv_real(void) {\n    work();\n}\n",
    "docs/topic.md": "# A `real` topic\n",
    "docs/orphan.md": "# Orphan\n",
    "README.md": """
[good](docs/topic.md#a-real-topic), [bad](docs/topic.md#other), <img src="gone.png">,
`src/real.c`, `src/*.c`, `src/NAME.c`, `src/gone.c`, `mzv_real()`, `mzv_gone()`, `$a[0](1)`.

```c src/real.c
work();
```

```c src/real.c
rest();
```
""",
}


class CheckPages(unittest.TestCase):
    def test_each_fault_is_found_and_nothing_else(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            for name, text in FILES.items():
                (root / name).parent.mkdir(exist_ok=True)
                (root / name).write_text(text)
            faults = list(faults_in(root))
        self.assertEqual(
            faults,
            [
                "README.md: topic.md has no heading #other",
                "README.md: the link to gone.png leads nowhere",
                "README.md: src/gone.c does not exist",
                "README.md: an excerpt is not in src/real.c",
                "README.md: mzv_gone is not in the source",
                "docs/orphan.md: no page links to it",
            ],
        )


if __name__ == "__main__":
    unittest.main()
