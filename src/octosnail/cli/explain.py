"""Show the work: a grid step by step or wave by wave, or a sum's every explode and
split, in the form that debug output usually takes."""

from argparse import ArgumentParser, Namespace

from octosnail.cli import arguments, choices
from octosnail.cli.output import ANSWERED, print_json
from octosnail.explaining.frames import frames
from octosnail.explaining.passages import grid_passages, sum_passages
from octosnail.explaining.printing import print_passages
from octosnail.explaining.records import grid_records, sum_records
from octosnail.explaining.stages import stages
from octosnail.octopus.grid import Grid
from octosnail.snailfish.homework import Homework

EXAMPLES = """\
octosnail explain grid.txt --step 12
octosnail explain grid.txt --steps 190-200
octosnail explain homework.txt --lines 3 7 | grep ^after | diff - my.log
octosnail explain '[[[[1,2],3],4],5]' '[9,9]' --marks
"""
PART_1 = range(1, 101)


def configure(parser: ArgumentParser) -> None:
    choices.add_choices(
        parser,
        step_help="grid: step N, wave by wave",
        steps_help="grid: the state after steps A to B, or 1 to N (default: 100)",
    )
    parser.add_argument(
        "--marks", action="store_true", help="homework: point out each action on a line of its own"
    )
    arguments.add_json(parser)


def run(args: Namespace) -> int:
    name, subject = choices.chosen_input(args)
    if isinstance(subject, Grid):
        choices.refuse(args, "marks", "snailfish numbers, and this is a grid")
        steps, waves = choices.chosen_steps(args), args.waves or args.step is not None
        run = frames(subject, PART_1 if steps is None else steps, waves, args.max_steps, args.jobs)
        day, records, passages = Grid.day, grid_records(run), grid_passages(run)
    else:
        choices.refuse(args, "step steps waves", "a grid; for one sum, use --lines A B")
        work = stages(subject)
        day, records, passages = Homework.day, sum_records(work), sum_passages(work, args.marks)
    if args.json:
        for record in records:
            print_json({"file": name, "day": day, **record})
    else:
        print_passages(passages)
    return ANSWERED
