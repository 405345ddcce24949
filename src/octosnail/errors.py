"""What octosnail raises."""

from typing import Any


class OctosnailError(Exception):
    """The base of octosnail's own errors."""


class InputError(OctosnailError, ValueError):
    """Input that is not a grid or snailfish numbers. `line` and `column` count from 1."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = {"line": self.line, "column": self.column}
        where = ", ".join(f"{name} {number}" for name, number in place.items() if number)
        return f"{where}: {self.message}" if where else self.message


class BudgetError(OctosnailError):
    """A search used up its budget, so its answer is unknown.

    `option` names the keyword that raises the budget, now `budget`. `part1` is the answer to
    part 1 if `solve` had found it, and `best` the best pair that a search of homework had seen.
    """

    def __init__(self, message: str, option: str, budget: int, best: Any = None) -> None:
        super().__init__(message, option, budget, best)
        self.message = message
        self.option = option
        self.budget = budget
        self.best = best
        self.part1: int | None = None

    def __str__(self) -> str:
        return f"{self.message}; raise {self.option} to go on"


class SetupError(OctosnailError):
    """Something outside octosnail is missing or out of reach: an extra, a cluster, a token."""


class RequestError(OctosnailError, ValueError):
    """An explanation or a picture that cannot be made as asked. The message says what would do."""


def missing_extra(extra: str, purpose: str) -> SetupError:
    command = f'pip install ".[{extra}]"'
    return SetupError(f"{purpose} needs the {extra} extra: run {command} in octosnail's folder")


class ScanError(Exception):
    """A scanner's bare complaint about the byte at `offset`, which its parser puts into words."""

    def __init__(self, problem: str, offset: int) -> None:
        self.problem = problem
        self.offset = offset
