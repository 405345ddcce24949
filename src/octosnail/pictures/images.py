"""A grid as a GIF animation, or as a PNG of one frame or a sheet of several."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import BinaryIO

from PIL import GifImagePlugin

from octosnail.errors import RequestError
from octosnail.explaining.frames import Frame
from octosnail.octopus.grid import Grid
from octosnail.pictures.canvas import Canvas, blank
from octosnail.pictures.view import USUAL_WAVE_STEPS, View, span
from octosnail.progress import Progress

# A pixel takes at most half a byte in a file.
MOST_GIF_PIXELS = 500_000_000
MOST_IMAGE_PIXELS = 64_000_000  # Pillow warns of anything much larger as it opens it
LONGEST_SIDE = 65_535  # all that a GIF can say
USUAL_SIDE = 600
LAST_FRAME_MS = 1500


def open_canvas(grid: Grid, view: View, largest_cell: int, digits: bool) -> Canvas:
    shape = view.shape_of(grid)
    scale = view.scale or max(1, min(largest_cell, USUAL_SIDE // max(shape)))
    canvas = Canvas(*shape, scale, digits if view.digits is None else view.digits)
    width, height = canvas.size
    if width * height > MOST_IMAGE_PIXELS or max(canvas.size) > LONGEST_SIDE:
        raise RequestError(
            f"a frame would be {width:,} by {height:,} pixels, over the limit of "
            f"{MOST_IMAGE_PIXELS:,} in all or {LONGEST_SIDE:,} a side; use "
            + "a smaller --scale, or " * (scale > 1)
            + "--crop 1000x1000"
        )
    return canvas


def frames_within(
    pixels: int, canvas: Canvas, grid: Grid, view: View, steps: range, waves: bool
) -> Iterator[Frame]:
    """The frames, if they fit in so many pixels. Waves can only be counted as they come."""
    most = pixels // (canvas.size[0] * canvas.size[1])
    too_many = RequestError(
        f"the picture would be enormous: the limit at this size is {most:,} frames; use "
        + ("fewer --steps, no --waves" if waves else f"at most {most - 1:,} --steps")
        + ", a smaller --scale or a --crop"
    )
    if span(steps) >= most:
        raise too_many
    for index, frame in enumerate(view.frames(grid, steps, waves)):
        if index == most:
            raise too_many
        yield frame


def write_gif(file: BinaryIO, grid: Grid, view: View) -> None:
    steps = USUAL_WAVE_STEPS if view.waves and view.steps is None else view.steps_of(grid)
    waves = view.plays_waves(grid, steps)
    # A longer story gets smaller cells, which keeps a puzzle's grid under a second of work.
    largest_cell = 32 if span(steps) <= 200 else 24 if span(steps) <= 500 else 20
    canvas = open_canvas(grid, view, largest_cell, digits=waves)
    duration = 10 * round(100 / view.speed(waves))  # A GIF counts in 10 ms.
    # Pillow's `save` holds every frame before it encodes one. These two functions let it stream.
    header, _ = GifImagePlugin.getheader(blank(canvas.size), info={"loop": 0})
    file.writelines(header)
    with Progress("Drawing", span(steps)) as progress:
        for frame in frames_within(MOST_GIF_PIXELS, canvas, grid, view, steps, waves):
            is_last = frame.step == steps.stop - 1 and not frame.wave
            shown_for = max(duration, LAST_FRAME_MS * is_last)
            file.writelines(GifImagePlugin.getdata(canvas.draw(frame), duration=shown_for))
            progress.update(frame.step - steps.start + 1)
    file.write(b";")


def write_png(file: BinaryIO, grid: Grid, view: View) -> None:
    steps = view.chosen_steps
    if steps is None:
        steps = range(1, 2 if view.waves else 1)
    if span(steps) == 1 and not view.waves:
        steps = range(steps.stop, steps.stop)  # Only the frame after that step.
    canvas = open_canvas(grid, view, largest_cell=24 if steps else 40, digits=True)
    images = []
    with Progress("Drawing", span(steps)) as progress:
        for frame in frames_within(MOST_IMAGE_PIXELS, canvas, grid, view, steps, view.waves):
            images.append(canvas.draw(frame))
            progress.update(frame.step - steps.start + 1)
    width, height = canvas.size
    rows = max(1, round(sqrt(len(images) * width / height / 2)))  # about twice as wide as high
    columns = ceil(len(images) / min(rows, len(images)))
    sheet = blank((columns * width, ceil(len(images) / columns) * height))
    for index, image in enumerate(images):
        sheet.paste(image, (index % columns * width, index // columns * height))
    # On a large grid's noise, more effort takes ten times as long and saves a tenth.
    sheet.save(file, "PNG", compress_level=3)
