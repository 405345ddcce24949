"""What a program wrote, without what it meant for the terminal."""

import re
from collections.abc import Iterator

ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)?|[ -/]*[0-~])")
LINE = re.compile(r"^.*", re.MULTILINE)


def plain_lines(text: str) -> Iterator[str]:
    """Each line without its colours and cursor movements."""
    for line in LINE.finditer(text):
        yield ESCAPE.sub("", line[0]) if "\x1b" in line[0] else line[0]
