"""A grid's moments: after each step from the kernel, and at each wave from the readable rules."""

from collections.abc import Iterator
from typing import NamedTuple

from octosnail.errors import RequestError
from octosnail.octopus.grid import Grid
from octosnail.octopus.rules import RULES, Wave

# Beside the levels 0 to 9, a frame's cell can be one of these.
FLASHING = 10
FLASHED = 11  # in an earlier wave of this step
GLYPHS = "0123456789*."
TO_GLYPHS = bytes.maketrans(bytes(range(len(GLYPHS))), GLYPHS.encode())
LIT = bytes.maketrans(b"\0", bytes([FLASHING]))
SPENT = bytes(FLASHED if RULES.flashes(level) else level for level in range(256))

USUAL_STEPS = range(1, 101)  # those of part 1
WAVE_CELLS = 1500 * 1500  # the readable rules take 4 µs and 200 bytes a cell


class Frame(NamedTuple):
    """The grid at `wave` of `step`, or with a `wave` of 0, after it. Step 0 is the input.

    `flashes` are those of this wave or step, and `total` all from step 1 to here.
    """

    step: int
    wave: int
    cells: bytes
    width: int
    flashes: int
    total: int
    in_sync: bool = False
    flashing: Wave = ()

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def title(self) -> str:
        if self.wave:
            return f"Step {self.step:,}, wave {self.wave:,}"
        return f"After step {self.step:,}" if self.step else "Start"

    @property
    def tally(self) -> str:
        return f"{self.flashes:,} flash" + "es" * (self.flashes != 1)

    @property
    def summary(self) -> str:
        if not self.step:
            return "before any steps"
        return f"{self.tally}, {self.total:,} in all" + ", in sync" * self.in_sync

    def rows(self) -> Iterator[bytes]:
        return (self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width))

    def text_rows(self) -> Iterator[str]:
        return (row.translate(TO_GLYPHS).decode() for row in self.rows())

    def lit(self) -> "Frame":
        """The frame as pictures colour it: after a step, a 0 is a flash."""
        return self._replace(cells=self.cells.translate(LIT)) if self.step else self

    def corner(self, height: int, width: int) -> "Frame":
        """The top left of the frame. The counts remain those of the whole grid."""
        height, width = min(height, self.height), min(width, self.width)
        if (height, width) == (self.height, self.width):
            return self
        starts = range(0, height * self.width, self.width)
        cells = b"".join([self.cells[start : start + width] for start in starts])
        return self._replace(cells=cells, width=width)

    def sample(self, stride: int) -> "Frame":
        """One row and one column in every `stride`."""
        starts = range(0, len(self.cells), stride * self.width)
        rows = [self.cells[start : start + self.width : stride] for start in starts]
        return self._replace(cells=b"".join(rows), width=len(rows[0]))


def frames(
    grid: Grid,
    steps: range,
    waves: bool = False,
    max_steps: int | None = None,
    jobs: int | None = None,
) -> Iterator[Frame]:
    """The grid before `steps` and after each of them, and if asked, at each wave between."""
    if waves and len(grid.levels) > WAVE_CELLS:
        raise RequestError(
            f"waves are shown for grids of up to {WAVE_CELLS:,} cells, and this has "
            f"{len(grid.levels):,}; leave out --waves"
        )
    skipped, total = steps.start - 1, 0
    if skipped:
        total = grid.flashes(skipped, max_steps=max_steps, jobs=jobs)
        grid = grid.after(skipped, max_steps=max_steps, jobs=jobs)
    frame = at_rest(skipped, grid, total)._replace(total=total)
    yield frame
    states = grid.states()
    for step in steps:
        if waves:
            yield from waves_after(frame)
        frame = at_rest(step, next(states), frame.total)
        yield frame


def at_rest(step: int, grid: Grid, total_before: int) -> Frame:
    flashes = grid.levels.count(0) if step else 0
    in_sync = flashes == len(grid.levels)
    return Frame(step, 0, grid.levels, grid.width, flashes, total_before + flashes, in_sync)


def waves_after(before: Frame) -> Iterator[Frame]:
    """Each wave of the next step as it flashes, when it has not yet raised its neighbours."""
    energy = RULES.rise(list(before.rows()))
    total = before.total
    for number, wave in enumerate(RULES.waves(energy), 1):
        cells = bytearray().join(map(bytes, energy)).translate(SPENT)
        for row, column in wave:
            cells[row * before.width + column] = FLASHING
        total += len(wave)
        yield Frame(
            before.step + 1, number, bytes(cells), before.width, len(wave), total, flashing=wave
        )


def only_step(step: int) -> range:
    """Step 0 is the input, which takes no steps."""
    return range(max(step, 1), step + 1)


def span(steps: range) -> int:
    """The length of a range, which `len` cannot give beyond 2^63."""
    return steps.stop - steps.start
