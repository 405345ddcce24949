"""The grids or snailfish numbers in a log, among whatever else was printed."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from octosnail.checker.plain import plain_lines

Rows = tuple[tuple[int, ...], ...]

WRAPPED = re.compile(r"\b(?:np|numpy)\.\w+\((-?\d+)\.?0?\)")  # np.int64(5), in a list
# A run that ends inside a word is matched and then dropped: failing on it would take square time.
RUN = re.compile(
    r"""(?<![\w.])([\[(]{0,8}+['"]?-?\d(?:[\d\s,|'"()\[\]-]|\.0?(?!\d))*+)(?=([\w:.])?)"""
)
LEVEL = re.compile(r"(?<![\d.])-?\d+")
STEP = re.compile(
    r"(?:step|iteration|round|turn|gen\w{0,7})\W{0,4}(\d{1,6})|(\d{1,6}) steps?", re.I
)
BRACKETED = re.compile(r"[\[(][\d\s,()\[\]]*+")
BRACKET = re.compile(r"[\[\]]")
LEAF = re.compile(r"\d{1,9}")
SQUARE = str.maketrans("()", "[]")
DEEPEST = 400  # pairs; a solver that reduces only at the end gets one deeper with each line


class LoggedGrid(NamedTuple):
    line: int
    rows: Rows
    step: int | None  # the number in the nearest heading, such as "After step 3"


class LoggedNumber(NamedTuple):
    line: int
    text: str  # as the puzzle writes it


class Row(NamedTuple):
    line: int
    levels: tuple[int, ...]
    paragraph: int


def read_grids(text: str, height: int, width: int) -> Iterator[LoggedGrid]:
    """Rows are digits, or numbers parted in any usual way; a line holds one row or several."""
    block: list[Row] = []  # rows with nothing but blank lines between them
    step, paragraph = None, 0
    for number, line in enumerate(plain_lines(text), 1):
        rows = rows_in(line, height, width)
        heading = STEP.search(line)
        if len(rows) >= height or (not rows and line.strip(" \t[](),")):
            yield from grids_in(block, height, step)
            block, step = [], None if block else step
        if heading and not block:
            step = int(heading[1] or heading[2])
        paragraph += not rows
        block += [Row(number, levels, paragraph) for levels in rows]
    yield from grids_in(block, height, step)


def grids_in(block: list[Row], height: int, step: int | None) -> Iterator[LoggedGrid]:
    """Blank lines part the grids, unless they come after every row."""
    paragraphs = [list(rows) for _, rows in groupby(block, lambda row: row.paragraph)]
    for rows in paragraphs if any(len(rows) >= height for rows in paragraphs) else [block]:
        if len(rows) % (height + 1) == 0 and all(map(is_ruler, rows[:: height + 1])):
            rows = [row for index, row in enumerate(rows) if index % (height + 1)]
        for start in range(0, len(rows) - height + 1, height):
            levels = tuple(row.levels for row in rows[start : start + height])
            yield LoggedGrid(rows[start].line, levels, step)
            step = None


def is_ruler(row: Row) -> bool:
    """Whether it numbers the columns."""
    return len(row.levels) > 2 and all(level == at % 10 for at, level in enumerate(row.levels))


def rows_in(line: str, height: int, width: int) -> list[tuple[int, ...]]:
    if len(line) == width and line.isascii() and line.isdigit():
        return [tuple(map(int, line))]
    line = WRAPPED.sub(r"\1", line)
    for run in reversed([run for run, in_word in RUN.findall(line) if not in_word]):
        # What stands before the first bracket may be a step's number.
        for part in (run, run[max(0, run.find("[")) :]):
            levels = levels_in(LEVEL.findall(part), height, width, run.strip() == line.strip())
            if len(levels) in (width, height * width):
                return [tuple(levels[at : at + width]) for at in range(0, len(levels), width)]
    return []


def levels_in(words: list[str], height: int, width: int, is_whole_line: bool) -> list[int]:
    if len(words) == 2 and len(words[0]) <= 3 < len(words[1]):  # a row after its number
        words, is_whole_line = words[1:], False
    if len(words) in (1, height) and width > 1 and all(word.isdigit() for word in words):
        if {*map(len, words)} == {width} or [*map(len, words)] == [height * width]:
            return [int(digit) for word in words for digit in word]
        if is_whole_line and len(words) == 1 and width < len(words[0]) <= 2 * width:
            return run_together(words[0], width)
    return [int(word) for word in words] if all(len(word) <= 3 for word in words) else []


def run_together(digits: str, width: int) -> list[int]:
    """A row printed without spaces although some levels are above 9, which makes it too long.
    Which digits belong together is a guess, so such rows are best compared as text."""
    words = list(digits)
    for pair in ("10", "1[1-9]"):
        at = 0
        while len(words) > width and at < len(words) - 1:
            if re.fullmatch(pair, words[at] + words[at + 1]):
                words[at : at + 2] = [words[at] + words[at + 1]]
            at += 1
    return list(map(int, words))


def read_numbers(text: str) -> Iterator[LoggedNumber]:
    """Whole numbers on one line each, as lists or nested tuples. A list of them gives each."""
    for number, line in enumerate(plain_lines(text), 1):
        for run in BRACKETED.findall(line):
            if "[" not in run and "(" not in run[1:]:  # a point, or a call
                continue
            squared = run.translate(SQUARE) if "[" not in run else re.sub("[()]", " ", run)
            for bracketed in outermost(re.sub(r"(?<=[\d\]])\s+(?=\d)", ";", squared)):
                plain = "".join(bracketed.split())
                inner = [plain] if is_number(plain) else list(outermost(plain[1:-1]))
                is_list = len(inner) > 2 and f"[{','.join(inner)}]" == plain
                if inner == [plain] or (is_list and all(map(is_number, inner))):
                    yield from (LoggedNumber(number, each) for each in inner)


def outermost(text: str) -> Iterator[str]:
    """The bracketed parts that lie in no other. One never closed hides all that it holds."""
    depth = start = 0
    for bracket in BRACKET.finditer(text):
        if bracket[0] == "[":
            start, depth = start if depth else bracket.start(), depth + 1
        elif depth:
            depth -= 1
            if not depth:
                yield text[start : bracket.end()]


def is_number(text: str) -> bool:
    shape = LEAF.sub("0", text) if text.isascii() else ""
    for _ in range(DEEPEST):
        if shape == (shape := shape.replace("[0,0]", "0")):
            break
    return shape == "0"
