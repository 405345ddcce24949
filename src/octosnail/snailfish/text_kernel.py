"""Between text and packed leaves. `scan` is the one parser of snailfish numbers: one a line, with
spaces anywhere but inside a leaf."""

import cython

if not cython.compiled:
    raise ImportError("octosnail's kernels are not compiled: install the package with pip")

from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.octosnail.snailfish.leaves import Leaf

from octosnail.errors import ScanError
from octosnail.limits import LEAF_SUM, LEAVES, LINES, NESTING


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def past_spaces(text: cython.p_const_uchar, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    while text[at] in b" \t":
        at += 1
    return at


def scan(data: bytes) -> tuple[bytes, bytes]:
    """All the leaves, and where each line's start and the last one's end, as 32-bit numbers.

    Raises ScanError for anything else; its problem is what was expected, or a limit's name.
    """
    text: cython.p_const_uchar = data  # A zero byte follows its end, and stops every loop.
    end: cython.Py_ssize_t = len(data)
    most_lines: cython.Py_ssize_t = LINES
    most_depth: cython.int = NESTING
    most_leaves: uint32_t = LEAVES
    most_sum: cython.int = LEAF_SUM
    # Each leaf takes three bytes of text or more, and each line six; an unfinished one may not.
    leaf_bytes: bytes = PyBytes_FromStringAndSize(cython.NULL, (end // 3 + 2) * cython.sizeof(Leaf))
    start_bytes: bytes = PyBytes_FromStringAndSize(cython.NULL, (min(end // 6, most_lines) + 3) * 4)
    leaves = cython.cast(cython.pointer[Leaf], cython.cast(cython.p_char, leaf_bytes))
    starts = cython.cast(cython.pointer[uint32_t], cython.cast(cython.p_char, start_bytes))
    count: uint32_t = 0
    lines: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t = 0

    while True:
        while text[at] in b" \t\r\n":
            at += 1
        starts[lines] = count
        if at == end and lines:
            return leaf_bytes[: count * cython.sizeof(Leaf)], start_bytes[: (lines + 1) * 4]
        if text[at] != b"[":
            raise ScanError("pair", at)
        if lines == most_lines:
            raise ScanError("lines", at)

        depth: cython.int = 0
        on_right: uint64_t = 0  # a bit for each open pair, the innermost lowest
        total: cython.int = 0
        while True:
            while text[at] == b"[":
                if depth == most_depth:
                    raise ScanError("nesting", at)
                depth += 1
                on_right <<= 1
                at = past_spaces(text, at + 1)

            leaf_start: cython.Py_ssize_t = at
            value: cython.int = 0
            while b"0" <= text[at] <= b"9" and value <= most_sum:
                value = 10 * value + text[at] - ord("0")
                at += 1
            total += value
            if at == leaf_start:
                raise ScanError("element", at)
            if total > most_sum:
                raise ScanError("sum", leaf_start)
            if count - starts[lines] == most_leaves:
                raise ScanError("leaves", leaf_start)
            leaves[count] = Leaf(value, depth)
            count += 1
            at = past_spaces(text, at)

            while on_right & 1:
                if text[at] != b"]":
                    raise ScanError("bracket", at)
                depth -= 1
                on_right >>= 1
                at = past_spaces(text, at + 1)
            if not depth:
                break
            if text[at] != b",":
                raise ScanError("comma", at)
            on_right |= 1
            at = past_spaces(text, at + 1)

        if at < end and text[at] not in b"\r\n":
            raise ScanError("end", at)
        lines += 1
        if lines % 1024 == 0:
            PyErr_CheckSignals()


def write(packed: bytes) -> str:
    """One number's text."""
    leaves = cython.cast(cython.pointer[Leaf], cython.cast(cython.p_char, packed))
    count: cython.int = len(packed) // cython.sizeof(Leaf)
    output: bytes = PyBytes_FromStringAndSize(cython.NULL, 8 * count)  # 5 digits and 3 marks each
    text: cython.p_char = output
    at: cython.int = 0
    depth: cython.int = 0
    on_right: uint64_t = 0
    index: cython.int
    for index in range(count):
        while depth < leaves[index].depth:
            text[at] = b"["
            at, depth, on_right = at + 1, depth + 1, on_right << 1
        power: cython.int = 1
        while 10 * power <= leaves[index].value:
            power *= 10
        while power:
            text[at] = ord("0") + leaves[index].value // power % 10
            at, power = at + 1, power // 10
        while on_right & 1:
            text[at] = b"]"
            at, depth, on_right = at + 1, depth - 1, on_right >> 1
        text[at] = b","
        at, on_right = at + 1, on_right | 1
    return text[: at - 1].decode("ascii")


def side(packed: bytes, right: bool) -> bytes:
    """The leaves of one side of a number, each one pair shallower."""
    output: bytes = PyBytes_FromStringAndSize(packed, len(packed))
    leaves = cython.cast(cython.pointer[Leaf], cython.cast(cython.p_char, output))
    left_count: cython.int = 0
    filled: uint64_t = 0  # A leaf fills 1 / 2^depth of a number, here out of 2^63.
    count: cython.int = len(packed) // cython.sizeof(Leaf)
    index: cython.int
    for index in range(count):
        left_count += filled < cython.cast(uint64_t, 1) << 62
        filled += cython.cast(uint64_t, 1) << (63 - leaves[index].depth)
        leaves[index].depth -= 1
    middle: cython.int = left_count * cython.sizeof(Leaf)
    return output[middle:] if right else output[:middle]
