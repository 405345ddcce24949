"""Steps a grid, 128 cells at a time.

A level is stored plus 6, one bit in each of four planes, so a cell flashes when adding to it
carries out of the top plane. Padding holds 0, which ten additions cannot make carry.

Flashing is monotone within a step. So rather than pass on each wave, `charge` adds the neighbours
among *all* cells known to flash to the untouched levels, and `settle` repeats it until no more
carry. Any order of work gives the same result, which lets tiles and threads work apart.

A plane keeps its even rows in one word and its odd rows in the other, `stride` bits a row:

    word 0:  ... | row 4 | row 2 | row 0 |      the rows next to one word's are the other word,
    word 1:  ... | row 5 | row 3 | row 1 |      and the other word moved by one stride

`SmallCavern` holds a whole grid in one set of planes, with a bit of padding after each row.
`TiledCavern` cuts any grid into tiles of 8 rows by 16 columns. Both are in this module because
the compiler inlines the rule only within one.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    raise ImportError("octosnail's kernels are not compiled: install the package with pip")

from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp, memcpy, memset
from cython.cimports.octosnail.intrinsics import Bits, Rows, join, same, word

from octosnail.errors import ScanError
from octosnail.octopus.scan_kernel import scan

SMALL_TEXT = cython.declare(cython.const[cython.int], 256)
BIAS = cython.declare(cython.const[cython.int], 6)
TILE_HEIGHT = cython.declare(cython.const[cython.int], 8)
TILE_WIDTH = cython.declare(cython.const[cython.int], 16)
EACH_BYTE = cython.declare(cython.const[uint64_t], 0x0101010101010101)
EACH_ROW = cython.declare(cython.const[uint64_t], 0x0001000100010001)
GATHER = cython.declare(cython.const[uint64_t], 0x0102040810204080)
DIAGONAL = cython.declare(cython.const[int64_t], 0x8040201008040201 - (1 << 64))

# A band is worth a thread from this many tiles, and at most stays within a core's share of cache.
FEWEST_BAND_TILES = cython.declare(cython.const[cython.int], 1024)
MOST_BAND_TILES = cython.declare(cython.const[cython.int], 16384)
VISITS_BETWEEN_SIGNALS = cython.declare(cython.const[cython.int], 1 << 20)

Count = cython.struct(ones=Bits, twos=Bits)  # 0 to 3 for each cell
Planes = cython.struct(ones=Bits, twos=Bits, fours=Bits, eights=Bits)
Charged = cython.struct(levels=Planes, flashed=Bits)
# Flashes just outside a tile: the rows above and below it, and the counts of the columns beside it.
Halo = cython.struct(rows=Bits, west=Count, east=Count)


# The rule


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add3(a: Bits, b: Bits, c: Bits) -> Count:
    """A full adder. `c` has the shortest path, so pass the latest value there."""
    total = cython.declare(Count)
    total.ones = a ^ b ^ c
    total.twos = (a & b) | ((a ^ b) & c)
    return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def column_count(flashed: Bits, stride: cython.int, rows_outside: Bits) -> Count:
    """The flashes in each cell, the one above it and the one below it."""
    swapped: Bits = join(word(flashed, 1), word(flashed, 0))
    moved: Bits = join(word(flashed << stride, 1), word(flashed >> stride, 0))
    return add3(flashed, swapped, moved | rows_outside)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def eastward(tile: Bits, columns: cython.int) -> Bits:
    return cython.cast(Bits, cython.cast(Rows, tile) << columns)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def westward(tile: Bits, columns: cython.int) -> Bits:
    return cython.cast(Bits, cython.cast(Rows, tile) >> columns)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def neighbours(own: Bits, west_halo: Bits, east_halo: Bits, tiled: cython.bint) -> Count:
    """Add one bit of each column's count to the same bit of the columns beside it."""
    if tiled:
        return add3(own, eastward(own, 1) | west_halo, westward(own, 1) | east_halo)
    return add3(own, own + own, own >> 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def charge(
    levels: Planes, flashed: Bits, stride: cython.int, halo: Halo, tiled: cython.bint
) -> Charged:
    """Add 1 and the flashes in each 3×3 block. A cell counts itself only once it has flashed."""
    own: Count = column_count(flashed, stride, halo.rows)
    low: Count = neighbours(own.ones, halo.west.ones, halo.east.ones, tiled)
    high: Count = neighbours(own.twos, halo.west.twos, halo.east.twos, tiled)
    twos: Bits = low.twos ^ high.ones
    fours: Bits = high.twos ^ (low.twos & high.ones)
    eights: Bits = high.twos & low.twos & high.ones

    into_twos: Bits = levels.ones | low.ones  # the step's own 1 is the carry in
    into_fours: Bits = (levels.twos & into_twos) | ((levels.twos | into_twos) & twos)
    charged = cython.declare(Charged)
    charged.levels.ones = ~(levels.ones ^ low.ones)
    charged.levels.twos = levels.twos ^ into_twos ^ twos
    charged.levels.fours = levels.fours ^ fours ^ into_fours
    charged.levels.eights = (
        levels.eights | eights | (levels.fours & fours) | ((levels.fours | fours) & into_fours)
    )
    # Each wave waits for the last carry, so it is written out flat, with `into_fours` last.
    twelve: Bits = levels.eights & levels.fours
    sixteen: Bits = (levels.eights & eights) | (twelve & fours)
    twelve_or_more: Bits = twelve | (levels.fours & eights) | (levels.eights & fours)
    charged.flashed = sixteen | (twelve_or_more & into_fours)
    return charged


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def settle(
    levels: Planes, flashed: Bits, stride: cython.int, halo: Halo, tiled: cython.bint
) -> Charged:
    """Charge until no more cells flash."""
    while True:
        # Two waves a round: a spare one costs less than the mispredicted exits that it saves.
        flashed = charge(levels, flashed, stride, halo, tiled).flashed
        charged: Charged = charge(levels, flashed, stride, halo, tiled)
        if same(charged.flashed, flashed):
            return charged
        flashed = charged.flashed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def nines(levels: Planes) -> Bits:
    return (levels.ones & levels.twos) & (levels.fours & levels.eights)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def rest(cells: Bits, charged: Charged) -> Planes:
    """End a step: flashed cells go to level 0, stored as 0b0110, and padding is cleared."""
    kept: Bits = cells & ~charged.flashed
    levels: Planes = charged.levels
    levels.ones &= kept
    levels.twos = (levels.twos & kept) | charged.flashed
    levels.fours = (levels.fours & kept) | charged.flashed
    levels.eights &= kept
    return levels


# Bits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def cells_of(levels: Planes) -> Bits:
    """Where the planes hold a cell and not padding."""
    return levels.fours | levels.eights


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def count_bits(bits: Bits) -> cython.int:
    bits -= (bits >> 1) & (0x55 * EACH_BYTE)
    bits = (bits & (0x33 * EACH_BYTE)) + ((bits >> 2) & (0x33 * EACH_BYTE))
    bits = (bits + (bits >> 4)) & (0x0F * EACH_BYTE)
    return ((word(bits, 0) + word(bits, 1)) * EACH_BYTE) >> 56


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def pack_row(
    planes: cython.pointer[Planes],
    row: cython.int,
    stride: cython.int,
    levels: cython.p_const_uchar,
    gap: int64_t,
    count: cython.int,
) -> cython.void:
    """Put `count` levels, `gap` bytes apart, into an empty row of the planes."""
    words: cython.pointer[cython.ulonglong] = cython.cast(cython.p_ulonglong, planes) + row % 2
    first: cython.int
    column: cython.int
    plane: cython.int
    for first in range(0, count, 8):
        eight: uint64_t = 0
        for column in range(min(8, count - first)):
            eight |= cython.cast(uint64_t, levels[(first + column) * gap] + BIAS) << 8 * column
        for plane in range(4):
            # The product gathers the lowest bit of each byte in the top byte.
            bits: uint64_t = ((eight >> plane) & EACH_BYTE) * GATHER >> 56
            words[2 * plane] |= bits << (row // 2 * stride + first)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def unpack_row(
    planes: cython.pointer[Planes],
    row: cython.int,
    stride: cython.int,
    levels: cython.p_uchar,
    gap: int64_t,
    count: cython.int,
) -> cython.void:
    """The inverse of `pack_row`."""
    words: cython.pointer[cython.ulonglong] = cython.cast(cython.p_ulonglong, planes) + row % 2
    first: cython.int
    column: cython.int
    plane: cython.int
    for first in range(0, count, 8):
        eight: uint64_t = 0
        for plane in range(4):
            bits: uint64_t = (words[2 * plane] >> (row // 2 * stride + first)) & 0xFF
            # Byte k keeps bit k of its copy, and adding 0x7F carries that to the byte's top.
            bits = (bits * EACH_BYTE & DIAGONAL) + 0x7F * EACH_BYTE
            eight |= ((bits >> 7) & EACH_BYTE) << plane
        for column in range(min(8, count - first)):
            levels[(first + column) * gap] = (eight >> 8 * column) - BIAS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def transpose(square: cython.pointer[Bits]) -> cython.void:
    """Swap rows and columns in two 64×64 squares of bits, by swapping ever smaller quarters."""
    size: cython.int = 32
    low: uint64_t = cython.cast(uint64_t, -1) >> size
    row: cython.int
    while size:
        for row in range(64):
            if not row & size:
                swap: Bits = ((square[row] >> size) ^ square[row + size]) & low
                square[row] ^= swap << size
                square[row + size] ^= swap
        size //= 2
        low ^= low << size


# Caverns


@cython.cclass
class Cavern:
    """A grid in motion, which watches for a sync and for a repeated state.

    Repeats are found as in Brent's method: each state is compared with one that was marked
    earlier, and the mark moves up at growing intervals.
    """

    height = cython.declare(int64_t, visibility="readonly")
    width = cython.declare(int64_t, visibility="readonly")
    tiles = cython.declare(int64_t, visibility="readonly")  # the work in a step
    step = cython.declare(int64_t, visibility="readonly")
    sync = cython.declare(int64_t, visibility="readonly")  # 0 until every cell has flashed at once
    length = cython.declare(int64_t, visibility="readonly")  # 0 until the cycle is known
    flashes = cython.declare(int64_t, visibility="readonly")  # a small cavern's, while `counting`
    # `share(work, count)` calls `work` on each number below `count`, on any threads.
    share = cython.declare(object, visibility="public")
    marked_step: int64_t
    next_mark: int64_t

    def run(self, until: int, counting: bool = True) -> int:
        """Go on to step `until`, but stop at the step that reveals the cycle.

        Returns the flashes on the way, if `counting`.
        """
        last: int64_t = until
        count: cython.bint = counting
        before: int64_t = self.flashes
        with cython.nogil:
            self.advance(last, count)
        return self.flashes - before

    def levels(self) -> bytes:
        """The levels, row by row."""
        levels: bytes = PyBytes_FromStringAndSize(cython.NULL, self.height * self.width)
        self.unpack(levels)
        return levels

    def same_levels(self, other: Cavern) -> bool:
        return self.levels() == other.levels()

    def run_each(
        self, grids: bytes, first: int, until: int, work: int, outcomes: cython.longlong[:]
    ) -> tuple[int, int]:
        """Run grids of this size afresh, from the `first`, until they or `work` steps are used up.

        An outcome is the sync step, or minus the cycle's length, or 0 if neither was seen by step
        `until`. Returns the next grid and the steps taken.
        """
        levels: cython.p_const_uchar = grids
        cells: int64_t = self.height * self.width
        count: int64_t = min(len(grids) // cells, len(outcomes))
        last: int64_t = until
        pause: int64_t = work
        steps: int64_t = 0
        index: int64_t = first
        with cython.nogil:
            while index < count and steps < pause:
                self.load(levels + index * cells)
                self.advance(last, False)
                outcomes[index] = self.sync if self.sync else -self.length
                steps += self.step
                index += 1
        return index, steps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def load(self, levels: cython.p_const_uchar) -> cython.int:
        self.step = self.flashes = self.sync = self.length = 0
        self.pack(levels)
        self.mark()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mark(self) -> cython.void:
        self.marked_step = self.step
        # Most cycles are short and begin early, so early marks are close together.
        self.next_mark = self.step + (24 + self.step // 8 if self.step < 384 else self.step)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def found_cycle(self, synced: cython.bint) -> cython.void:
        if synced:
            self.sync, self.length = self.step, 10
        else:
            self.length = self.step - self.marked_step

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pack(self, levels: cython.p_const_uchar) -> cython.int:
        raise NotImplementedError

    @cython.cfunc
    def unpack(self, levels: cython.p_uchar) -> None:
        raise NotImplementedError

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def advance(self, until: int64_t, counting: cython.bint) -> cython.int:
        raise NotImplementedError


@cython.final
@cython.cclass
class SmallCavern(Cavern):
    """A grid that fits in registers."""

    planes: Planes
    marked: Planes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pack(self, levels: cython.p_const_uchar) -> cython.int:
        memset(cython.address(self.planes), 0, cython.sizeof(Planes))
        row: cython.int
        for row in range(self.height):
            start: cython.p_const_uchar = levels + row * self.width
            pack_row(cython.address(self.planes), row, self.width + 1, start, 1, self.width)
        return 0

    @cython.cfunc
    def unpack(self, levels: cython.p_uchar) -> None:
        row: cython.int
        for row in range(self.height):
            start: cython.p_uchar = levels + row * self.width
            unpack_row(cython.address(self.planes), row, self.width + 1, start, 1, self.width)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mark(self) -> cython.void:
        Cavern.mark(self)
        self.marked = self.planes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def advance(self, until: int64_t, counting: cython.bint) -> cython.int:
        while self.step < until:
            if self.spin(min(until, self.next_mark), counting):
                break
            if self.step == self.next_mark:
                self.mark()
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def spin(self, until: int64_t, counting: cython.bint) -> cython.bint:
        """Step in registers, and say whether the last step revealed the cycle."""
        levels: Planes = self.planes
        cells: Bits = cells_of(levels)
        stride: cython.int = self.width + 1
        nothing: Bits = join(0, 0)
        halo = cython.declare(Halo)
        memset(cython.address(halo), 0, cython.sizeof(Halo))
        step: int64_t = self.step
        flashed: Bits = nothing
        revealed: cython.bint = False
        while step < until:
            step += 1
            flashed = nines(levels)
            if same(flashed, nothing):
                # With no flashes to add, the compiler boils the adder down to an increment.
                levels = rest(cells, charge(levels, nothing, stride, halo, False))
            else:
                charged: Charged = settle(levels, flashed, stride, halo, False)
                levels, flashed = rest(cells, charged), charged.flashed
                if counting:
                    self.flashes += count_bits(flashed)
            if (same(flashed, cells) or self.is_marked(levels)) and not self.length:
                revealed = True
                break
        self.planes, self.step = levels, step
        if revealed:
            self.found_cycle(same(flashed, cells))
        return revealed

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_marked(self, levels: Planes) -> cython.bint:
        return (
            same(levels.ones, self.marked.ones)
            and same(levels.twos, self.marked.twos)
            and same(levels.fours, self.marked.fours)
            and same(levels.eights, self.marked.eights)
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def rows_between(above: Bits, below: Bits) -> Bits:
    """The last row of one tile and the first of another, placed as `column_count` wants them."""
    return join(word(above >> 3 * TILE_WIDTH, 1), word(below << 3 * TILE_WIDTH, 0))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def side_columns(tile: cython.pointer[Bits]) -> Bits:
    """The columns just west and east of a tile, as the first and last columns of one."""
    return westward((tile - 1)[0], TILE_WIDTH - 1) | eastward(tile[1], TILE_WIDTH - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def halo_of(tile: cython.pointer[Bits], pitch: int64_t) -> Halo:
    corners: Bits = rows_between(side_columns(tile - pitch), side_columns(tile + pitch))
    sides: Count = column_count(side_columns(tile), TILE_WIDTH, corners)
    halo = cython.declare(Halo)
    halo.rows = rows_between(tile[-pitch], tile[pitch])
    halo.west.ones = sides.ones & EACH_ROW
    halo.west.twos = sides.twos & EACH_ROW
    halo.east.ones = sides.ones & ~EACH_ROW
    halo.east.twos = sides.twos & ~EACH_ROW
    return halo


@cython.final
@cython.cclass
class TiledCavern(Cavern):
    """A grid of any size. Its rows of tiles are shared out in bands, parted by seams:

        . . . . .      . is padding, so that every tile has eight neighbours
        . b b b .      b is a band, which one thread settles while the seams stand still
        . s s s .      s is a seam; the seams are settled last, on one thread, and wake whatever
        . b b b .        tiles their cascades reach, however far
        . . . . .

    The cavern always holds the levels after `step` and the flashes of the step to come.
    """

    bands = cython.declare(int64_t, visibility="readonly")
    rows: int64_t  # of tiles
    columns: int64_t
    pitch: int64_t  # from a tile to the one below it
    size: int64_t  # tiles, padding included
    turned: cython.bint  # a narrow grid lies on its side, where it fills more of each tile
    planes: cython.pointer[Planes]
    marked: cython.pointer[Planes]
    flashed: cython.pointer[Bits]
    flashed_before: cython.pointer[Bits]
    asleep: cython.pointer[uint8_t]  # 1 for a tile that is settled and may be woken
    queue: cython.pointer[int32_t]
    band_flashes: cython.pointer[int64_t]

    def __init__(self, height: int, width: int, jobs: int) -> None:
        self.height, self.width = height, width
        self.turned = width < TILE_WIDTH and width < height
        self.rows = ((self.width if self.turned else self.height) - 1) // TILE_HEIGHT + 1
        self.columns = ((self.height if self.turned else self.width) - 1) // TILE_WIDTH + 1
        self.tiles = self.rows * self.columns
        self.pitch = self.columns + 1
        self.size = (self.rows + 2) * self.pitch + 1
        threads: int64_t = max(1, min(jobs, self.tiles // FEWEST_BAND_TILES))
        self.bands = threads * ((self.tiles - 1) // (threads * MOST_BAND_TILES) + 1)
        self.bands = max(1, min(self.bands, self.rows // 8))

        self.planes = cython.cast(cython.pointer[Planes], self.allocate(cython.sizeof(Planes)))
        self.marked = cython.cast(cython.pointer[Planes], self.allocate(cython.sizeof(Planes)))
        self.flashed = cython.cast(cython.pointer[Bits], self.allocate(cython.sizeof(Bits)))
        self.flashed_before = cython.cast(cython.pointer[Bits], self.allocate(cython.sizeof(Bits)))
        self.asleep = cython.cast(cython.pointer[uint8_t], self.allocate(1))
        self.queue = cython.cast(cython.pointer[int32_t], self.allocate(4))
        self.band_flashes = cython.cast(cython.pointer[int64_t], self.allocate(8))

    def __dealloc__(self) -> None:
        free(self.planes)
        free(self.marked)
        free(self.flashed)
        free(self.flashed_before)
        free(self.asleep)
        free(self.queue)
        free(self.band_flashes)

    @cython.cfunc
    def allocate(self, bytes_a_tile: cython.size_t) -> cython.p_void:
        memory: cython.p_void = calloc(self.size, bytes_a_tile)
        if not memory:
            raise MemoryError
        return memory

    def same_levels(self, other: Cavern) -> bool:
        twin = cython.cast(TiledCavern, other, typecheck=True)
        return twin.size == self.size and self.holds(twin.planes)

    def record(self, words: cython.ulonglong[::1]) -> int:
        """Run 64 steps and return their flashes. Bit k of a cell's word is its flash in the kth."""
        if len(words) != self.height * self.width:
            raise ValueError("one word a cell is needed")
        used: int64_t = self.rows * self.pitch
        tape: cython.pointer[Bits] = cython.cast(cython.pointer[Bits], calloc(64 * used, 16))
        if not tape:
            raise MemoryError
        square = cython.declare(Bits[64])
        bit: int64_t
        tile: int64_t
        row: int64_t
        column: int64_t
        before: int64_t = self.flashes
        try:
            with cython.nogil:
                for bit in range(64):
                    memcpy(tape + bit * used, self.flashed + self.row_start(0), used * 16)
                    self.advance(self.step + 1, True)
                for tile in range(used):
                    for bit in range(64):
                        square[bit] = tape[bit * used + tile]
                    transpose(square)
                    top: int64_t = tile // self.pitch * TILE_HEIGHT
                    left: int64_t = tile % self.pitch * TILE_WIDTH
                    for row in range(min(TILE_HEIGHT, self.laid_height() - top)):
                        for column in range(min(TILE_WIDTH, self.laid_width() - left)):
                            cell: int64_t = self.cell_at(top + row, left + column)
                            words[cell] = word(square[row // 2 * TILE_WIDTH + column], row % 2)
        finally:
            free(tape)
        return self.flashes - before

    # Where things lie

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def laid_height(self) -> int64_t:
        return self.width if self.turned else self.height

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def laid_width(self) -> int64_t:
        return self.height if self.turned else self.width

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cell_at(self, row: int64_t, column: int64_t) -> int64_t:
        return column * self.width + row if self.turned else row * self.width + column

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def row_start(self, row: int64_t) -> int64_t:
        return (row + 1) * self.pitch + 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def seam_above(self, band: int64_t) -> int64_t:
        """The row of tiles; padding serves as the first and last seam."""
        return band * (self.rows + 1) // self.bands - 1

    # Levels in and out

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pack(self, levels: cython.p_const_uchar) -> cython.int:
        memset(self.planes + self.row_start(0), 0, self.rows * self.pitch * cython.sizeof(Planes))
        self.copy_levels(cython.cast(cython.p_uchar, levels), True)
        self.next_flashes(False)
        return 0

    @cython.cfunc
    def unpack(self, levels: cython.p_uchar) -> None:
        with cython.nogil:
            self.copy_levels(levels, False)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def copy_levels(self, levels: cython.p_uchar, inward: cython.bint) -> cython.int:
        gap: int64_t = self.cell_at(0, 1)
        row: int64_t
        column: int64_t
        copied: int64_t = 0
        for row in range(self.laid_height()):
            for column in range(self.columns):
                tile = self.planes + self.row_start(row // TILE_HEIGHT) + column
                start: cython.p_uchar = levels + self.cell_at(row, column * TILE_WIDTH)
                count: cython.int = min(TILE_WIDTH, self.laid_width() - column * TILE_WIDTH)
                if inward:
                    pack_row(tile, row % TILE_HEIGHT, TILE_WIDTH, start, gap, count)
                else:
                    unpack_row(tile, row % TILE_HEIGHT, TILE_WIDTH, start, gap, count)
                copied += 1
                heed_signals(copied)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mark(self) -> cython.void:
        Cavern.mark(self)
        first: int64_t = self.row_start(0)
        size: cython.size_t = self.rows * self.pitch * cython.sizeof(Planes)
        memcpy(self.marked + first, self.planes + first, size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def holds(self, planes: cython.pointer[Planes]) -> cython.bint:
        first: int64_t = self.row_start(0)
        size: cython.size_t = self.rows * self.pitch * cython.sizeof(Planes)
        return memcmp(planes + first, self.planes + first, size) == 0

    # Stepping

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def advance(self, until: int64_t, counting: cython.bint) -> cython.int:
        while self.step < until:
            self.step += 1
            flashes: int64_t = self.next_flashes(True)
            self.flashes += flashes
            synced: cython.bint = flashes == self.height * self.width
            if not self.length and (synced or self.holds(self.marked)):
                self.found_cycle(synced)
                break
            if self.step == self.next_mark:
                self.mark()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def next_flashes(self, stepping: cython.bint) -> int64_t:
        """Take the step whose flashes are known, count them, and settle those of the next."""
        self.flashed, self.flashed_before = self.flashed_before, self.flashed
        flashes: int64_t = 0
        band: int64_t
        for band in range(1, self.bands):
            flashes += self.begin_rows(self.seam_above(band), self.seam_above(band) + 1, stepping)
        if stepping and self.bands > 1 and self.share is not None:
            with cython.gil:
                self.share(self.step_band, self.bands)
        else:
            for band in range(self.bands):
                self.settle_band(band, stepping)
                if self.bands > 1:
                    heed_signals(0)
        waiting: int64_t = 0
        for band in range(1, self.bands):
            waiting += self.enqueue(self.queue + waiting, self.seam_above(band))
        self.drain(self.queue, waiting, self.size)
        for band in range(self.bands):
            flashes += self.band_flashes[band]
        return flashes

    def step_band(self, band: int) -> None:
        index: int64_t = band
        with cython.nogil:
            self.settle_band(index, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def settle_band(self, band: int64_t, stepping: cython.bint) -> cython.int:
        top: int64_t = self.seam_above(band) + 1
        bottom: int64_t = self.seam_above(band + 1)
        self.band_flashes[band] = self.begin_rows(top, bottom, stepping)
        queue: cython.pointer[int32_t] = self.queue + self.row_start(top)
        waiting: int64_t = 0
        row: int64_t
        for row in range(top, bottom):
            waiting += self.enqueue(queue + waiting, row)
        return self.drain(queue, waiting, (bottom - top) * self.pitch)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def begin_rows(self, top: int64_t, bottom: int64_t, stepping: cython.bint) -> int64_t:
        """Apply the last step's flashes to some rows of tiles, and start the next's with the 9s."""
        planes: cython.pointer[Planes] = self.planes
        before: cython.pointer[Bits] = self.flashed_before
        flashed: cython.pointer[Bits] = self.flashed
        pitch: int64_t = self.pitch
        flashes: int64_t = 0
        row: int64_t
        tile: int64_t
        for row in range(top, bottom):
            memset(self.asleep + self.row_start(row), 0, self.columns)
            for tile in range(self.row_start(row), self.row_start(row) + self.columns):
                levels: Planes = planes[tile]
                if stepping:
                    halo: Halo = halo_of(before + tile, pitch)
                    charged: Charged = charge(levels, before[tile], TILE_WIDTH, halo, True)
                    planes[tile] = levels = rest(cells_of(levels), charged)
                    flashes += count_bits(before[tile])
                flashed[tile] = nines(levels)
                heed_signals(tile)
        return flashes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enqueue(self, queue: cython.pointer[int32_t], row: int64_t) -> int64_t:
        column: int64_t
        for column in range(self.columns):
            queue[column] = self.row_start(row) + column
        return self.columns

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def drain(self, queue: cython.pointer[int32_t], tail: int64_t, room: int64_t) -> cython.int:
        """Settle the tiles in a ring of `room` places, and those that they wake, to the end.

        A tile that waits in a queue is not asleep, so it is in one at most once; and padding and
        waiting seams are not asleep either, so a band wakes nothing outside itself.
        """
        planes: cython.pointer[Planes] = self.planes
        flashed: cython.pointer[Bits] = self.flashed
        asleep: cython.pointer[uint8_t] = self.asleep
        pitch: int64_t = self.pitch
        head: int64_t = 0
        visits: int64_t = 0
        while head != tail:
            tile: int64_t = queue[head]
            head = head + 1 if head + 1 < room else 0
            asleep[tile] = 1
            visits += 1
            heed_signals(visits)

            before: Bits = flashed[tile]
            halo: Halo = halo_of(flashed + tile, pitch)
            after: Bits = settle(planes[tile], before, TILE_WIDTH, halo, True).flashed
            if same(before, after):
                continue
            flashed[tile] = after
            evens: uint64_t = word(after ^ before, 0)
            odds: uint64_t = word(after ^ before, 1)
            top: uint64_t = evens & 0xFFFF
            bottom: uint64_t = odds >> 3 * TILE_WIDTH
            last: cython.int = TILE_WIDTH - 1
            tail = wake(queue, tail, room, asleep, tile - pitch - 1, top & 1)
            tail = wake(queue, tail, room, asleep, tile - pitch, top)
            tail = wake(queue, tail, room, asleep, tile - pitch + 1, top >> last)
            tail = wake(queue, tail, room, asleep, tile - 1, (evens | odds) & EACH_ROW)
            tail = wake(queue, tail, room, asleep, tile + 1, (evens | odds) & (EACH_ROW << last))
            tail = wake(queue, tail, room, asleep, tile + pitch - 1, bottom & 1)
            tail = wake(queue, tail, room, asleep, tile + pitch, bottom)
            tail = wake(queue, tail, room, asleep, tile + pitch + 1, bottom >> last)
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def wake(
    queue: cython.pointer[int32_t],
    tail: int64_t,
    room: int64_t,
    asleep: cython.pointer[uint8_t],
    tile: int64_t,
    new_flashes: uint64_t,
) -> int64_t:
    """Queue a sleeping tile if there are new flashes beside it, without a branch to mispredict."""
    woken: uint8_t = asleep[tile] & (new_flashes != 0)
    asleep[tile] ^= woken
    queue[tail] = tile
    tail += woken
    return tail if tail < room else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1)
def heed_signals(visits: int64_t) -> cython.int:
    """Let Ctrl-C through now and then: one step of the largest grids takes seconds."""
    if visits & (VISITS_BETWEEN_SIGNALS - 1) == 0:
        with cython.gil:
            PyErr_CheckSignals()
    return 0


@cython.ccall
def open_cavern(
    levels: bytes, height: int, width: int, jobs: int = 1, tiled: bool = False
) -> Cavern:
    """A cavern at step 0, in registers if it fits there and is not asked to be `tiled`."""
    rows: int64_t = height
    columns: int64_t = width
    if rows < 1 or columns < 1 or len(levels) != rows * columns:
        raise ValueError("the levels do not fill the grid")
    cavern: Cavern
    if not tiled and columns < 63 and (rows + 1) // 2 * (columns + 1) <= 64:
        cavern = SmallCavern.__new__(SmallCavern)
        cavern.height, cavern.width, cavern.tiles = rows, columns, 1
        cavern.load(levels)
    else:
        cavern = TiledCavern(height, width, jobs)
        start: cython.p_const_uchar = levels
        with cython.nogil:
            cavern.load(start)
    return cavern


def answer_at_once(text: object) -> tuple[int, int, int, None] | None:
    """The fields of `Answers` for a small, clean grid with a late but prompt sync, else None."""
    data: bytes
    try:
        if type(text) is str and len(text) < SMALL_TEXT:
            data = cython.cast(str, text).encode("utf-8")
        elif type(text) is bytes and len(text) < SMALL_TEXT:
            data = text
        else:
            return None
        levels, height, width = scan(data[3:] if data.startswith(b"\xef\xbb\xbf") else data)
    except (ScanError, UnicodeError):
        return None
    cavern: Cavern = open_cavern(levels, height, width)
    cavern.advance(100, True)
    flashes: int64_t = cavern.flashes
    if not cavern.length:
        cavern.advance(4096, False)
    return (11, flashes, cavern.sync, None) if cavern.sync > 100 else None
