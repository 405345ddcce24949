"""The web page: the files in `player/` and what Python computed, as one HTML file."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import BinaryIO

from octosnail.errors import RequestError
from octosnail.explaining.frames import GLYPHS, TO_GLYPHS, span
from octosnail.explaining.stages import Work
from octosnail.octopus.grid import Grid
from octosnail.pictures import palette
from octosnail.pictures.view import SHORT_STORY, STAGES_A_SECOND, View
from octosnail.progress import Progress

MOST_BYTES = 50_000_000
FRAME_BYTES = 70  # beside its cells
MOST_LINES = 500  # a line takes about 200 actions
MOST_CHOSEN_STAGES = 100_000  # of homework with more lines than that


def enormous(most_steps: int, other_way: str) -> RequestError:
    fewer = f"at most {most_steps:,} --steps or " * (most_steps > 0)
    limit = f"the limit is {MOST_BYTES // 10**6} MB"
    return RequestError(f"the page would be enormous: {limit}; use {fewer}{other_way}")


def write_grid_page(file: BinaryIO, grid: Grid, view: View) -> None:
    view.allow("a grid's .html", "waves", "fps", "crop")
    steps = view.steps_of(grid)
    fine = view.plays_waves(grid, steps)
    # Waves come unasked wherever they cost little.
    waves = fine or len(grid.levels) * span(steps) <= SHORT_STORY
    height, width = view.shape_of(grid)
    most = MOST_BYTES // (height * width + FRAME_BYTES)
    if span(steps) >= most:
        raise enormous(0 if waves else most - 1, "fewer --steps or " * waves + "a --crop")
    moments: list[object] = []
    with Progress("Drawing", span(steps)) as progress:
        for frame in view.frames(grid, steps, waves):
            if len(moments) == most:  # Waves can only be counted as they come.
                raise enormous(frame.step - steps.start, "a --crop")
            cells = frame.cells.translate(TO_GLYPHS).decode()
            flashes = frame.flashes if frame.step else None
            moments.append([frame.title, frame.summary, int(not frame.wave), cells, flashes])
            progress.update(frame.step - steps.start + 1)
    data = {
        "glyphs": GLYPHS,
        "width": width,
        "colours": palette.CELLS,
        "inks": palette.INKS,
        "fps": view.speed(fine),
        "fine": fine,
    }
    about = f"Octopus grid, {grid.height:,} × {grid.width:,}"
    about += " (top left)" * ((height, width) != grid.shape)
    write_page(file, "grid", view.title, about, ("wave", "step"), {**data, "moments": moments})


def write_sum_page(file: BinaryIO, work: Work, view: View) -> None:
    view.allow("a sum's .html", "fps")
    lines = len(work.numbers)
    if lines > MOST_LINES and span(view.chosen_stages) > MOST_CHOSEN_STAGES:
        raise RequestError(
            f"a page holds up to {MOST_LINES} lines; "
            f"use --lines A B, or at most {MOST_CHOSEN_STAGES:,} --steps"
        )
    moments: list[object] = []
    size = 0
    with Progress("Drawing", lines if lines > 2 else None) as progress:
        for stage in view.stages(work):
            text, title = str(stage.number), f"{stage.sum.title}: {stage.label}"
            marks = list(stage.marks(text))
            moments.append([title, stage.outlook, int(not stage.next), text, marks])
            size += len(text) + 3 * FRAME_BYTES
            if size > MOST_BYTES:
                raise enormous(len(moments) - 1, "--lines A B")
            progress.update(stage.sum.line)
    data = {
        "colours": palette.LEVELS,
        "fps": view.fps or STAGES_A_SECOND,
        "fine": True,
        "moments": moments,
    }
    about = "Snailfish " + (f"homework, {lines:,} lines" if lines > 2 else "arithmetic")
    write_page(file, "tree", view.title, about, ("action", "sum"), data)


def write_page(
    file: BinaryIO, script: str, title: str, about: str, units: Sequence[str], data: object
) -> None:
    """Each of `data["moments"]` is [title, detail, whether it ends a step or sum, ...]."""

    def part(name: str) -> str:
        return (files("octosnail.pictures") / "player" / name).read_text("utf-8")

    names = ("BACKGROUND", "PANEL", "TEXT", "FAINT", "BRANCH", "FLASHING", "FLASHED")
    colours = {name.lower(): getattr(palette, name) for name in names} | palette.ROLES
    page = Template(part("page.html")).substitute(
        title=escape(title or about),
        about=escape(about) * bool(title),
        fine=units[0],
        coarse=units[1],
        colours="".join(f"--{name}:{colour};" for name, colour in colours.items()),
        style=part("page.css"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=part(f"{script}.js") + part("controls.js"),
    )
    file.write(page.encode(errors="replace"))
