# What the pair search shares with the kernel. kernel.py explains the layout.

from libc.stdint cimport int64_t

from octosnail.snailfish.leaves cimport Leaf

cdef enum:
    SLOTS = 16
    FIRST = 1  # the place of slot 0; place 0 gathers what falls off the left end
    MIDDLE = FIRST + 8  # where a sum's right side starts
    BEYOND = FIRST + SLOTS  # gathers what falls off the right end

cdef struct Slots:
    short values[BEYOND + 1]
    unsigned int leaves  # a bit for each place that starts a leaf, and for both ends
    unsigned int big  # the leaves above 9

# One side of a sum, after its explosions.
cdef struct Operand:
    short values[8]
    unsigned char leaves
    unsigned char big  # the leaves above 9
    short inward  # what it spills into the other operand
    short weight  # all that it brings to the sum
    short bounces  # a right operand whose first leaf explodes sends back what it was given

cdef void prepare(const Leaf *leaves, int count, Operand *left, Operand *right) noexcept nogil
cdef void split_early(Operand *left) noexcept nogil
cdef void join_operands(const Operand *left, const Operand *right, Slots *total) noexcept nogil
cdef int64_t split(Slots *number, int before, int may_lose) noexcept nogil
cdef int magnitude_of(const Slots *number) noexcept nogil
