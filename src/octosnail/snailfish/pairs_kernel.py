"""Finds the pair of lines with the largest sum, without trying most pairs.

Reducing never raises the total of the leaves, and a total bounds the magnitude: at best it fills
the weightiest slots with 9s. So the best magnitude so far sets a least total that a sum must keep.
Operands are tried heaviest first; a pair that starts below that total is skipped, and one that
falls below it part-way is given up. Lines that make the same operand are tried once.

The bound says nothing about heavy pairs, but they forget their past: once the left half has been
split, many left sides have come to the same state. So a lane remembers how such states ended.
"""

import cython

if not cython.compiled:
    raise ImportError("octosnail's kernels are not compiled: install the package with pip")

from cython.cimports.libc.stdint import int32_t, int64_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.octosnail.snailfish.kernel import (
    BEYOND,
    FIRST,
    MIDDLE,
    Operand,
    Slots,
    join_operands,
    magnitude_of,
    prepare,
    split,
    split_early,
)
from cython.cimports.octosnail.snailfish.leaves import Leaf

FULL = cython.declare(cython.const[cython.int], 16 * 9)  # no reduced number weighs more
LANES = cython.declare(cython.const[cython.int], 64)
NO_LINE = cython.declare(cython.const[int32_t], -1)
MIXER = cython.declare(cython.const[uint64_t], 0x2545F4914F6CDD1D)
SPLITS_A_PAIR = cython.declare(cython.const[cython.int], 8)  # the cost of laying one out
HEAVY = cython.declare(cython.const[cython.int], 200)  # lighter pairs seldom meet again
MEMORY_BITS = cython.declare(cython.const[cython.int], 12)
GAVE_UP = cython.declare(cython.const[cython.int], -2)

# An operand and the first two lines that make it; the second serves when both sides are one line.
Entry = cython.struct(operand=Operand, line=int32_t, twin=int32_t)
Best = cython.struct(magnitude=cython.int, first=int32_t, second=int32_t)
Ending = cython.struct(values=cython.short[16], magnitude=cython.int)
# A share of the search: every `stride`th right operand (a row), and how far it has come.
Lane = cython.struct(row=int64_t, column=int64_t, stride=int64_t, splits=int64_t, best=Best)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def least_weight(magnitude: cython.int) -> cython.int:
    """The least total of leaves that can reach a magnitude."""
    weight: cython.int = 0
    worth: cython.int = 3**4  # of a slot, by its right turns
    slots: cython.int = 1  # with so many right turns
    right_turns: cython.int
    for right_turns in range(5):
        if magnitude <= 9 * slots * worth:
            return weight + (magnitude + worth - 1) // worth
        magnitude -= 9 * slots * worth
        weight += 9 * slots
        worth = worth // 3 * 2
        slots = slots * (4 - right_turns) // (right_turns + 1)
    return weight


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def beats(a: Best, b: Best) -> cython.bint:
    """Of equal sums the earliest pair wins, so the order of the search never shows."""
    if a.magnitude != b.magnitude:
        return a.magnitude > b.magnitude
    return a.first < b.first or (a.first == b.first and a.second < b.second)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def hash_of(memory: cython.p_void, size: cython.int, bits: cython.int) -> uint64_t:
    mixed: uint64_t = 0
    word: uint64_t = 0
    index: cython.int
    for index in range(size // 8):
        memcpy(cython.address(word), cython.cast(cython.p_char, memory) + 8 * index, 8)
        mixed = (mixed ^ mixed >> 32 ^ word) * MIXER
    return mixed >> (64 - bits)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def split_on(
    total: cython.pointer[Slots],
    before: cython.int,
    may_lose: cython.int,
    lane: cython.pointer[Lane],
) -> cython.bint:
    """Split on the lane's account, and say whether the sum is still worth finishing."""
    splits: int64_t = split(total, before, may_lose)
    lane.splits += splits if splits >= 0 else -splits
    return splits >= 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def outcome(
    total: cython.pointer[Slots], may_lose: cython.int, lane: cython.pointer[Lane]
) -> cython.int:
    return magnitude_of(total) if split_on(total, BEYOND, may_lose, lane) else GAVE_UP


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def recall(
    total: cython.pointer[Slots],
    may_lose: cython.int,
    lane: cython.pointer[Lane],
    endings: cython.pointer[Ending],
) -> cython.int:
    """The `outcome`, from memory if it can be. A sum that was too light once is so for good."""
    if not split_on(total, MIDDLE, may_lose, lane):
        return GAVE_UP
    size: cython.int = cython.sizeof(endings.values)
    ending: cython.pointer[Ending] = endings + hash_of(total.values + FIRST, size, MEMORY_BITS)
    if memcmp(ending.values, total.values + FIRST, size):
        memcpy(ending.values, total.values + FIRST, size)
        ending.magnitude = outcome(total, may_lose, lane)
    return ending.magnitude


@cython.cfunc
def allocate(count: cython.size_t, size: cython.size_t) -> cython.p_void:
    memory: cython.p_void = calloc(count, size)
    if not memory:
        raise MemoryError
    return memory


@cython.final
@cython.cclass
class Side:
    """The distinct operands of one side."""

    entries: cython.pointer[Entry]
    count: int64_t
    table: cython.pointer[int32_t]  # open addressing; an entry's index plus 1
    table_bits: cython.int

    def __init__(self, lines: int) -> None:
        self.table_bits = (lines * 3 // 2).bit_length()
        self.entries = cython.cast(cython.pointer[Entry], allocate(lines, cython.sizeof(Entry)))
        self.table = cython.cast(cython.pointer[int32_t], allocate(1 << self.table_bits, 4))

    def __dealloc__(self) -> None:
        free(self.entries)
        free(self.table)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, operand: cython.pointer[Operand], line: int32_t) -> cython.void:
        place: uint64_t = hash_of(operand, cython.sizeof(Operand), self.table_bits)
        while self.table[place]:
            entry: cython.pointer[Entry] = self.entries + self.table[place] - 1
            if memcmp(cython.address(entry.operand), operand, cython.sizeof(Operand)) == 0:
                if entry.twin == NO_LINE:
                    entry.twin = line
                return
            place = (place + 1) & ((1 << self.table_bits) - 1)
        entry = self.entries + self.count
        entry.operand, entry.line, entry.twin = operand[0], line, NO_LINE
        self.count += 1
        self.table[place] = self.count

    @cython.cfunc
    def sort(self) -> None:
        """Heaviest first, by counting. All weights from FULL up pass any bound alike."""
        free(self.table)
        self.table = cython.NULL
        ordered = cython.cast(cython.pointer[Entry], allocate(self.count, cython.sizeof(Entry)))
        places = cython.declare(int64_t[146])
        index: int64_t
        for index in range(FULL + 2):
            places[index] = 0
        for index in range(self.count):
            places[FULL - min(FULL, self.entries[index].operand.weight) + 1] += 1
        for index in range(FULL):
            places[index + 1] += places[index]
        for index in range(self.count):
            rank: cython.int = FULL - min(FULL, self.entries[index].operand.weight)
            ordered[places[rank]] = self.entries[index]
            places[rank] += 1
        free(self.entries)
        self.entries = ordered


@cython.final
@cython.cclass
class PairSearch:
    """`read` every line, `sort`, then `search` lane 0; if that is not enough, `deal` the rest to
    all lanes and search them in rounds, with `confer` between. Lanes learn of each other's finds
    only there, so the work done is the same on any number of threads."""

    lanes = cython.declare(cython.int, visibility="readonly")
    lines_read = cython.declare(int64_t, visibility="readonly")
    leaves: bytes
    starts: bytes
    lefts: Side
    rights: Side
    lane: Lane[64]
    endings: cython.pointer[Ending]  # a table for each lane, once they are dealt

    def __init__(self, leaves: bytes, starts: bytes) -> None:
        self.leaves, self.starts = leaves, starts
        self.lefts, self.rights = Side(len(starts) // 4 - 1), Side(len(starts) // 4 - 1)
        self.lanes = self.lane[0].stride = 1
        self.lane[0].best.magnitude = -1

    def __dealloc__(self) -> None:
        free(self.endings)

    def read(self, work: int) -> bool:
        """Prepare lines until about `work` is done, and say whether any are left."""
        leaves = cython.cast(cython.pointer[Leaf], cython.cast(cython.p_char, self.leaves))
        starts = cython.cast(cython.pointer[uint32_t], cython.cast(cython.p_char, self.starts))
        lines: int64_t = len(self.starts) // 4 - 1
        work_left: int64_t = work
        left = cython.declare(Operand)
        right = cython.declare(Operand)
        while self.lines_read < lines and work_left > 0:
            line: int64_t = self.lines_read
            count: cython.int = starts[line + 1] - starts[line]
            prepare(leaves + starts[line], count, cython.address(left), cython.address(right))
            work_left -= count + left.weight
            split_early(cython.address(left))
            self.lefts.add(cython.address(left), line)
            self.rights.add(cython.address(right), line)
            self.lines_read += 1
        return self.lines_read < lines

    def sort(self) -> None:
        self.lefts.sort()
        self.rights.sort()

    def search(self, splits: int, index: int) -> None:
        """Take one lane about so many splits further, and at least to a first sum."""
        stored: cython.pointer[Lane] = cython.address(self.lane[index])
        lane: Lane = stored[0]  # A copy, so that threads do not fight over a cache line.
        pause: int64_t = lane.splits + splits
        least: cython.int = least_weight(lane.best.magnitude)
        endings: cython.pointer[Ending] = self.endings
        if endings:
            endings += cython.cast(int64_t, index) << MEMORY_BITS
        total = cython.declare(Slots[1])
        found = cython.declare(Best)
        with cython.nogil:
            while lane.row < self.rights.count and (lane.splits < pause or lane.best.magnitude < 0):
                if lane.column == self.lefts.count:
                    lane.row, lane.column = lane.row + lane.stride, 0
                    continue
                left: cython.pointer[Entry] = self.lefts.entries + lane.column
                right: cython.pointer[Entry] = self.rights.entries + lane.row
                weight: cython.int = left.operand.weight + right.operand.weight
                if weight < least:  # Later columns are lighter still, and so are later rows.
                    lane.row = lane.row + lane.stride if lane.column else self.rights.count
                    lane.column = 0
                    continue
                lane.column += 1
                lane.splits += SPLITS_A_PAIR
                join_operands(cython.address(left.operand), cython.address(right.operand), total)
                if endings and weight >= HEAVY:
                    found.magnitude = recall(total, weight - least, cython.address(lane), endings)
                else:
                    found.magnitude = outcome(total, weight - least, cython.address(lane))
                if found.magnitude < lane.best.magnitude:
                    continue
                found.first = left.line
                found.second = right.twin if right.line == left.line else right.line
                if found.second == NO_LINE:
                    found.first, found.second = left.twin, right.line
                if found.first != NO_LINE and beats(found, lane.best):
                    lane.best, least = found, least_weight(found.magnitude)
        stored[0] = lane

    def deal(self) -> None:
        """Share out the rows that lane 0 has not reached."""
        memory: cython.p_void = allocate(LANES << MEMORY_BITS, cython.sizeof(Ending))
        self.endings = cython.cast(cython.pointer[Ending], memory)
        self.lanes = self.lane[0].stride = LANES
        index: cython.int
        for index in range(1, LANES):
            self.lane[index] = self.lane[0]
            self.lane[index].row += index
            self.lane[index].column = self.lane[index].splits = 0

    def confer(self) -> tuple[bool, int, tuple[int, int, int]]:
        """Tell every lane the best so far. Returns whether all are finished, the splits done,
        and the best's magnitude and lines."""
        best: Best = self.lane[0].best
        splits: int64_t = 0
        finished: cython.bint = True
        index: cython.int
        for index in range(self.lanes):
            if beats(self.lane[index].best, best):
                best = self.lane[index].best
            splits += self.lane[index].splits
            finished &= self.lane[index].row >= self.rights.count
        for index in range(self.lanes):
            self.lane[index].best = best
        return finished, splits, (best.magnitude, best.first, best.second)
