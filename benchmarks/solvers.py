"""Solvers under one signature: (day, rounds, files) to each file's answers and the seconds."""

import shlex
import subprocess
from time import perf_counter

import advent_of_code

import octosnail


def ours(day, rounds, files):
    texts = [file.read_bytes().decode() for file in files]
    solve = octosnail.solve
    start = perf_counter()
    for _ in range(rounds):
        answers = [solve(text) for text in texts]
    seconds = perf_counter() - start
    return [(answer.part1, answer.part2) for answer in answers], seconds


def pypi(day, rounds, files):
    texts = [file.read_text().strip() for file in files]
    solve = advent_of_code.solve
    start = perf_counter()
    for _ in range(rounds):
        answers = [(solve(2021, day, 1, text), solve(2021, day, 2, text)) for text in texts]
    seconds = perf_counter() - start
    return [(int(part1), int(part2)) for part1, part2 in answers], seconds


def output_of(command, *arguments):
    words = [*shlex.split(command), *map(str, arguments)]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def external(command):
    """`COMMAND DAY ROUNDS FILE...` prints both answers for each file, then its own seconds."""

    def run(day, rounds, files):
        *lines, seconds = output_of(command, day, rounds, *files).splitlines()
        return [tuple(map(int, line.split())) for line in lines], float(seconds)

    return run


def flood_fill(command, steps, file):
    """`COMMAND STEPS FILE` prints the flashes and its own microseconds."""
    flashes, microseconds = output_of(command, steps, file).split()
    return int(flashes), float(microseconds) / 1e6
