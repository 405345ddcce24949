"""Day 18 on nested lists, changed in place, sharing nothing with the source. The arguments switch
on bugs."""

import sys
from json import dumps, loads

BUGS = set(sys.argv[1:])


def log(when, words, number):
    if when in BUGS:
        print(words, number if "as-lists" in BUGS else dumps(number, separators=",:"))


def copy(number):
    return number if isinstance(number, int) else [copy(number[0]), copy(number[1])]


def places(pair, path=()):
    """Each element as its parent, its side and its path, in reading order."""
    for side in (0, 1):
        yield pair, side, (*path, side)
        if isinstance(pair[side], list):
            yield from places(pair[side], (*path, side))


def explode(everything, at):
    parent, side, path = everything[at]
    left, right = parent[side]
    log("log-pieces", "exploding", parent[side])
    before, after = (
        [place for place in part if isinstance(place[0][place[1]], int)]
        for part in (everything[:at], everything[at + 3 :])
    )
    if not before and "left-spill-wraps" in BUGS:
        before = after
    if len(before) == 1 and "first-leaf-missed" in BUGS:
        before = []
    for receivers, value in ((before[-1:], left), (after[:1], right)):
        for owner, index, its_path in receivers:
            if its_path[0] == path[0] or "no-spill-across-root" not in BUGS:
                owner[index] += value
    parent[side] = 0


def split(parent, side):
    down, up = parent[side] // 2, (parent[side] + 1) // 2
    parent[side] = [
        up if BUGS & {"halves-rounded-up", "halves-swapped"} else down,
        down if BUGS & {"halves-rounded-down", "halves-swapped"} else up,
    ]


def act(number):
    everything = list(places(number))
    least = 11 if "split-above-10" in BUGS else 10
    deep, large = [], []
    for at, (parent, side, path) in enumerate(everything):
        if isinstance(element := parent[side], int):
            large += [at] * (element >= least)
        elif len(path) >= 4 and isinstance(element[0], int) and isinstance(element[1], int):
            deep.append(at)
    if deep and not ("leftmost-action-first" in BUGS and large and large[0] < deep[0]):
        explode(everything, deep[0])
        return "explode"
    if "rightmost-split" in BUGS:
        large.reverse()
    for at in large if "all-splits-at-once" in BUGS else large[:1]:
        split(*everything[at][:2])
    return large and "split"


def reduce(number):
    log("log-joins", "after addition:", number)
    while action := act(number):
        log("log-actions", f"after {action}:", number)
    log("log-sums", "=", number)
    return number


def magnitude(number):
    if isinstance(number, int):
        return number
    left, right = (2, 3) if "weights-swapped" in BUGS else (3, 2)
    return left * magnitude(number[0]) + right * magnitude(number[1])


def part1(lines):
    total, *rest = lines if "spoilt-by-part-1" in BUGS else map(copy, lines)
    for line in rest:
        log("log-operands", " ", total)
        log("log-operands", "+", line)
        total = [total, line] if "reduce-at-end" in BUGS else reduce([total, line])
        if "reduce-at-end" in BUGS:
            log("log-sums", "=", total)
    return magnitude(reduce(total) if "reduce-at-end" in BUGS else total)


def part2(lines):
    best = 0
    for i, a in enumerate(lines):
        for j, b in enumerate(lines[:-1] if "last-line-never-second" in BUGS else lines):
            if (i == j and "added-to-itself" not in BUGS) or (j < i and "one-order-only" in BUGS):
                continue
            if a == b and "equal-lines-skipped" in BUGS:
                continue
            log("log-operands", " ", a)
            log("log-operands", "+", b)
            total = reduce([a, b] if "shared-lists" in BUGS else copy([a, b]))
            best = max(best, magnitude(total))
    return best


def solve(text):
    lines = list(map(loads, text.split()))
    if "part-2-only" not in BUGS:
        yield part1(lines)
    if "part-1-only" not in BUGS:
        yield part2(lines)


if __name__ == "__main__":
    for answer in solve(sys.stdin.read()):
        print(answer)
