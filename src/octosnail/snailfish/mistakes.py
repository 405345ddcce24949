"""Known misreadings of the snailfish rules, and the answers that they lead to."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, chain, combinations, islice, product

from octosnail.mistake import FILE, Difference, Mistake
from octosnail.progress import Progress
from octosnail.snailfish.homework import Homework, best_pair
from octosnail.snailfish.number import SnailfishNumber
from octosnail.snailfish.rules import RULES, Action, Leaf, Leaves, Rules

MOST_WORK = 150**2  # lines squared; the variants are too slow for more
ACTIONS_A_LEAF = 100  # Five times what the right rules need: a variant past it never ends.


class EndlessError(Exception):
    """A variant's reduction goes on for ever."""


def left_size(number: Leaves) -> int:
    """The leaves on the left of the outermost pair."""
    shares = accumulate(1 / 2**depth for _, depth in number)
    return next(size for size, share in enumerate(shares, 1) if share >= 1 / 2)


def side(number: Leaves, path: str) -> Leaves:
    """The element reached by turning "L" or "R" at each pair."""
    for turn in path:
        cut = left_size(number)
        leaves = number[:cut] if turn == "L" else number[cut:]
        number = Leaves([Leaf(value, depth - 1) for value, depth in leaves])
    return number


class WrongSums(Rules):
    """The base of the mistakes in reducing, some of which can go round in circles."""

    def actions(self, number: Leaves) -> Iterator[Action]:
        actions = super().actions(number)
        yield from islice(actions, ACTIONS_A_LEAF * len(number))
        if next(actions, None):
            raise EndlessError


class RightSums(Rules):
    """The base of the mistakes in what gets added. They can leave the adding to the kernel."""

    def add(self, left: Leaves, right: Leaves) -> Leaves:
        return (as_number(left) + as_number(right)).leaves


@lru_cache(1024)
def as_number(leaves: Leaves) -> SnailfishNumber:
    return SnailfishNumber._of(array("H", chain.from_iterable(leaves)).tobytes())


class LeftmostAction(WrongSums):
    def find_explode(self, number: Leaves) -> int | None:
        place = super().find_explode(number)
        return place if self.find_split(Leaves(number[:place])) is None else None


class AllSplits(WrongSums):
    def split(self, number: Leaves, place: int) -> Leaves:
        for each in reversed(range(place, len(number))):
            if self.too_big(number[each].value):
                number = super().split(number, each)
        return number


class AllSplitsAndTheirHalves(WrongSums):
    def split(self, number: Leaves, place: int) -> Leaves:
        while (each := self.find_split(number)) is not None:
            number = super().split(number, each)
        return number


class SplitAboveTen(WrongSums):
    def too_big(self, value: int) -> bool:
        return value > 10


class HalvesDown(WrongSums):
    def halves(self, value: int) -> tuple[int, int]:
        down, _ = super().halves(value)
        return down, down


class HalvesUp(WrongSums):
    def halves(self, value: int) -> tuple[int, int]:
        _, up = super().halves(value)
        return up, up


class HalvesSwapped(WrongSums):
    def halves(self, value: int) -> tuple[int, int]:
        down, up = super().halves(value)
        return up, down


class LeftSpillWraps(WrongSums):
    def receivers(self, number: Leaves, place: int) -> tuple[int | None, int | None]:
        return place - 1, super().receivers(number, place)[1]


class NoSpillAcrossRoot(WrongSums):
    def receivers(self, number: Leaves, place: int) -> tuple[int | None, int | None]:
        left, right = super().receivers(number, place)
        cut = left_size(number)
        return None if place == cut else left, None if right == cut else right


class ReduceAtEnd(RightSums):
    def totals(self, lines: Sequence[Leaves]) -> Iterator[Leaves]:
        return accumulate(lines, self.join)


class AddedToItself(RightSums):
    def pairs(self, lines: int) -> Iterable[tuple[int, int]]:
        return product(range(lines), range(lines))


class EarlierFirst(RightSums):
    def pairs(self, lines: int) -> Iterable[tuple[int, int]]:
        return combinations(range(lines), 2)


class LaterFirst(RightSums):
    def pairs(self, lines: int) -> Iterable[tuple[int, int]]:
        return ((first, second) for first in range(lines) for second in range(first))


class EqualLinesSkipped(RightSums):
    def operands(self, lines: Sequence[Leaves]) -> Iterator[tuple[Leaves, Leaves]]:
        return ((left, right) for left, right in super().operands(lines) if left != right)


class SharedTrees(RightSums):
    """A sum is made of its operands themselves, so reducing it changes them."""

    def operands(self, lines: Sequence[Leaves]) -> Iterator[tuple[Leaves, Leaves]]:
        lines = list(lines)
        for first, second in self.pairs(len(lines)):
            left, right = lines[first], lines[second]
            yield left, right
            lines[first], lines[second] = self.left_behind(self.add(left, right), right)

    def left_behind(self, total: Leaves, right: Leaves) -> tuple[Leaves, Leaves]:
        return side(total, "L"), side(total, "R")


class SharedTreesBothWays(SharedTrees):
    def pairs(self, lines: int) -> Iterable[tuple[int, int]]:
        return chain.from_iterable((pair, pair[::-1]) for pair in combinations(range(lines), 2))


class AddedInPlace(SharedTrees):
    """`left += right`."""

    def left_behind(self, total: Leaves, right: Leaves) -> tuple[Leaves, Leaves]:
        return total, right


class SpoiltByPart1(RightSums):
    """Part 2 gets the lines as part 1 left them, each reduced as a branch of the running sum."""

    def operands(self, lines: Sequence[Leaves]) -> Iterator[tuple[Leaves, Leaves]]:
        left_behind, total, paths = list(lines), lines[0], {0: ""}
        for index, line in enumerate(lines[1:], 1):
            paths = {each: f"L{path}" for each, path in paths.items()} | {index: "R"}
            number, total = self.join(total, line), self.add(total, line)
            for each, path in list(paths.items()):
                if len(path) < 4:
                    left_behind[each] = side(total, path)
                else:  # Its pair explodes, which cuts it loose from the sum.
                    left_behind[each] = self.last_seen(number, paths.pop(each))
        return super().operands(left_behind)

    def last_seen(self, number: Leaves, path: str) -> Leaves:
        gone = (action for action in self.actions(number) if len(side(action.after, path)) == 1)
        return side(next(gone).before, path)


class SpoiltByBothParts(SpoiltByPart1, SharedTrees):
    pass


class SpoiltByBothPartsBothWays(SpoiltByPart1, SharedTreesBothWays):
    pass


HALVES = "A split's left half is rounded down and its right half up: 11 becomes [5,6]."
MISTAKES = (
    Mistake(
        "added-to-itself",
        "part 2 also adds each line to itself",
        "Part 2 adds two different lines.",
        (AddedToItself(),),
        parts=(2,),
    ),
    Mistake(
        "one-order-only",
        "part 2 tries each pair in one order only",
        "a + b and b + a differ, so part 2 tries both.",
        (EarlierFirst(), LaterFirst()),
        parts=(2,),
    ),
    Mistake(
        "operands-changed",
        "an addition changes its operands, and later additions use the changed lines",
        "Every addition starts from the lines as written: copy them deeply before reducing.",
        (
            SharedTrees(),
            SharedTreesBothWays(),
            AddedInPlace(),
            SpoiltByPart1(),
            SpoiltByBothParts(),
            SpoiltByBothPartsBothWays(),
        ),
        parts=(2,),
    ),
    Mistake(
        "leftmost-action-first",
        "the leftmost action is done first, even when it is a split",
        "Nothing splits while any pair can explode, wherever that pair is.",
        (LeftmostAction(),),
    ),
    Mistake(
        "all-splits-at-once",
        "every large leaf splits in one go",
        "Only the leftmost leaf of 10 or more splits; then look for explosions again.",
        (AllSplits(), AllSplitsAndTheirHalves()),
    ),
    Mistake(
        "split-above-10",
        "a leaf of exactly 10 does not split",
        "A leaf splits when it is 10 or more.",
        (SplitAboveTen(),),
    ),
    Mistake("halves-rounded-down", "a split rounds both halves down", HALVES, (HalvesDown(),)),
    Mistake("halves-rounded-up", "a split rounds both halves up", HALVES, (HalvesUp(),)),
    Mistake("halves-swapped", "a split puts the larger half first", HALVES, (HalvesSwapped(),)),
    Mistake(
        "left-spill-wraps",
        "with no leaf to its left, an exploding pair adds to the last leaf (index -1)",
        "If there is no leaf to the left, the pair's left value is dropped.",
        (LeftSpillWraps(),),
    ),
    Mistake(
        "no-spill-across-root",
        "an explosion never reaches the other side of the outermost pair",
        "The values go to the nearest leaves anywhere in the number, as it reads in text.",
        (NoSpillAcrossRoot(),),
    ),
    Mistake(
        "reduce-at-end",
        "part 1 joins all the lines and reduces only once",
        "Each sum is reduced before the next line is added.",
        (ReduceAtEnd(),),
        parts=(1,),
    ),
    Mistake(
        "equal-lines-skipped",
        "part 2 skips two lines that are equal",
        "Different lines are those at different positions, even if they read the same.",
        (EqualLinesSkipped(),),
        parts=(),
    ),
)


def leaves_of(homework: Homework) -> list[Leaves]:
    return [number.leaves for number in homework]


@lru_cache(4096)
def answer(rules: Rules, homework: Homework, part: int) -> int | None:
    """What a solver with these rules prints, or None if it never ends."""
    with suppress(EndlessError):
        return (rules.part1 if part == 1 else rules.part2)(leaves_of(homework))
    return None


@lru_cache(4096)
def gives(rules: Rules, homework: Homework, part: int, value: int | None) -> bool:
    """Whether a solver with these rules prints `value`, or with None, never gets that far."""
    if part == 1 or value is None:
        return answer(rules, homework, part) == value
    reached = False
    with suppress(EndlessError), Progress("Adding pairs", len(homework) ** 2) as progress:
        for done, (left, right) in enumerate(rules.operands(leaves_of(homework))):
            progress.update(done)
            magnitude = rules.add(left, right).magnitude
            if magnitude > value:  # This spares most variants most of the pairs.
                return False
            reached |= magnitude == value
        return reached
    return False


def first_difference(rules: Rules, homework: Homework, part: int) -> Difference | None:
    """The first action that these rules get wrong, in the additions that decide the part."""
    lines = leaves_of(homework)
    additions = zip(RULES.totals(lines), lines[1:], strict=False)
    for left, right in additions if part == 1 else RULES.operands(lines):
        number = RULES.join(left, right)
        actions = RULES.actions(number)
        for count, action in enumerate(actions, 1):
            wrong = rules.next_action(action.before)
            if (got := wrong.after if wrong else action.before) != action.after:
                texts = str(got), str(action.after), (str(left), str(right)), str(action.before)
                return Difference(f"after action {count} of {left} + {right}", *texts)
    return None


def working(homework: Homework, part: int) -> tuple[str, ...]:
    """The addition to explain when nothing says which went wrong."""
    if part == 2 and (best := best_pair(homework)):
        return str(homework[best.first]), str(homework[best.second])
    return tuple(map(str, homework)) if len(homework) == 2 else (FILE,)
