"""Draw a grid or snailfish numbers: live in the terminal, or to a file.

  a grid    .gif animation, .png still or sheet of frames, .html player
  numbers   .svg tree or trees of one addition, .html player

In the terminal, space pauses, the arrow keys step and q quits."""

import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import suppress
from typing import Any

from octosnail.cli import arguments, choices, inputs
from octosnail.cli.output import ANSWERED, CommandError, note, printable
from octosnail.octopus.grid import Grid
from octosnail.pictures import plot_flashes, save
from octosnail.pictures.plots import check_plot, save_plot
from octosnail.pictures.view import FASTEST, LOOKS, MOST_SCALE, SLOWEST, View

EXAMPLES = """\
octosnail show grid.txt
octosnail show grid.txt -o grid.gif
octosnail show grid.txt --step 12 --waves -o waves.png
octosnail show grid.txt --plot flashes.png
octosnail show homework.txt -o homework.html
octosnail show '[[[[1,2],3],4],5]' '[9,9]' -o sum.svg
"""


def frame_rate(text: str) -> float:
    with suppress(ValueError):
        if SLOWEST <= float(text) <= FASTEST:
            return float(text)
    raise ArgumentTypeError(f"expected a number from {SLOWEST} to {FASTEST}, found {text[:50]!r}")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("-o", "--output", metavar="OUT", help="write this file, of the kind its extension says")
    add("--plot", metavar="OUT", help="grid: plot flashes per step to a .png, .svg or .pdf")
    choices.add_choices(
        parser,
        step_help="just step N; an animation shows its waves",
        steps_help="steps A to B, or 1 to N (default: until a small grid synchronises); "
        "for numbers, a step is an addition, explode or split",
    )
    add = parser.add_argument
    add("--fps", type=frame_rate, metavar="N", help="frames a second")
    scale = arguments.number_from(1, MOST_SCALE)
    add("--scale", type=scale, metavar="N", help=".gif, .png: pixels a cell")
    add("--digits", action=BooleanOptionalAction, help=".gif, .png: write each cell's level on it")
    add("--crop", type=arguments.size, metavar="HxW", help="grid: draw only its top left corner")
    add("--reduce", action="store_true", help=".svg: draw every stage, of any number of lines")


def run(args: Namespace) -> int:
    target = args.output if args.plot is None else args.plot
    if target is None and not (sys.stdout and sys.stdout.isatty()):
        raise CommandError("show plays only on a terminal; to write a file, add -o OUT")
    if target is None and os.environ.get("TERM") == "dumb":
        raise CommandError("this terminal (TERM=dumb) cannot animate; to write a file, add -o OUT")
    name, subject = choices.chosen_input(args)
    if name and target and is_input(target, name):
        raise CommandError(f"{target}: this is the input; choose another name for the picture")
    options: dict[str, Any] = {
        "steps": choices.chosen_steps(args),
        "title": printable(os.path.basename(name)) if name and is_file(name) else "",
        "max_steps": args.max_steps,
        "jobs": args.jobs,
    }
    looks = {look: getattr(args, look) for look in LOOKS}
    if target is None:
        from octosnail.pictures.terminal import play

        play(subject, View(**options, **looks))
        return ANSWERED
    # By default this signal skips all cleaning up, and would leave a large draft behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if args.plot is None:
        save(subject, target, **options, **looks)
    elif isinstance(subject, Grid):
        View(**looks).allow("a plot")
        check_plot(target)
        save_plot(plot_flashes(subject, **options), target)
    else:
        raise CommandError("--plot is for a grid; to draw numbers, use -o OUT")
    note(f"saved {target}")
    return ANSWERED


def is_file(name: str) -> bool:
    return name != inputs.STANDARD_INPUT and not isinstance(name, inputs.OwnInput)


def is_input(target: str, name: str) -> bool:
    """Under any name or link, or redirected to standard input."""
    with suppress(OSError):
        return os.path.samestat(os.stat(target), os.stat(name) if is_file(name) else os.fstat(0))
    return False
