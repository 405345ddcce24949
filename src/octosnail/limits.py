"""The limits on input, and the check of every whole-number argument."""

from operator import index

INPUT_BYTES = 512 << 20
CELLS = 1 << 28
LINES = 10_000_000
NESTING = 32
LEAVES = 1024
LEAF_SUM = 10_000  # one leaf of 10^9 would take 10^8 splits
STEPS = 10**30


def whole_number(name: str, value: int, least: int = 0, most: int = STEPS) -> int:
    """`value` as a plain int, or the TypeError or ValueError that says why it will not do."""
    try:
        number = index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {spell(most)}")
    return number


def optional_count(name: str, value: int | None) -> int | None:
    """For budgets and threads, where None means the default."""
    return None if value is None else whole_number(name, value, 1)


def spell(limit: int) -> str:
    return "10^30" if limit == STEPS else f"{limit:,}"
