"""Seeded inputs for explain and show, and what the oracle says that they should display."""

import random

import naive


def random_rows(height, width, seed=0):
    rng = random.Random(seed)
    return [rng.choices(range(10), k=width) for _ in range(height)]


def rows_text(rows):
    return "".join("".join(map(str, row)) + "\n" for row in rows)


def random_lines(count, seed=0, deepest=4, largest=9):
    rng = random.Random(seed)

    def side(depth):
        if depth and (depth == deepest or rng.random() < 0.3):
            return str(rng.randint(0, largest))
        return f"[{side(depth + 1)},{side(depth + 1)}]"

    return [side(0) for _ in range(count)]


def wave_pictures(rows):
    """Each wave of the next step as rows of text: * flashes, . has flashed, and any other cell
    has gained 1, and 1 more from each neighbour in an earlier wave."""
    done = set()
    for wave in naive.step(rows)[1]:

        def glyph(r, c, wave=wave, done=done):
            near = {(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            level = rows[r][c] + 1 + len(near & done)
            return "*" if (r, c) in wave else "." if (r, c) in done else str(level)

        yield ["".join(glyph(r, c) for c in range(len(row))) for r, row in enumerate(rows)]
        done = done | wave


def story(rows, first, last, waves=False):
    """The title and rows of text of every frame, from before step `first` to after `last`."""
    rows = naive.run(rows, first - 1)[0]
    frames = [(f"After step {first - 1}" if first > 1 else "Start", rows_text(rows).split())]
    for step in range(first, last + 1):
        if waves:
            pictures = enumerate(wave_pictures(rows), 1)
            frames += [(f"Step {step}, wave {wave}", picture) for wave, picture in pictures]
        rows = naive.step(rows)[0]
        frames.append((f"After step {step}", rows_text(rows).split()))
    return frames


def trace(lines):
    """The kind of each action in adding up `lines`, with the number after it."""
    total, actions = lines[0], []
    for line in lines[1:]:
        joined = f"[{total},{line}]"
        actions += [("addition", joined), *naive.actions(joined)]
        total = actions[-1][1]
    return actions


# Five levels deep on the left, so the first pair explodes at once; a split follows.
LEFT, RIGHT = "[[[[2,7],4],1],6]", "[3,[5,[8,[6,9]]]]"
