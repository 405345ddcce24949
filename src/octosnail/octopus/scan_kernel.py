"""The one parser of grids: rows of digits, run together or all parted by spaces, tabs or commas."""

import cython

if not cython.compiled:
    raise ImportError("octosnail's kernels are not compiled: install the package with pip")

from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.cpython.exc import PyErr_CheckSignals

from octosnail.errors import ScanError
from octosnail.limits import CELLS


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_digit(byte: cython.uchar) -> cython.bint:
    return b"0" <= byte <= b"9"


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def past_spaces(text: cython.p_const_uchar, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    while text[at] in b" \t":
        at += 1
    return at


def scan(data: bytes) -> tuple[bytes, int, int]:
    """The levels row by row, the height and the width. Raises ScanError for anything else."""
    text: cython.p_const_uchar = data  # A zero byte follows its end, and stops every loop.
    end: cython.Py_ssize_t = len(data)
    most: cython.Py_ssize_t = CELLS
    output: bytes = PyBytes_FromStringAndSize(cython.NULL, end)
    levels: cython.p_uchar = output
    at: cython.Py_ssize_t = 0
    cells: cython.Py_ssize_t = 0
    height: cython.Py_ssize_t = 0
    width: cython.Py_ssize_t = 0
    # Blank lines part the rows into blocks. Several blocks, all square, may be several grids.
    block_height: cython.Py_ssize_t = 0
    first_gap: cython.Py_ssize_t = 0
    all_square: cython.bint = True
    next_signals: cython.Py_ssize_t = 1 << 22

    while at < end:
        line: cython.Py_ssize_t = at
        row_start: cython.Py_ssize_t = cells
        at = past_spaces(text, at)
        if is_digit(text[at]) and is_digit(text[at + 1]):
            while is_digit(text[at]):
                levels[cells] = text[at] - ord("0")
                cells += 1
                at += 1
            at = past_spaces(text, at)
            if is_digit(text[at]) or text[at] == b",":
                raise ScanError("mixed", at)
        else:
            while is_digit(text[at]):
                if is_digit(text[at + 1]):
                    raise ScanError("mixed", at)
                levels[cells] = text[at] - ord("0")
                cells += 1
                at = past_spaces(text, at + 1)
                if text[at] == b",":
                    at = past_spaces(text, at + 1)
                    if not is_digit(text[at]):
                        raise ScanError("digit", at)
        if at < end and text[at] not in b"\r\n":
            raise ScanError("digit", at)

        if cells > row_start:
            if height and cells - row_start != width:
                raise ScanError("uneven", line)
            if cells > most:
                raise ScanError("cells", line)
            width = cells - row_start
            height += 1
            block_height += 1
        elif block_height:
            all_square &= block_height == width
            first_gap = first_gap or line
            block_height = 0
        at += 2 if text[at] == b"\r" and text[at + 1] == b"\n" else 1
        if at > next_signals:
            next_signals = at + (1 << 22)
            PyErr_CheckSignals()

    if not height:
        raise ScanError("digit", 0)
    if first_gap and all_square and height > width and block_height in (0, width):
        raise ScanError("several", first_gap)
    return output[:cells], height, width
