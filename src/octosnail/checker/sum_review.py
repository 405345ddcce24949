"""Follows the numbers in a log through the additions, to the first that does not belong."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, permutations
from typing import NamedTuple

from octosnail.checker.logs import LoggedNumber, read_numbers
from octosnail.checker.review import CONFIRMING, Review, shared
from octosnail.mistake import FILE, Difference
from octosnail.progress import Progress, stop_if_asked
from octosnail.snailfish.homework import Homework
from octosnail.snailfish.mistakes import (
    MISTAKES,
    AddedToItself,
    EndlessError,
    RightSums,
    SharedTrees,
    SpoiltByPart1,
    WrongSums,
    leaves_of,
)
from octosnail.snailfish.rules import Leaves, Rules

QUICK = RightSums()  # the right rules, with the kernel's sums
ENDLESS_SHOWN = 300  # actions, of an addition that never ends
LEAPS = 50
REPLAYED = 5000  # numbers before the first wrong one, which a mistake must give too
Pair = tuple[int, int]


class Addition:
    """One addition. Its texts are worked out only when a log asks for them."""

    def __init__(self, rules: Rules, left: Leaves, right: Leaves, place: int | Pair | None) -> None:
        self.rules, self.left, self.right = rules, left, right
        self.place = place  # the line that part 1 adds, or part 2's two lines; from 0

    @cached_property
    def joined(self) -> str:
        return f"[{self.left},{self.right}]"

    @cached_property
    def total(self) -> str | None:
        with suppress(EndlessError):
            return str(self.rules.add(self.left, self.right))
        return None

    @cached_property
    def states(self) -> list[str]:
        """The two joined, then the number after each action."""
        stop_if_asked()
        states = [self.joined]
        with suppress(EndlessError):
            actions = self.rules.actions(self.rules.join(self.left, self.right))
            for action in islice(actions, None if self.total else ENDLESS_SHOWN):
                states.append(str(action.after))
        return states

    def name(self) -> str:
        if isinstance(self.place, tuple):
            return f"line {self.place[0] + 1} + line {self.place[1] + 1}"
        return (
            "line 1 + line 2"
            if self.place == 1
            else f"the sum so far + line {(self.place or 0) + 1}"
        )

    def explain(self) -> tuple[str, ...]:
        if isinstance(self.place, tuple) or self.place == 1:
            first, second = self.place if isinstance(self.place, tuple) else (0, 1)
            return FILE, "--lines", str(first + 1), str(second + 1)
        return str(self.left), str(self.right)


class Seen(NamedTuple):
    logged: LoggedNumber
    addition: Addition


class Follower:
    """Where a log has got to under some rules: in part 1's sum, among part 2's pairs, or both."""

    def __init__(self, rules: Rules, homework: Homework, leaps: list[Pair]) -> None:
        self.leaps = leaps  # the pairs to which the log leapt; only the right rules search for more
        self.rules, self.lines = rules, leaves_of(homework)
        self.texts = list(map(str, homework))
        self.line_of = {text: index for index, text in reversed(list(enumerate(self.texts)))}
        self.sums: list[Addition] = []
        totals: list[Leaves] = []
        with suppress(EndlessError):
            totals += rules.totals(self.lines)
        for index, (total, line) in enumerate(zip(totals, self.lines[1:], strict=False), 1):
            self.sums.append(Addition(rules, total, line, index))
        # Anything that part 1 or the input has shown may be shown again, as an operand.
        self.sum_of = {str(total): index for index, total in enumerate(totals)}
        self.added = 0  # the last line that part 1 has added
        self.pair: Pair | None = None
        self.echoed: deque[int] = deque(maxlen=3)  # the lines shown since the last addition
        self.current: Addition | None = None
        self.seen: list[LoggedNumber] = []  # of the current addition
        self.shows_actions = False
        self.recent: dict[Pair, Addition] = {}
        self.changed = self.changed_operands()

    def changed_operands(self) -> dict[str, Addition]:
        """Part 2's first additions by their texts, under rules that add other than the lines."""
        if not isinstance(self.rules, SharedTrees | SpoiltByPart1):
            return {}
        operands = islice(self.rules.operands(self.lines), 2 * len(self.lines) + 2 * CONFIRMING)
        additions = [Addition(self.rules, *each, None) for each in operands]
        return {
            text: each
            for each in additions
            for text in (str(each.left), str(each.right), *each.states)
        }

    def take(self, logged: LoggedNumber) -> bool | None:
        """Move on to this number if it belongs. None is for a piece of one, which says nothing."""
        text, current = logged.text, self.current
        if current and (text == current.total or (self.is_unfinished() and text in current.states)):
            self.shows_actions |= len(self.seen) > 1 and self.is_unfinished()
            self.seen.append(logged)
            return True
        is_line = text in self.line_of
        expected = self.expected()
        addition = next((each for each in expected if text in (each.total, each.joined)), None)
        if is_line and not addition:
            self.echoed.append(self.line_of[text])
            return True
        if not addition and text in self.sum_of:
            self.added = max(self.added, self.sum_of[text])
            return True
        addition = addition or self.joining(text)
        addition = addition or next((each for each in expected if text in each.states), None)
        addition = addition or self.changed.get(text)
        if not addition and self.is_piece(text, expected):
            return None
        if not (addition := addition or self.far_away(text)):
            return False
        if isinstance(addition.place, tuple):
            self.pair = addition.place
        elif addition.place:
            self.added = addition.place
        self.current, self.seen = addition, [logged]
        self.echoed.clear()
        return True

    def is_unfinished(self) -> bool:
        return bool(self.current and self.seen[-1].text != self.current.total)

    def expected(self) -> list[Addition]:
        """The additions that could well come next, the likeliest first."""
        part1 = self.sums[self.added : self.added + 1]
        pairs = [(self.echoed[0], self.echoed[1])] if len(self.echoed) == 2 else []
        if self.pair:
            a, b = self.pair
            pairs += [(a, b + 1), (a, b + 2), (b, a), (b, a + 1), (a + 1, 0), (a + 1, a + 2)]
            pairs += [(b + 1, b + 2), (a + 1, b), (a + 2, b), (0, b + 1)]
        pairs += [(0, 1), (0, 0), (1, 0)]
        part2 = [self.addition(pair) for pair in dict.fromkeys(pairs) if self.is_pair(pair)]
        in_part2 = self.current and isinstance(self.current.place, tuple)
        return part2 + part1 if in_part2 else part1 + part2

    def is_pair(self, pair: Pair) -> bool:
        may_repeat = isinstance(self.rules, AddedToItself)
        return max(pair) < len(self.lines) and (may_repeat or pair[0] != pair[1])

    def addition(self, pair: Pair) -> Addition:
        if pair not in self.recent:
            if len(self.recent) > 64:
                del self.recent[next(iter(self.recent))]
            self.recent[pair] = Addition(self.rules, self.lines[pair[0]], self.lines[pair[1]], pair)
        return self.recent[pair]

    def joining(self, text: str) -> Addition | None:
        """The addition of any two lines that starts with this number."""
        for cut in (index for index, char in enumerate(text) if char == ","):
            if (first := self.line_of.get(text[1:cut])) is not None:
                right = text[cut + 1 : -1]
                seconds = (index for index, each in enumerate(self.texts) if each == right)
                pairs = filter(self.is_pair, ((first, second) for second in seconds))
                return next(map(self.addition, pairs), None)
        return None

    def is_piece(self, text: str, expected: list[Addition]) -> bool:
        """Such as the pair that is about to explode."""
        near = [self.current] * bool(self.current) + expected[:2]
        wholes = chain(self.texts, *(each.states for each in near if each))
        return text.count(",") == 1 or any(text in whole for whole in wholes)

    def far_away(self, text: str) -> Addition | None:
        """A log may pick out any addition: the best so far, or the one that its author doubts."""
        if self.rules is not QUICK:
            additions = map(self.addition, self.leaps[-LEAPS:])
            return next((each for each in additions if text in each.states), None)
        if pair := self.pair_sums.get(text) or self.pair_starts.get(text):
            self.leaps.append(pair)
            return self.addition(pair)
        return next((each for each in self.sums if text in each.states), None)

    @cached_property
    def pair_sums(self) -> dict[str | None, Pair]:
        return {self.addition(pair).total: pair for pair in self.all_pairs()}

    @cached_property
    def pair_starts(self) -> dict[str, Pair]:
        """By the number after the first action."""
        return {
            str(action.after): (a, b)
            for a, b in self.all_pairs()
            if (action := self.rules.next_action(self.rules.join(self.lines[a], self.lines[b])))
        }

    def all_pairs(self) -> Iterator[Pair]:
        for pair in reversed(list(permutations(range(len(self.lines)), 2))):
            stop_if_asked()
            yield pair

    def stopped_short(self) -> Seen | None:
        """The last number, if it passed for a state on the way but was meant as the result."""
        if not self.current or not self.is_unfinished():
            return None
        last = self.seen[-1]
        if last.text == self.current.joined:
            return None
        is_result = not self.shows_actions and last.text != self.current.states[1]
        return Seen(last, self.current) if is_result or self.ends_for_some(last.text) else None

    def ends_for_some(self, text: str) -> bool:
        """Whether a known mistake leaves the current addition at this number."""
        assert self.current
        forms = (form for each in MISTAKES for form in each.forms if isinstance(form, WrongSums))
        left, right = self.current.left, self.current.right
        return any(Addition(form, left, right, None).total == text for form in forms)

    def difference(self, text: str) -> Difference:
        """Set a wrong number beside the one that it was most likely meant to be."""
        current, expected = self.current, self.expected()
        if current and self.is_unfinished():
            at = current.states.index(self.seen[-1].text) + 1
            by_action = self.shows_actions or at > 1 or is_nearer(text, current, at)
            return beside(text, current, at if by_action else None)
        if not expected:
            return Difference("in the input", text, self.texts[0], (FILE,))
        addition = expected[0]
        if self.seen_joined() if current else is_nearer(text, addition, 0):
            addition = max(expected, key=lambda each: likeness(text, each.joined))
            return beside(text, addition, 0)
        by_action = len(addition.states) > 1 and (
            self.shows_actions or is_nearer(text, addition, 1)
        )
        return beside(text, addition, 1 if by_action else None)

    def seen_joined(self) -> bool:
        return bool(self.current and self.seen[0].text == self.current.joined != self.current.total)


def likeness(one: str, other: str) -> int:
    """The characters that two numbers share at their ends. An action changes only a few between."""
    return shared(one, other) + shared(one[::-1], other[::-1])


def is_nearer(text: str, addition: Addition, at: int) -> bool:
    states = addition.states
    return at < len(states) and likeness(text, states[at]) > likeness(text, states[-1])


def beside(text: str, addition: Addition, at: int | None) -> Difference:
    """`at` counts the actions; None is for the result."""
    states, name = addition.states, addition.name()
    if at is None:
        return Difference(f"as the result of {name}", text, states[-1], addition.explain())
    where = f"after action {at} of {name}" if at else f"at the start of {name}"
    return Difference(where, text, states[at], addition.explain(), states[at - 1] if at else None)


def review(homework: Homework, log: str) -> Review:
    follower, entries, right = Follower(QUICK, homework, []), read_numbers(log), 0
    earlier: deque[LoggedNumber] = deque(maxlen=REPLAYED)
    refused = None
    with Progress("Reading the log", log.count("\n")) as progress:
        for logged in entries:
            progress.update(logged.line)
            if (belongs := follower.take(logged)) is False:
                refused = logged
                break
            right += bool(belongs)
            earlier.append(logged)
    reached = follower.current.name() if follower.current else None
    if short := follower.stopped_short():
        wrong, right = short.logged, right - 1
        at = short.addition.states.index(wrong.text) + 1
        found = beside(wrong.text, short.addition, at if follower.shows_actions else None)
    elif refused:
        wrong, found = refused, follower.difference(refused.text)
    else:
        return Review(right, reached)
    window = [*earlier, *filter(None, [refused]), *islice(entries, CONFIRMING)]

    def fits(variant: Follower) -> bool:
        follows = all(variant.take(each) is not False for each in window)
        return follows and bool(refused or not variant.stopped_short())

    with Progress("Trying the known mistakes", len(MISTAKES)) as progress:
        fitting = []
        for done, mistake in enumerate(MISTAKES):
            progress.update(done)
            if any(fits(Follower(form, homework, follower.leaps)) for form in mistake.forms):
                fitting.append(mistake)
    return Review(right, reached, wrong.line, found, tuple(fitting))
