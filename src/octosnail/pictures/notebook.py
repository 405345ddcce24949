"""What a notebook shows for a grid, a number or an animation of either."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from typing import Any, BinaryIO, TypeVar

from octosnail.octopus.grid import Grid
from octosnail.pictures.formats import Subject, as_subject
from octosnail.pictures.view import View

LARGEST_GRID = 1000  # cells a side; of a larger grid, a notebook shows this corner
PLAYER_HEIGHT = 640

Drawn = TypeVar("Drawn")


def in_memory(write: Callable[[BinaryIO, Drawn, View], None], subject: Drawn, view: View) -> bytes:
    file = BytesIO()
    write(file, subject, view)
    return file.getvalue()


def grid_png(grid: Grid) -> bytes:
    from octosnail.pictures.images import write_portrait

    return in_memory(write_portrait, grid, View(crop=(LARGEST_GRID, LARGEST_GRID)))


@dataclass(frozen=True)
class Animation:
    """Plays when it is the result of a notebook's cell."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return self.html


def animate(subject: Subject, *, player: bool = False, **options: Any) -> Animation:
    """A grid as a GIF, or with `player`, as the page with controls. A sum always gets the page.

    The options are those of `save`.
    """
    from octosnail.pictures.images import write_gif
    from octosnail.pictures.page import write_grid_page, write_sum_page

    chosen, view = as_subject(subject), View(**options)
    if not isinstance(chosen, Grid):
        page = in_memory(write_sum_page, chosen, view)
    elif player:
        page = in_memory(write_grid_page, chosen, view)
    else:
        gif = b64encode(in_memory(write_gif, chosen, view)).decode()
        return Animation(f'<img alt="An octopus grid flashing" src="data:image/gif;base64,{gif}">')
    # A frame keeps the page's keys and styles apart from the notebook's.
    return Animation(
        f'<iframe title="octosnail player" sandbox="allow-scripts" width="100%" '
        f'height="{PLAYER_HEIGHT}" style="border:0" srcdoc="{escape(page.decode())}"></iframe>'
    )
