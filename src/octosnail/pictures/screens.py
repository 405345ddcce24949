"""One frame or stage as styled text that fits a window, in prompt_toolkit's notation."""

from collections.abc import Mapping
from itertools import count
from math import ceil
from typing import NamedTuple

from octosnail.explaining.frames import Frame
from octosnail.explaining.passages import Passage
from octosnail.explaining.stages import Role, Stage
from octosnail.pictures import palette
from octosnail.snailfish.rules import Leaves

Line = list[tuple[str, str]]  # pieces of text, each after its style

LARGEST_TILE = 3  # rows
TILES = [f"bg:{cell} {ink}" for cell, ink in zip(palette.CELLS, palette.INKS, strict=True)]
PLAIN_TILES = [""] * 10 + ["reverse bold", "bold"]
HALVES = [[f"{upper} bg:{lower}" for lower in palette.CELLS] for upper in palette.CELLS]
# Reversed, so that a role shows without colour too.
ROLES = {
    role: f"{colour} bg:{palette.BACKGROUND} bold {'underline' if role == 'receive' else 'reverse'}"
    for role, colour in palette.ROLES.items()
}


class Screen(NamedTuple):
    title: str
    detail: str
    lines: list[Line]


def grid_screen(frame: Frame, rows: int, columns: int, colour: bool) -> Screen:
    """Tiles with digits where they fit; else half a character a cell, or a sample of the cells."""
    detail = frame.summary
    if size := min(LARGEST_TILE, rows // frame.height, columns // (2 * frame.width)):
        return Screen(frame.title, detail, tiles(frame, size, 2 * size, colour))
    stride = ceil(max(frame.height / (2 * rows if colour else rows), frame.width / columns))
    if stride > 1:
        detail += f" (1 row and column in {stride})"
        frame = frame.sample(stride)
    return Screen(frame.title, detail, halves(frame) if colour else tiles(frame, 1, 1, colour))


def tiles(frame: Frame, height: int, width: int, colour: bool) -> list[Line]:
    styles, lit = TILES if colour else PLAIN_TILES, frame.lit()
    return [
        [
            (styles[cell], (glyph if line == (height - 1) // 2 else " ").center(width))
            for cell, glyph in zip(cells, glyphs, strict=True)
        ]
        for cells, glyphs in zip(lit.rows(), frame.text_rows(), strict=True)
        for line in range(height)
    ]


def halves(frame: Frame) -> list[Line]:
    rows = list(frame.lit().rows())
    lines = [
        [(HALVES[upper][lower], "▀") for upper, lower in zip(*pair, strict=True)]
        for pair in zip(rows[::2], rows[1::2], strict=False)
    ]
    if len(rows) % 2:
        lines.append([(palette.CELLS[cell], "▀") for cell in rows[-1]])
    return lines


def stage_screen(stage: Stage, rows: int, columns: int, colour: bool) -> Screen:
    """The number as text, under its tree if there is room for both."""
    text = str(stage.number)
    pieces = Passage(text, stage.marks(text)).pieces()
    characters = [(ROLES.get(role or "", ""), char) for piece, role in pieces for char in piece]
    lines = [characters[start : start + columns] for start in range(0, len(characters), columns)]
    for gap in 3, 2, 1:
        drawn = tree(stage.number, stage.roles, gap)
        if len(drawn[0]) <= columns and len(drawn) + len(lines) < rows:
            lines = [*drawn, [], *lines]
            break
    return Screen(f"{stage.sum.title}: {stage.label}", stage.outlook, lines[:rows])


def tree(number: Leaves, roles: Mapping[int, Role], gap: int) -> list[Line]:
    """A row for each depth, with `gap` spaces between the columns of leaves."""
    width = sum(len(str(value)) + gap for value, _ in number) - gap
    # Room for a pair that explodes, so that the text below keeps its place.
    lines = [[("", " ")] * width for _ in range(max(5, *(leaf.depth for leaf in number)) + 1)]
    places, left_edge = count(), 0

    def leaf(value: int) -> tuple[int, int]:
        nonlocal left_edge
        place, digits, column = next(places), str(value), left_edge
        style, depth = ROLES.get(roles.get(place, ""), "bold"), number[place].depth
        lines[depth][column : column + len(digits)] = [(style, digit) for digit in digits]
        left_edge += len(digits) + gap
        return column, depth

    def pair(left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
        middle, depth = (left[0] + right[0]) // 2, left[1] - 1
        bar = "╭" + "─" * (middle - left[0] - 1) + "┴" + "─" * (right[0] - middle - 1) + "╮"
        lines[depth][left[0] : right[0] + 1] = [(palette.BRANCH, char) for char in bar]
        return middle, depth

    number.fold(leaf, pair)
    return lines
