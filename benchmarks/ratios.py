"""Races against peers. Runners take turns, since only times from one moment compare."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import octosnail
from benchmarks import solvers

TURN_SECONDS = 0.1


def race(work, runners, turns):
    """Yield a row for each peer. A runner returns its answers, or None, and its seconds."""
    seconds = {name: [] for name in runners}
    for _ in range(turns):
        answers = {}
        for name, runner in runners.items():
            answers[name], time = runner()
            seconds[name].append(time)
            if answers[name] not in (None, answers["octosnail"]):
                sys.exit(f"{work}: the answers of {name} and octosnail differ")
    ours = seconds.pop("octosnail")
    for name, theirs in seconds.items():
        ratio = median(peer / own for peer, own in zip(theirs, ours, strict=True))
        yield work, name, median(theirs), median(ours), ratio


def per_file(solver, day, files):
    """A runner that goes round the files for about one turn."""
    rounds = None

    def run():
        nonlocal rounds
        answers, seconds = solver(day, rounds or 1, files)
        if not rounds:
            rounds = max(1, round(TURN_SECONDS / seconds))
            if rounds > 1:
                return run()
        return answers, seconds / rounds / len(files)

    return run


def race_files(work, peers, day, files, clean, turns):
    runners = {name: per_file(solver, day, clean) for name, solver in peers.items()}
    yield from race(work, {"octosnail": per_file(solvers.ours, day, files), **runners}, turns)


def timed(function, *arguments, **options):
    start = perf_counter()
    return function(*arguments, **options), perf_counter() - start


def puzzle(inputs, peers, flood):
    for day in (11, 18):
        files, clean = inputs.real_files(day)
        if files:
            yield from race_files(f"Day {day}, {len(files)} real", peers, day, files, clean, 15)
        make = partial(inputs.grid, 10, 10) if day == 11 else partial(inputs.homework, 100)
        files = [make(number) for number in range(50)]
        yield from race_files(f"Day {day}, 50 generated", peers, day, files, files, 9)


def start(inputs, peers, flood):
    def process(*command):
        return None, timed(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)[1]

    program = Path(sys.executable).with_name("octosnail")
    for day, file in (11, inputs.grid(10, 10)), (18, inputs.homework(100)):
        runners = {
            "octosnail": partial(process, program, "solve", file),
            "python -c pass": partial(process, sys.executable, "-c", "pass"),
        }
        yield from race(f"Day {day}, whole process", runners, 41)


def homework(inputs, peers, flood):
    files = [inputs.homework(3000, number) for number in range(2)]
    yield from race_files("Day 18, 3,000 lines", peers, 18, files, files, 3)


def grids(inputs, peers, flood):
    def part1(text):
        answers, seconds = timed(octosnail.solve, text, part=1)
        return answers.part1, seconds

    def long_run(text):
        grid = octosnail.Grid.parse(text)
        return grid.cycle(), grid.flashes(10**18)

    def floods_10000_steps(file):
        return None, 10 * solvers.flood_fill(flood, 1000, file)[1]

    if not flood:
        return
    files = {
        "1000×1000": inputs.grid(1000, 1000),
        "4000×4000": inputs.grid(4000, 4000),
        "1×1,000,000": inputs.grid(1, 10**6),
        "1,000,000×1": inputs.grid(10**6, 1),
        "uniform 1000×1000": inputs.uniform(1000, 1000),
        "snaking 1000×1000": inputs.snake(1000, 1000),
    }
    for name, file in files.items():
        runners = {
            "octosnail": partial(part1, file.read_bytes()),
            "flood fill": partial(solvers.flood_fill, flood, 100, file),
        }
        yield from race(f"100 steps, {name}", runners, 7)
    file = files["1000×1000"]
    runners = {
        "octosnail": partial(timed, long_run, file.read_bytes()),
        "flood fill, 10 × 1,000 steps": partial(floods_10000_steps, file),
    }
    yield from race("Cycle and 10^18 steps, 1000×1000", runners, 1)


def survey(inputs, peers, flood):
    def surveyed():
        result, seconds = timed(octosnail.survey, 50_000, seed=inputs.seed)
        return None, seconds / result.steps_simulated

    def per_step(runner):
        answers, seconds = runner()
        return None, seconds * len(answers) / sum(sync for _, sync in answers)

    files = [inputs.grid(10, 10, number) for number in range(50)]
    runners = {name: partial(per_step, per_file(peer, 11, files)) for name, peer in peers.items()}
    yield from race("Survey, per step", {"octosnail": surveyed, **runners}, 7)


RACES = {race.__name__: race for race in (puzzle, start, homework, grids, survey)}
