"""What a notebook shows for a grid, a number or an animation of either."""

from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from typing import Any

from octosnail.octopus.grid import Grid
from octosnail.pictures.calls import Subject, as_subject, as_view, switch
from octosnail.pictures.formats import GRID_FORMATS, NUMBER_FORMATS
from octosnail.pictures.view import View

LARGEST_GRID = 1000  # cells a side; of a larger grid, a notebook shows this corner
PLAYER_HEIGHT = 640


def grid_png(grid: Grid) -> bytes:
    from octosnail.pictures.images import write_portrait

    file = BytesIO()
    write_portrait(file, grid, View(crop=(LARGEST_GRID, LARGEST_GRID)))
    return file.getvalue()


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
    chosen, view = as_subject(subject), as_view(options)
    formats = GRID_FORMATS if isinstance(chosen, Grid) else NUMBER_FORMATS
    suffix = ".html" if switch("player", player) or ".gif" not in formats else ".gif"
    formats[suffix].check(view)
    file = BytesIO()
    formats[suffix].write(file, chosen, view)
    if suffix == ".gif":
        gif = b64encode(file.getvalue()).decode()
        return Animation(f'<img alt="An octopus grid flashing" src="data:image/gif;base64,{gif}">')
    page = file.getvalue().decode()
    # A frame keeps the page's keys and styles apart from the notebook's.
    return Animation(
        f'<iframe title="octosnail player" sandbox="allow-scripts" width="100%" '
        f'height="{PLAYER_HEIGHT}" style="border:0" srcdoc="{escape(page)}"></iframe>'
    )
