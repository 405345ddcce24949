"""An oracle: both puzzles in the plainest way, sharing no code or method with the source."""

import re
from itertools import permutations
from json import loads

import numpy as np


def step(rows):
    """The rows after one step, and its waves as sets of cells."""
    level = {(r, c): v + 1 for r, row in enumerate(rows) for c, v in enumerate(row)}
    waves, done = [], set()
    while wave := {cell for cell, v in level.items() if v > 9} - done:
        waves.append(wave)
        done |= wave
        for r, c in wave:
            for near in [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]:
                if near in level:
                    level[near] += 1
    after = [
        [0 if (r, c) in done else level[r, c] for c in range(len(row))]
        for r, row in enumerate(rows)
    ]
    return after, waves


def run(rows, steps):
    """The rows after so many steps, and the flashes on the way."""
    flashes = 0
    for _ in range(steps):
        rows, waves = step(rows)
        flashes += sum(map(len, waves))
    return rows, flashes


def run_array(rows, steps):
    """The same as `run`, for grids that are too large for it."""
    level, flashes = np.array(rows, np.int8), 0
    for _ in range(steps):
        level += 1
        done = np.zeros(level.shape, bool)
        while (wave := (level > 9) & ~done).any():
            done |= wave
            padded = np.pad(wave, 1)
            for i, j in np.ndindex(3, 3):
                level += padded[i : i + level.shape[0], j : j + level.shape[1]]
        level[done] = 0
        flashes += int(done.sum())
    return level.tolist(), flashes


def future(rows):
    """The first sync or None, and the cycle's start, length and flashes."""
    seen, flashes = {}, []
    while str(rows) not in seen:
        seen[str(rows)] = len(flashes)
        rows, count = run(rows, 1)
        flashes.append(count)
    start, cells = seen[str(rows)], len(rows) * len(rows[0])
    sync = flashes.index(cells) + 1 if cells in flashes else None
    return sync, (start, len(flashes) - start, sum(flashes[start:]))


def next_action(text):
    """The next explode or split of a number's text, by editing the text; None if reduced."""
    for pair in re.finditer(r"\[(\d+),(\d+)\]", text):
        before, after = text[: pair.start()], text[pair.end() :]
        if before.count("[") - before.count("]") >= 4:
            a, b = map(int, pair.groups())
            before = re.sub(r"\d+(?=\D*$)", lambda m, a=a: str(int(m[0]) + a), before, count=1)
            after = re.sub(r"\d+", lambda m, b=b: str(int(m[0]) + b), after, count=1)
            return "explode", f"{before}0{after}"
    if big := re.search(r"\d\d+", text):
        n = int(big[0])
        return "split", f"{text[: big.start()]}[{n // 2},{n - n // 2}]{text[big.end() :]}"
    return None


def actions(text):
    while action := next_action(text):
        yield action
        text = action[1]


def reduced(text):
    return [text, *(after for _, after in actions(text))][-1]


def add(a, b):
    return reduced(f"[{a},{b}]")


def magnitude(text):
    def of(x):
        return x if isinstance(x, int) else 3 * of(x[0]) + 2 * of(x[1])

    return of(loads(text))


def homework(lines):
    """Both answers."""
    total = lines[0]
    for line in lines[1:]:
        total = add(total, line)
    best = max((magnitude(add(a, b)) for a, b in permutations(lines, 2)), default=None)
    return magnitude(reduced(total)), best
