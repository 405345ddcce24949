"""The benchmark's inputs, written to a scratch folder."""

import random
from pathlib import Path

from octosnail.octopus.generator import grid_text
from octosnail.snailfish.generator import homework_text


class Inputs:
    def __init__(self, folder, real, seed):
        self.folder, self.real, self.seed = Path(folder), real, seed

    def write(self, name, pieces):
        path = self.folder / f"{name}.txt"
        if not path.exists():
            with path.open("w", newline="") as file:
                file.writelines(pieces)
        return path

    def real_files(self, day):
        """The files as they are, and cleaned for peers that take nothing else."""
        files = sorted(self.real.glob(f"day{day}-[0-9]*.txt"))
        lines = {file.stem: file.read_text("utf-8-sig").split() for file in files}
        return files, [self.write(name, "\n".join([*rows, ""])) for name, rows in lines.items()]

    def grid(self, height, width, number=0):
        pieces = grid_text(self.seed + number, height, width)
        return self.write(f"grid-{height}x{width}-{number}", pieces)

    def uniform(self, height, width):
        return self.write(f"uniform-{height}x{width}", ["5" * width + "\n"] * height)

    def snake(self, height, width):
        """One cascade runs along every fourth row, turning at alternate ends."""
        rows = []
        for row in range(height):
            turn = "8".rjust(width, "0") if row % 8 < 4 else "8".ljust(width, "0")
            rows.append(turn if row % 4 else "8" * width)
        return self.write(f"snake-{height}x{width}", ["9" + "\n".join(rows)[1:] + "\n"])

    def homework(self, lines, number=0):
        return self.write(f"lines-{lines}-{number}", homework_text(self.seed + number, lines))

    def trees(self, name, lines, depth, leaves):
        rng = random.Random(self.seed)

        def tree(depth):
            return f"[{tree(depth - 1)},{tree(depth - 1)}]" if depth else str(rng.choice(leaves))

        return self.write(f"{name}-{lines}", (tree(depth) + "\n" for _ in range(lines)))

    def heavy(self, lines):
        """Full reduced trees of large leaves, on which the bound says nothing."""
        return self.trees("heavy", lines, 4, range(6, 10))

    def unreduced(self, lines):
        return self.trees("unreduced", lines, 5, range(20))
