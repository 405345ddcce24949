"""One frame of a grid as a Pillow image, with a caption.

All frames share one palette, so nothing is ever quantised. It holds the cells' own colours first,
then short blends for the smooth edges of tiles, digits and letters.
"""

from cmath import pi, rect
from functools import cache
from itertools import chain

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

from octosnail.explaining.frames import FLASHING, GLYPHS, Frame
from octosnail.pictures import palette

SMALLEST_TILE = 8  # pixels; smaller cells are plain squares
SMALLEST_DIGIT = 12
SMALLEST_ROUNDED = 16
NARROWEST = 200  # room for a caption
SHADES = 5  # in a blend, with both its ends
OVERSAMPLING = 4

font = cache(ImageFont.load_default)
Block = list[bytes]  # rows of pixels

COLOURS = [ImageColor.getrgb(colour) for colour in palette.CELLS]


def blend(under: str, over: str) -> list[int]:
    """Add a blend to the palette. The result maps coverage, from 0 to 255, to its colours."""
    first = len(COLOURS)
    for shade in range(SHADES):
        ends = zip(ImageColor.getrgb(under), ImageColor.getrgb(over), strict=True)
        red, green, blue = (a + (b - a) * shade // (SHADES - 1) for a, b in ends)
        COLOURS.append((red, green, blue))
    return [first + round(coverage * (SHADES - 1) / 255) for coverage in range(256)]


EDGES = [blend(palette.BACKGROUND, colour) for colour in palette.CELLS]
DIGITS = [blend(colour, ink) for colour, ink in zip(palette.CELLS, palette.INKS, strict=True)]
LETTERS = {ink: blend(palette.BACKGROUND, ink) for ink in (palette.TEXT, palette.FAINT)}
BLANK = EDGES[0][0]
PALETTE = bytes(channel for colour in COLOURS for channel in colour)
UNCHANGED = len(COLOURS)  # transparent, where a frame lets the one before show through


def blank(size: tuple[int, int]) -> Image.Image:
    image = Image.new("P", size, BLANK)
    image.putpalette(PALETTE)
    return image


def changes(image: Image.Image, earlier: Image.Image) -> Image.Image:
    """`image`, but UNCHANGED wherever `earlier` has the same pixel."""
    same = ImageChops.difference(image, earlier).point([255] + [0] * 255, "1")
    changed = image.copy()
    changed.paste(UNCHANGED, mask=same)
    return changed


def as_block(image: Image.Image) -> Block:
    pixels = image.tobytes()
    return [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]


def assemble(rows: list[list[Block]]) -> Image.Image:
    """Blocks side by side, row under row. Joining bytes is several times as fast as pasting."""
    lines = [line for row in rows for line in zip(*row, strict=True)]
    pixels = b"".join(chain.from_iterable(lines))
    return Image.frombytes("P", (len(pixels) // len(lines), len(lines)), pixels)


def tile(value: int, glyph: str, scale: int) -> Block:
    """The pixels of one cell: a rounded square, with `glyph` on it."""
    large = scale * OVERSAMPLING
    gap = max(1, scale // 24) * OVERSAMPLING
    # A small tile is square, with a gap on two sides only.
    inset, radius = (gap, large // 5) if scale >= SMALLEST_ROUNDED else (0, 0)
    box = inset, inset, large - gap - 1, large - gap - 1
    shape = Image.new("L", (large, large))
    ImageDraw.Draw(shape).rounded_rectangle(box, radius, fill=255)
    pixels = shape.reduce(OVERSAMPLING).point(EDGES[value])
    ink = Image.new("L", (large, large))
    write_glyph(ImageDraw.Draw(ink), glyph, (box[0] + box[2]) / 2, large)
    ink = ink.reduce(OVERSAMPLING)
    pixels.paste(ink.point(DIGITS[value]), mask=ink.point([0] + [255] * 255))
    return as_block(pixels)


def write_glyph(pen: ImageDraw.ImageDraw, glyph: str, middle: float, size: int) -> None:
    """A digit, or a spark or dot in the middle, where a font would not put them."""
    if glyph == "*":
        radii = [0.3 * size, 0.1 * size] * 4
        points = [rect(radius, corner * pi / 4) for corner, radius in enumerate(radii)]
        pen.polygon([(middle + point.real, middle + point.imag) for point in points], 255)
    elif glyph == ".":
        pen.ellipse([middle - 0.07 * size] * 2 + [middle + 0.07 * size] * 2, 255)
    else:
        pen.text((middle, middle), glyph, 255, font(size * 0.56), anchor="mm")


@cache
def letter(character: str, size: int, ink: str) -> Block:
    face = font(size * OVERSAMPLING)
    width = max(size // 3, round(face.getlength(character) / OVERSAMPLING))
    coverage = Image.new("L", (width * OVERSAMPLING, (size + size // 3) * OVERSAMPLING))
    ImageDraw.Draw(coverage).text((0, 0), character, fill=255, font=face)
    return as_block(coverage.reduce(OVERSAMPLING).point(LETTERS[ink]))


class Canvas:
    """Draws frames of one shape, at `scale` pixels a cell."""

    def __init__(self, height: int, width: int, scale: int, digits: bool) -> None:
        self.scale = scale
        inner = max(width * scale, NARROWEST)
        self._font_size = min(max(14, inner // 32), 28)
        self._margin = self._font_size * 2 // 3
        self._left = self._margin + (inner - width * scale) // 2
        self._caption_top = height * scale + self._margin + self._font_size // 2
        self.size = inner + 2 * self._margin, self._caption_top + self._font_size * 7 // 4
        self.pixels = self.size[0] * self.size[1]
        if scale >= SMALLEST_TILE:
            glyphs = GLYPHS if digits and scale >= SMALLEST_DIGIT else " " * len(GLYPHS)
            self._wave_tiles = [tile(value, glyph, scale) for value, glyph in enumerate(glyphs)]
            # Once its step is over, a cell that flashed is a 0.
            self._tiles = [*self._wave_tiles[:FLASHING], tile(FLASHING, glyphs[0], scale)]

    def draw(self, frame: Frame, title: str = "") -> Image.Image:
        """`title` takes the place of the frame's own."""
        image = blank(self.size)
        image.paste(self._cells(frame.lit()), (self._left, self._margin))
        caption = self._caption(title or frame.title, frame)
        image.paste(caption, (self._margin + 1, self._caption_top))
        return image

    def _cells(self, frame: Frame) -> Image.Image:
        if self.scale < SMALLEST_TILE:
            plain = Image.frombytes("P", (frame.width, frame.height), frame.cells)
            size = frame.width * self.scale, frame.height * self.scale
            return plain.resize(size, Image.Resampling.NEAREST)
        tiles = self._wave_tiles if frame.wave else self._tiles
        return assemble([[tiles[cell] for cell in row] for row in frame.rows()])

    def _caption(self, title: str, frame: Frame) -> Image.Image:
        tally = "all flash" if frame.in_sync else frame.tally * bool(frame.step)
        left = [letter(char, self._font_size, palette.TEXT) for char in title]
        right = [letter(char, self._font_size, palette.FAINT) for char in tally]
        room = self.size[0] - 2 * self._margin - 2 - sum(len(block[0]) for block in left + right)
        space = [bytes([BLANK]) * room] * len(left[0])
        return assemble([[*left, space, *right] if room > 0 else left])
