"""Pictures of both puzzles: files, plots, notebook displays and a player for the terminal.

Each kind's library is imported only when that kind is drawn.
"""

from octosnail.pictures.formats import save
from octosnail.pictures.notebook import animate
from octosnail.pictures.plots import plot_flashes, plot_survey

__all__ = ["animate", "plot_flashes", "plot_survey", "save"]
