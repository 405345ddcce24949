"""Day 11 as people write it, sharing nothing with the source. The arguments switch on bugs."""

import sys
from collections import deque

BUGS = set(sys.argv[1:])
LIMIT = 8 if "flash-at-9" in BUGS else 9


def log(when, grid):
    if when in BUGS:
        print(*("".join(map(str, row)) for row in grid), sep="\n", end="\n\n")
    if f"{when}-as-lists" in BUGS:
        print("grid:", grid)


def around(grid, y, x):
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if (not dy and not dx) or (dy and dx and "no-diagonals" in BUGS):
                continue
            if (dy, dx) == (1, -1) and "seven-neighbours" in BUGS:
                continue
            low = -1 if "negative-indices-wrap" in BUGS else 0
            high = len(grid) - ("last-row-unreached" in BUGS)
            if "torus" in BUGS or (low <= y + dy < high and low <= x + dx < len(grid[0])):
                yield (y + dy) % len(grid), (x + dx) % len(grid[0])


def step(grid):
    cells = [(y, x) for y in range(len(grid)) for x in range(len(grid[0]))]
    for y, x in cells:
        grid[y][x] += 1
    flashed = set()

    def burst(y, x):
        flashed.add((y, x))
        grid[y][x] = 0
        for ny, nx in around(grid, y, x):
            grid[ny][nx] += 1
            if "reset-in-recursion" in BUGS and grid[ny][nx] > LIMIT:
                burst(ny, nx)

    if BUGS & {"reset-in-recursion", "reset-in-sweeps"}:
        while any(grid[y][x] > LIMIT for y, x in cells):
            for y, x in cells:
                if grid[y][x] > LIMIT:
                    burst(y, x)
        return len(flashed)

    queue = deque((y, x) for y, x in cells if grid[y][x] > LIMIT)
    flashed.update(queue)
    while queue:
        for y, x in around(grid, *queue.popleft()):
            grid[y][x] += 1
            if grid[y][x] > LIMIT and (y, x) not in flashed and "first-wave" not in BUGS:
                flashed.add((y, x))
                queue.append((y, x))
        log("log-flashes", grid)
    for y, x in cells:
        if (y, x) in flashed or (grid[y][x] > LIMIT and "reset-the-rest" in BUGS):
            grid[y][x] = 0
    return len(flashed)


def part1(grid):
    total = 0
    log("log-steps", grid)
    for number in range(1, 100 if "99-steps" in BUGS else 101):
        total += step(grid)
        if "headings" in BUGS:
            print(f"After step {number}:")
        log("log-steps", grid)
        if number % 10 == 0:
            log("log-tens", grid)
    return total


def part2(grid):
    number = 1 - ("sync-one-early" in BUGS) + ("sync-one-late" in BUGS)
    while step(grid) != len(grid) * len(grid[0]):
        number += 1
        if "gives-up" in BUGS and number > 600:
            return -1
    return number


def solve(text):
    first, second = ([list(map(int, row)) for row in text.split()] for _ in range(2))
    yield part1(first)
    if "part-1-only" in BUGS:
        return
    if "from-101" in BUGS:
        yield 100 + part2(first)
    else:
        yield part2(first if "sync-counted-afresh" in BUGS else second)


if __name__ == "__main__":
    answers = solve(sys.stdin.read())
    for answer in list(answers) if "prints-at-end" in BUGS else answers:
        print(answer)
