"""Adds snailfish numbers.

A number with no pair left to explode fits 16 slots, one for each possible leaf inside four pairs.
A shallower leaf spans several, and lives in the first:

    [[[[1,2],3],4],5]      place   0 | 1  2  3  4  5  6  7  8  9 ... 16 | 17
                           value   - | 1  2  3  -  4  -  -  -  5 ... -  | -

All explosions come before any split, so they take one pass over the leaves. After that a split
in a one-slot leaf is followed at once by its explosion, and the two are done as one.
"""

import cython

if not cython.compiled:
    raise ImportError("octosnail's kernels are not compiled: install the package with pip")

from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memcpy
from cython.cimports.octosnail.intrinsics import leading_zeros, trailing_zeros
from cython.cimports.octosnail.snailfish.kernel import BEYOND, FIRST, MIDDLE, SLOTS, Operand, Slots
from cython.cimports.octosnail.snailfish.leaves import Leaf

DEEPEST = cython.declare(cython.const[cython.int], 4)
ENDS = cython.declare(cython.const[uint32_t], 1 | 1 << 17)
ALL_SLOTS = cython.declare(cython.const[uint32_t], 0xFFFF << 1)
# Marks the ends, and places that start no leaf. A whole sum can be added and it stays negative.
ABSENT = cython.declare(cython.const[cython.short], -30_000)
ANY_LOSS = cython.declare(cython.const[cython.int], 1 << 30)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def explode(
    leaves: cython.pointer[cython.const[Leaf]],
    count: cython.int,
    deeper: cython.int,
    number: cython.pointer[Slots],
) -> cython.void:
    """Do every explosion of a number that lies `deeper` pairs down, and lay it out from slot 0."""
    # A stack of the leaves so far, on top of the left end. It holds 16 at most, and one for each
    # level of nesting below them.
    values = cython.declare(cython.int[64])
    depths = cython.declare(cython.int[64])
    values[0] = depths[0] = 0
    top: cython.int = 0
    spill: cython.int = 0
    index: cython.int
    for index in range(count):
        value: cython.int = leaves[index].value + spill
        depth: cython.int = leaves[index].depth + deeper
        spill = 0
        while depth > DEEPEST and depth == depths[top]:
            values[top - 1] += values[top]
            top -= 1
            spill += value
            value, depth = 0, depth - 1
        top += 1
        values[top], depths[top] = value, depth

    for index in range(BEYOND):
        number.values[index] = ABSENT
    number.values[0], number.values[BEYOND] = ABSENT + values[0], ABSENT + spill
    starts: uint32_t = ENDS
    big: uint32_t = 0
    place: cython.int = FIRST
    for index in range(1, top + 1):
        big |= put(number.values, place, values[index])
        starts |= 1 << place
        place += SLOTS >> depths[index]
    number.leaves, number.big = starts, big


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leaf_before(leaves: uint32_t, place: cython.int) -> cython.int:
    return 31 - leading_zeros(leaves & ((1 << place) - 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def span(leaves: uint32_t, place: cython.int) -> cython.int:
    return trailing_zeros(leaves >> (place + 1)) + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def put(values: cython.p_short, place: cython.int, value: cython.int) -> uint32_t:
    """Set a leaf, and return its bit if it must split."""
    values[place] = value
    return cython.cast(uint32_t, value > 9) << place


def split(number: cython.pointer[Slots], before: cython.int, may_lose: cython.int) -> int64_t:
    """Split big leaves, leftmost first, until none is left `before` that place.

    Returns the splits, negated if it gave up because over `may_lose` had fallen off the ends.
    """
    values: cython.p_short = number.values
    leaves: uint32_t = number.leaves
    big: uint32_t = number.big
    within: uint32_t = (1 << before) - 1
    splits: int64_t = 0
    while big & within:
        place: cython.int = trailing_zeros(big)
        big ^= 1 << place
        value: cython.int = values[place]
        half: cython.int = value >> 1
        splits += 1
        if not leaves >> (place + 1) & 1:
            right: cython.int = place + span(leaves, place) // 2
            leaves |= 1 << right
            big |= put(values, place, half) | put(values, right, value - half)
            continue

        big |= put(values, place + 1, values[place + 1] + value - half)
        # Most splits come in runs. The left half takes the next leaf to the left past 9, so that
        # one splits too: its right half fills the 0 just left behind, and its left half moves on.
        run_start: cython.int = place
        value = values[place - 1] + half
        while 10 <= value <= 18:
            half = value >> 1
            values[place] = value - half
            place -= 1
            value = values[place - 1] + half
        splits += run_start - place
        values[place] = 0
        if leaves >> (place - 1) & 1 and value < 10:  # The commonest end by far, so cut short.
            values[place - 1] = value
        else:
            left: cython.int = leaf_before(leaves, place)
            big |= put(values, left, values[left] + half)
        if values[0] + values[BEYOND] > may_lose + 2 * ABSENT:
            return -splits
    number.leaves, number.big = leaves, big
    return splits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_operand(number: cython.pointer[Slots], operand: cython.pointer[Operand]) -> cython.void:
    """Copy the first eight slots. The operand's `inward` must be set."""
    memcpy(operand.values, number.values + FIRST, cython.sizeof(operand.values))
    weight: cython.int = operand.inward
    slot: cython.int
    for slot in range(SLOTS // 2):
        weight += max(0, operand.values[slot])
    operand.leaves, operand.big, operand.weight = (
        number.leaves >> FIRST,
        number.big >> FIRST,
        weight,
    )


def prepare(
    leaves: cython.pointer[cython.const[Leaf]],
    count: cython.int,
    left: cython.pointer[Operand],
    right: cython.pointer[Operand],
) -> cython.void:
    """A number as the left and as the right side of a sum."""
    number = cython.declare(Slots)
    explode(leaves, count, 1, cython.address(number))
    left.inward, left.bounces = number.values[BEYOND] - ABSENT, False
    right.inward, right.bounces = number.values[0] - ABSENT, leaves[0].depth >= DEEPEST
    take_operand(cython.address(number), left)
    take_operand(cython.address(number), right)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def lay_out_left(
    left: cython.pointer[cython.const[Operand]], number: cython.pointer[Slots]
) -> cython.void:
    number.values[0] = number.values[BEYOND] = ABSENT
    memcpy(number.values + FIRST, left.values, cython.sizeof(left.values))
    number.leaves = ENDS | 1 << MIDDLE | left.leaves << FIRST
    number.big = left.big << FIRST


def split_early(left: cython.pointer[Operand]) -> cython.void:
    """Do the splits that every sum with this left side starts with: those before its last leaf,
    which is the only one that the right side's explosions can change."""
    number = cython.declare(Slots)
    lay_out_left(left, cython.address(number))
    split(cython.address(number), leaf_before(number.leaves, MIDDLE), ANY_LOSS)
    take_operand(cython.address(number), left)


def join_operands(
    left: cython.pointer[cython.const[Operand]],
    right: cython.pointer[cython.const[Operand]],
    total: cython.pointer[Slots],
) -> cython.void:
    """Lay out a sum as it stands after all its explosions."""
    lay_out_left(left, total)
    memcpy(total.values + MIDDLE, right.values, cython.sizeof(right.values))
    total.leaves |= right.leaves << MIDDLE
    bounced: cython.int = left.inward * right.bounces
    last: cython.int = leaf_before(total.leaves, MIDDLE)
    total.big |= right.big << MIDDLE
    total.big |= put(total.values, last, left.values[last - FIRST] + right.inward + bounced)
    total.big |= put(total.values, MIDDLE, right.values[0] + left.inward - bounced)


def magnitude_of(number: cython.pointer[cython.const[Slots]]) -> cython.int:
    """Fold neighbouring spans of 1, 2, 4 and 8 slots wherever the right one starts a leaf."""
    values = cython.declare(cython.int[16])
    slot: cython.int
    level: cython.int
    for slot in range(SLOTS):
        values[slot] = number.values[FIRST + slot]
    for level in range(DEEPEST):
        for slot in range(SLOTS // 2 >> level):
            left: cython.int = values[2 * slot]
            right: cython.int = values[2 * slot + 1]
            values[slot] = left + (right >= 0) * (2 * left + 2 * right)
    return values[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def list_leaves(number: cython.pointer[Slots], leaves: cython.pointer[Leaf]) -> cython.int:
    starts: uint32_t = number.leaves & ALL_SLOTS
    count: cython.int = 0
    while starts:
        place: cython.int = trailing_zeros(starts)
        starts &= starts - 1
        leaves[count].value = number.values[place]
        leaves[count].depth = DEEPEST - trailing_zeros(span(number.leaves, place))
        count += 1
    return count


@cython.cfunc
@cython.inline
def leaves_in(packed: bytes) -> cython.pointer[cython.const[Leaf]]:
    return cython.cast(cython.pointer[Leaf], cython.cast(cython.p_char, packed))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_leaves(
    left_leaves: cython.pointer[cython.const[Leaf]],
    left_count: cython.int,
    right_leaves: cython.pointer[cython.const[Leaf]],
    right_count: cython.int,
    total: cython.pointer[Slots],
) -> int64_t:
    left = cython.declare(Operand)
    right = cython.declare(Operand)
    unused = cython.declare(Operand)
    prepare(left_leaves, left_count, cython.address(left), cython.address(unused))
    prepare(right_leaves, right_count, cython.address(unused), cython.address(right))
    join_operands(cython.address(left), cython.address(right), total)
    return split(total, BEYOND, ANY_LOSS)


@cython.cfunc
def packed_leaves(number: cython.pointer[Slots]) -> bytes:
    leaves = cython.declare(Leaf[16])
    size: cython.int = list_leaves(number, leaves) * cython.sizeof(Leaf)
    return PyBytes_FromStringAndSize(cython.cast(cython.p_char, leaves), size)


def add(left: bytes, right: bytes) -> bytes:
    """The reduced sum of two numbers' leaves."""
    total = cython.declare(Slots)
    add_leaves(
        leaves_in(left),
        len(left) // cython.sizeof(Leaf),
        leaves_in(right),
        len(right) // cython.sizeof(Leaf),
        cython.address(total),
    )
    return packed_leaves(cython.address(total))


def add_lines(
    total: bytes, leaves: bytes, starts: bytes, first: int, work: int
) -> tuple[bytes, int]:
    """Add lines from `first` on to `total`, until about `work` is done or they run out.

    Returns the new total and the next line.
    """
    lines: cython.pointer[cython.const[Leaf]] = leaves_in(leaves)
    bounds = cython.cast(cython.pointer[uint32_t], cython.cast(cython.p_char, starts))
    count: int64_t = len(starts) // 4 - 1
    line: int64_t = first
    work_left: int64_t = work
    so_far: cython.pointer[cython.const[Leaf]] = leaves_in(total)
    size: cython.int = len(total) // cython.sizeof(Leaf)
    number = cython.declare(Slots)
    listed = cython.declare(Leaf[16])
    with cython.nogil:
        while line < count and work_left > 0:
            added: cython.int = bounds[line + 1] - bounds[line]
            work_left -= added
            work_left -= add_leaves(
                so_far, size, lines + bounds[line], added, cython.address(number)
            )
            so_far, size = listed, list_leaves(cython.address(number), listed)
            line += 1
    return PyBytes_FromStringAndSize(
        cython.cast(cython.p_char, so_far), size * cython.sizeof(Leaf)
    ), line


def reduce(packed: bytes) -> bytes:
    """One number's leaves, reduced."""
    number = cython.declare(Slots)
    explode(leaves_in(packed), len(packed) // cython.sizeof(Leaf), 0, cython.address(number))
    split(cython.address(number), BEYOND, ANY_LOSS)
    return packed_leaves(cython.address(number))


def magnitude(packed: bytes) -> int | None:
    """The magnitude, or None for a number that is too deep for the slots."""
    leaves: cython.pointer[cython.const[Leaf]] = leaves_in(packed)
    count: cython.int = len(packed) // cython.sizeof(Leaf)
    index: cython.int
    for index in range(count):
        if leaves[index].depth > DEEPEST:
            return None
    number = cython.declare(Slots)
    explode(leaves, count, 0, cython.address(number))
    return magnitude_of(cython.address(number))
