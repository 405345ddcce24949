"""The colours of every picture.

Meaning rests on lightness, which all kinds of colour blindness keep: levels climb a dark ramp,
an earlier flash is lighter than any level, and a new flash is lighter still.
"""

BACKGROUND = "#080d1a"
PANEL = "#101830"
TEXT = "#e8eefc"
FAINT = "#93a3c4"
BRANCH = "#51648f"

LEVELS = (
    "#111934",
    "#152248",
    "#182c5b",
    "#1a376c",
    "#1b437b",
    "#1b5088",
    "#1b5d92",
    "#1c6b9a",
    "#1f799f",
    "#2587a3",
)
# For a terminal with 256 colours, whose nearest to LEVELS would repeat and turn green.
XTERM_LEVELS = (
    "#121212",
    "#00005f",
    "#000087",
    "#0000af",
    "#0000d7",
    "#005f87",
    "#005faf",
    "#005fd7",
    "#0087af",
    "#0087d7",
)
FLASHING = "#fff3b8"
FLASHED = "#f5a142"
CELLS = (*LEVELS, FLASHING, FLASHED)  # by the value of a frame's cell
# The colour of a digit on each of those.
INKS = (*[FAINT] * 4, *["#b9cbe8"] * 3, *["#ffffff"] * 3, BACKGROUND, BACKGROUND)

ROLES = {"explode": FLASHED, "split": FLASHING, "receive": "#7fe3f0"}
