"""A sum's moments: the number after each addition, explode and split, from the readable rules."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from octosnail.snailfish.number import SnailfishNumber
from octosnail.snailfish.rules import RULES, Action, Leaf, Leaves

Role = Literal["explode", "split", "receive", "flashing", "flashed", "heading"]
Mark = tuple[int, int, Role]  # where some text starts and ends, and its part in the action
LEAF = re.compile(r"\d+")
SIDES = "left", "right"


class Work(NamedTuple):
    """Numbers to add in order, and for each the line it came from, counting from 1."""

    numbers: Sequence[SnailfishNumber]
    lines: Sequence[int]

    @classmethod
    def of(cls, numbers: Sequence[SnailfishNumber]) -> "Work":
        return cls(numbers, range(1, len(numbers) + 1))


class Sum(NamedTuple):
    """One addition, or with no `right`, a lone number to reduce. `left` is all earlier lines."""

    title: str
    line: int  # the last one in the sum
    left: Leaves
    right: Leaves | None


class Stage(NamedTuple):
    """A number within a sum, the action that led to it, and the action that comes next."""

    sum: Sum
    number: Leaves
    last: Action | None
    next: Action | None

    @property
    def label(self) -> str:
        if self.last:
            return f"after {self.last.kind}"
        return "after addition" if self.sum.right else "start"

    @property
    def roles(self) -> dict[int, Role]:
        """The places of the leaves that take part in the next action."""
        if not self.next:
            return {}
        place = self.next.leaf
        if self.next.kind == "split":
            return {place: "split"}
        roles: dict[int, Role] = {place: "explode", place + 1: "explode"}
        return roles | {at: "receive" for at in receivers(self.next) if at is not None}

    def marks(self, text: str) -> Iterator[Mark]:
        """Where those leaves are in `text`, whose only digits are the number's, in order."""
        spans = [leaf.span() for leaf in LEAF.finditer(text)]
        roles = self.roles
        for place, role in sorted(roles.items()):
            if role != "explode":
                yield *spans[place], role
            elif roles.get(place + 1) == role:  # The pair is marked whole, with its brackets.
                yield spans[place][0] - 1, spans[place + 1][1] + 1, role

    @property
    def outlook(self) -> str:
        """What happens next, in words."""
        if not self.next:
            return f"Reduced, with magnitude {self.number.magnitude}"
        place = self.next.leaf
        if self.next.kind == "split":
            value = self.number[place].value
            return "Next, {} splits into [{},{}]".format(value, *RULES.halves(value))
        left, right = (leaf.value for leaf in self.number[place : place + 2])
        fates = [
            f"{value} is lost" if at is None else f"{value} goes {side} to {self.number[at].value}"
            for value, side, at in zip((left, right), SIDES, receivers(self.next), strict=True)
        ]
        return f"Next, [{left},{right}] explodes: {', '.join(fates)}"


def receivers(explode: Action) -> tuple[int | None, int | None]:
    return RULES.receivers(explode.before, explode.leaf)


def stages(work: Work) -> Iterator[Stage]:
    """Every stage of every sum. A sum's first has no `last`, and its result has no `next`."""
    total, first = work.numbers[0].leaves, work.lines[0]
    if len(work.numbers) == 1:
        yield from reduction(Sum(f"Line {first}", first, total, None))
    for index in range(1, len(work.numbers)):
        earlier = f"Line {first}" if index == 1 else f"Lines {first} to {work.lines[index - 1]}"
        line = work.lines[index]
        addition = Sum(f"{earlier} + line {line}", line, total, work.numbers[index].leaves)
        for stage in reduction(addition):
            yield stage
        total = stage.number


def reduction(addition: Sum) -> Iterator[Stage]:
    number = RULES.join(addition.left, addition.right) if addition.right else addition.left
    last = None
    for action in RULES.actions(number):
        yield Stage(addition, number, last, action)
        number, last = action.after, action
    yield Stage(addition, number, last, None)


def pair_magnitude(left: int, right: int) -> int:
    return Leaves([Leaf(left, 1), Leaf(right, 1)]).magnitude


class Term(NamedTuple):
    """A pair as text, the magnitudes of its sides, and its own."""

    pair: str
    left: int
    right: int
    magnitude: int


def terms(number: Leaves) -> list[Term]:
    """How the magnitude adds up: every pair, after the pairs inside it."""
    found = []

    def pair(left: tuple[str, int], right: tuple[str, int]) -> tuple[str, int]:
        text, magnitude = f"[{left[0]},{right[0]}]", pair_magnitude(left[1], right[1])
        found.append(Term(text, left[1], right[1], magnitude))
        return text, magnitude

    number.fold(lambda value: (str(value), value), pair)
    return found
