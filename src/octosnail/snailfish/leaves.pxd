# How numbers are stored: their leaves from left to right, in a bytes object.

cdef struct Leaf:
    unsigned short value
    unsigned short depth  # the pairs that it lies inside
