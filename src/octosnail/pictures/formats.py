"""Which file a name's extension asks for, and who writes it."""

import os
from collections.abc import Collection, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from octosnail.errors import RequestError
from octosnail.explaining.stages import Work
from octosnail.files import whole_file
from octosnail.octopus.grid import Grid
from octosnail.pictures.view import View
from octosnail.snailfish.homework import Homework
from octosnail.snailfish.number import SnailfishNumber

Name = str | os.PathLike[str]
Subject = Grid | SnailfishNumber | Iterable[SnailfishNumber]

# Each writer is a module of this package and a function of (file, subject, view) in it.
GRID_WRITERS = {
    ".gif": ("images", "write_gif"),
    ".png": ("images", "write_png"),
    ".html": ("page", "write_grid_page"),
}
NUMBER_WRITERS = {".svg": ("trees", "write_svg"), ".html": ("page", "write_sum_page")}


def extension(path: Name, known: Collection[str], purpose: str) -> str:
    """The extension of `path`, if a file of that kind can go there."""
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise RequestError(f"{path}: the extensions for {purpose} are {', '.join(known)}")
    if os.path.isdir(path) or os.fspath(path).endswith(("/", os.sep)):
        raise RequestError(f"{path}: this is a folder; name a file")
    if not Path(path).parent.is_dir():
        raise RequestError(f"{path}: there is no folder {Path(path).parent}")
    return suffix


def as_subject(subject: Subject | Work) -> Grid | Work:
    if isinstance(subject, Grid | Work):
        return subject
    numbers = Homework([subject] if isinstance(subject, SnailfishNumber) else subject)
    if not numbers:
        raise ValueError("there are no numbers to draw")
    return Work.of(numbers)


def save(subject: Subject | Work, path: Name, **options: Any) -> None:
    """Draw a grid as .gif, .png or .html, or a number or several to add as .svg or .html.

    The options are those of `octosnail show`: `steps` (a count or a range), `waves`, `scale`,
    `fps`, `digits`, `crop`, `reduce`, `title`, `max_steps` and `jobs`.
    """
    chosen, view = as_subject(subject), View(**options)
    if isinstance(chosen, Grid):
        writers, purpose = GRID_WRITERS, "a grid"
    else:
        writers, purpose = NUMBER_WRITERS, "snailfish numbers"
    module, writer = writers[extension(path, writers, purpose)]
    with whole_file(path) as file:
        getattr(import_module(f"octosnail.pictures.{module}"), writer)(file, chosen, view)
