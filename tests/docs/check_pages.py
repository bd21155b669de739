"""Checks that what the manual points to exists. usage: check_pages.py ROOT"""

import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)\)|\b(?:src|srcset|href)=\"([^\"]+)\"")
PATH = re.compile(r"(?<![\w/.-])(?:src|include|tests|examples|docs|\.ci)/[\w./*-]*[\w/*]")
OWN_NAME = re.compile(r"\b(?:mzv|MZV|MINIZVAL)_\w*[^\W_]\b")
PLACEHOLDER = re.compile(r"NAME|NN")


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def links_in(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each relative link."""
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
    for match in LINK.finditer(prose):
        target, _, anchor = unquote(match[1] or match[2]).partition("#")
        if ":" not in target:
            yield (page.parent / target if target else page).resolve(), anchor


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for target, anchor in links_in(page):
        if not target.exists():
            yield f"the link to {target.name} leads nowhere"
        elif anchor and target.suffix == ".md" and anchor not in anchors_of(target):
            yield f"{target.name} has no heading #{anchor}"


def missing_paths(root: Path, text: str) -> Iterator[str]:
    for path in sorted(set(PATH.findall(text))):
        if not PLACEHOLDER.search(path) and not any(root.glob(path)):
            yield f"{path} does not exist"


def stale_excerpts(root: Path, text: str) -> Iterator[str]:
    """An excerpt must stand in its file line for line, however it is indented."""
    for opening, body in FENCE.findall(text):
        excerpt = re.fullmatch(r"c (\S*/\S*)", opening)
        if excerpt and (root / excerpt[1]).is_file():
            lines = read(root / excerpt[1]).splitlines(keepends=True)
            count = body.count("\n")
            windows = ("".join(lines[start : start + count]) for start in range(len(lines)))
            if textwrap.dedent(body) not in map(textwrap.dedent, windows):
                yield f"an excerpt is not in {excerpt[1]}"


def names_in_source(root: Path) -> set[str]:
    files = [root / "CMakeLists.txt"]
    for folder in ("include", "src", "examples", "tests/support"):
        files += (root / folder).rglob("*")
    return {name for file in files if file.is_file() for name in OWN_NAME.findall(read(file))}


def faults_in(root: Path) -> Iterator[str]:
    pages = sorted([*root.glob("*.md"), *root.glob("docs/**/*.md")])
    linked = {target for page in pages for target, _ in links_in(page) if target != page}
    names = names_in_source(root)
    for page in pages:
        text = read(page)
        faults = [
            *broken_links(page),
            *missing_paths(root, text),
            *stale_excerpts(root, text),
        ]
        faults += [f"{name} is not in the source" for name in {*OWN_NAME.findall(text)} - names]
        if page.name != "README.md" and page not in linked:
            faults.append("no page links to it")
        yield from (f"{page.relative_to(root)}: {fault}" for fault in faults)


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1]).resolve())) or 0)
