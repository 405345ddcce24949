"""Known misreadings of the grid's rules, and the answers that they lead to."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product, starmap

from octosnail.mistake import FILE, Difference, Mistake
from octosnail.octopus.grid import Grid
from octosnail.octopus.rules import RULES, Cell, Energy, Outcome, Rows, Rules, Wave
from octosnail.progress import stop_if_asked

HORIZON = 1000  # A variant with no sync by this step is taken never to end.
FURTHEST = 3000  # the latest sync that is checked when a solver claims it
MOST_WORK = 400  # cells; the variants are too slow for more


def cells(energy: Energy) -> Iterator[Cell]:
    return product(range(len(energy)), range(len(energy[0])))


def above_nine(energy: Energy) -> Wave:
    return tuple(cell for cell in cells(energy) if RULES.flashes(energy[cell[0]][cell[1]]))


class NoDiagonals(Rules):
    def neighbours(self, cell: Cell, height: int, width: int) -> list[Cell]:
        around = super().neighbours(cell, height, width)
        return [(row, column) for row, column in around if row == cell[0] or column == cell[1]]


class NegativeIndices(Rules):
    def neighbours(self, cell: Cell, height: int, width: int) -> list[Cell]:
        # As if there were a row above and a column to the left, which are the last ones again.
        around = super().neighbours((cell[0] + 1, cell[1] + 1), height + 1, width + 1)
        return [((row - 1) % height, (column - 1) % width) for row, column in around]


class FlashAtNine(Rules):
    def flashes(self, level: int) -> bool:
        return level >= 9


class ResetEarly(Rules):
    """The reset comes before the step's end, so what a cell keeps depends on who flashes later."""

    def reset(self, energy: Energy, waves: Sequence[Wave]) -> None:
        pass

    def reset_now(self, energy: Energy, *flashed: Cell) -> None:
        super().reset(energy, [flashed])

    def is_due(self, energy: Energy, cell: Cell) -> bool:
        return self.flashes(energy[cell[0]][cell[1]])


class ResetBeforeWave(ResetEarly):
    def waves(self, energy: Energy) -> Iterator[Wave]:
        for wave in super().waves(energy):
            self.reset_now(energy, *wave)
            yield wave


class ResetAfterWave(ResetEarly):
    def waves(self, energy: Energy) -> Iterator[Wave]:
        last: Wave = ()
        for wave in super().waves(energy):
            self.reset_now(energy, *last)
            yield (last := wave)
        self.reset_now(energy, *last)


class ResetAtFlash(ResetEarly):
    def flash(self, energy: Energy, cell: Cell) -> list[Cell]:
        self.reset_now(energy, cell)
        return super().flash(energy, cell)


class ResetInSweeps(ResetAtFlash):
    def waves(self, energy: Energy) -> Iterator[Wave]:
        while above_nine(energy):
            for cell in cells(energy):
                if self.is_due(energy, cell):
                    self.flash(energy, cell)
                    yield (cell,)


class ResetFromQueue(ResetAtFlash):
    def take(self, due: deque[Cell]) -> Cell:
        return due.popleft()

    def waves(self, energy: Energy) -> Iterator[Wave]:
        due = deque(above_nine(energy))
        while due:
            cell = self.take(due)
            raised = self.flash(energy, cell)
            due += [near for near in raised if self.is_due(energy, near) and near not in due]
            yield (cell,)


class ResetFromStack(ResetFromQueue):
    def take(self, due: deque[Cell]) -> Cell:
        return due.pop()


class ResetInRecursion(ResetEarly):
    gain = 0  # of each cell as the outer loop reaches it

    def waves(self, energy: Energy) -> Iterator[Wave]:
        todo = [(cell, self.gain) for cell in cells(energy)][::-1]
        while todo:
            cell, gain = todo.pop()
            energy[cell[0]][cell[1]] += gain
            if self.is_due(energy, cell):
                self.reset_now(energy, cell)
                around = self.neighbours(cell, len(energy), len(energy[0]))
                todo += [(near, 1) for near in reversed(around)]
                yield (cell,)


class ResetWhileRising(ResetInRecursion):
    gain = 1

    def rise(self, rows: Sequence[Sequence[int]]) -> Energy:
        return [list(row) for row in rows]


class FirstWave(Rules):
    """The cells that the first wave takes above 9 wait for the next step."""

    def waves(self, energy: Energy) -> Iterator[Wave]:
        # Asking for a second wave is what lets the first one raise its neighbours.
        yield from list(islice(super().waves(energy), 2))[:1]


class OneSweep(Rules):
    """One pass in reading order, which catches the cells raised ahead of it."""

    def waves(self, energy: Energy) -> Iterator[Wave]:
        for row, column in cells(energy):
            if self.flashes(energy[row][column]):
                self.flash(energy, (row, column))
                yield ((row, column),)


class RestReset(Rules):
    """Whatever is above 9 at the end is reset, though it never flashed."""

    def reset(self, energy: Energy, waves: Sequence[Wave]) -> None:
        super().reset(energy, [above_nine(energy)])


class RestCounted(Rules):
    """Whatever is above 9 at the end is counted and reset, though it raised no neighbour."""

    def waves(self, energy: Energy) -> Iterator[Wave]:
        deque(super().waves(energy), 0)
        yield above_nine(energy)


class WrongSync(Rules):
    """The base of the mistakes that get every step right."""


class SyncOffBy(WrongSync):
    offset = 0

    def part2(self, rows: Rows, max_steps: int) -> int | None:
        sync = super().part2(rows, max_steps)
        return sync and sync + self.offset


class SyncOneEarly(SyncOffBy):
    offset = -1


class SyncOneLate(SyncOffBy):
    offset = 1


class CountedAfresh(WrongSync):
    def part2(self, rows: Rows, max_steps: int) -> int | None:
        return super().part2(next(islice(self.steps(rows), 99, None)).rows, max_steps)


class WatchedFrom101(SyncOffBy, CountedAfresh):
    offset = 100


class SyncIsAllZeros(Rules):
    def is_sync(self, outcome: Outcome) -> bool:
        return not any(map(any, outcome.rows))


@cache
def mixed(first: Rules, second: Rules) -> Rules:
    """Rules with the overrides of both."""
    classes = type(first), type(second)
    rules: Rules = type("".join(each.__name__ for each in classes), classes, {})()
    return rules


ALL_ZEROS, FROM_101 = SyncIsAllZeros(), WatchedFrom101()
ONE_PASS = FirstWave(), OneSweep()
MISTAKES = (
    Mistake(
        "no-diagonals",
        "a flash raises only four neighbours",
        "A flash raises all eight neighbours, the diagonal ones too.",
        (NoDiagonals(),),
    ),
    Mistake(
        "negative-indices-wrap",
        "row or column -1 wraps round to the last one",
        "Edges do not wrap: the top row has nothing above it, nor the first column to its left.",
        (NegativeIndices(),),
    ),
    Mistake(
        "energy-after-flash",
        "a cell that has flashed gains energy again in the same step",
        "A cell that flashed ends the step at 0, however many neighbours flash after it.",
        (
            ResetInSweeps(),
            ResetInRecursion(),
            ResetAtFlash(),
            ResetBeforeWave(),
            ResetAfterWave(),
            ResetFromQueue(),
            ResetFromStack(),
            ResetWhileRising(),
        ),
    ),
    Mistake(
        "flash-at-9",
        "a cell flashes at 9",
        "A cell flashes only when its level is above 9.",
        (FlashAtNine(),),
    ),
    Mistake(
        "first-wave-only",
        "cells that a flash takes above 9 do not all flash in their turn",
        "Flashes go on, wave after wave, until no new cell is above 9.",
        (*ONE_PASS, *starmap(mixed, product((RestReset(), RestCounted()), ONE_PASS))),
    ),
    Mistake(
        "sync-one-early",
        "part 2 is one too low",
        "Steps are counted from 1, and the step in which every cell flashes counts.",
        (SyncOneEarly(),),
        parts=(2,),
    ),
    Mistake(
        "sync-one-late",
        "part 2 is one too high",
        "The answer is the step in which every cell flashes, not the one after it.",
        (SyncOneLate(),),
        parts=(2,),
    ),
    Mistake(
        "sync-counted-afresh",
        "part 2 counts from the grid that part 1's 100 steps left behind",
        "Part 2 counts its steps from the original grid.",
        (CountedAfresh(),),
        parts=(2,),
    ),
    Mistake(
        "early-sync-missed",
        "part 2 looks for a sync only after step 100",
        "The first sync can come during part 1's 100 steps.",
        (FROM_101,),
        parts=(),
    ),
)


@lru_cache(4096)
def answer(rules: Rules, grid: Grid, part: int, horizon: int = HORIZON) -> int | None:
    """What a solver with these rules prints, or None if it never ends."""
    stop_if_asked()
    return rules.part1(grid.rows) if part == 1 else rules.part2(grid.rows, horizon)


@lru_cache(4096)
def gives(rules: Rules, grid: Grid, part: int, value: int | None) -> bool:
    """Whether a solver with these rules can print `value`, or with None, never get that far."""
    if part == 1:
        return value == answer(rules, grid, 1) or value in cut_short(rules, grid)
    forms = list(with_habits(rules, grid))
    horizon = min(max(0, value or 0), FURTHEST) + 1
    if value is not None and any(answer(form, grid, 2, horizon) == value for form in forms):
        return True
    if value is not None and not is_giving_up(value):
        return False
    return any(answer(form, grid, 2) is None for form in forms)


def cut_short(rules: Rules, grid: Grid) -> tuple[int | None, ...]:
    """Part 1 from one loop for both parts, where wrong rules bring its end before step 100."""
    sync = None if isinstance(rules, WrongSync) else answer(rules, grid, 2, 99)
    return (rules.part1(grid.rows, sync), None) if sync else ()


def is_giving_up(value: int) -> bool:
    """Whether a part 2 looks like what a bounded loop prints on finding no sync: -1, 0, 1000."""
    return value <= 0 or (value >= 499 and (value + 1) % 100 <= 2)


def with_habits(rules: Rules, grid: Grid) -> Iterator[Rules]:
    """Ways to watch for the sync that agree under the right rules, but may not under these."""
    yield rules
    if isinstance(rules, WrongSync):
        return
    if isinstance(rules, ResetEarly | RestReset):
        yield mixed(ALL_ZEROS, rules)
    if answer(rules, grid, 2, 100):
        yield mixed(FROM_101, rules)


def first_difference(rules: Rules, grid: Grid, part: int) -> Difference | None:
    """The first step after which these rules have another grid than the right ones."""
    if isinstance(rules, WrongSync):
        return None
    both = zip(rules.steps(grid.rows), RULES.steps(grid.rows), strict=True)
    for step, (got, expected) in enumerate(islice(both, 100 if part == 1 else HORIZON), 1):
        if got.rows != expected.rows:
            return difference(step, got.rows, expected.rows)
    return None


def difference(step: int, got: Rows, expected: Rows) -> Difference:
    width = max(len(str(level)) for row in got for level in row)

    def text(rows: Rows) -> str:
        space = " " * (width > 1)
        return "\n".join(space.join(f"{level:{width}}" for level in row) for row in rows)

    return Difference(f"after step {step}", text(got), text(expected), explain_step(step))


def working(grid: Grid, part: int) -> tuple[str, ...]:
    """The step to explain when nothing says which went wrong: the sync, or the first to flash."""
    sync = grid.first_sync() if part == 2 else None
    return explain_step(sync or 10 - max(grid.levels))


def explain_step(step: int) -> tuple[str, ...]:
    return FILE, "--step", str(step)
