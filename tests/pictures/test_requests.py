"""What `show` refuses, and what it leaves behind."""

import re
import subprocess
import sys

import pytest
from samples import random_lines, random_rows, rows_text

from octosnail import Grid, Homework
from octosnail.errors import RequestError
from octosnail.pictures import images, page, save, trees

GRID = rows_text(random_rows(10, 10))
HOMEWORK = "\n".join(random_lines(4))
LARGE = ("12345" * 600 + "\n") * 1000


@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        ("", GRID, "add -o OUT"),
        ("-o a.jpg", GRID, "the extensions for a grid are .gif, .png, .html"),
        ("-o a", GRID, ".gif, .png, .html"),
        ("-o a.gif", HOMEWORK, "the extensions for snailfish numbers are .svg, .html"),
        ("--plot a.gif", GRID, ".png, .svg, .pdf"),
        ("--plot a.png", HOMEWORK, "--plot is for a grid"),
        ("--plot a.png --steps 1e9", GRID, "100,000 --steps"),
        ("-o missing/a.gif", GRID, "there is no folder missing"),
        ("-o a.gif/", GRID, "this is a folder"),
        ("-o a.gif --steps 10^30", GRID, "--steps, a smaller --scale or a --crop"),
        ("-o a.png --steps 10^6", GRID, "--steps, a smaller --scale or a --crop"),
        ("-o a.html --steps 10^6", GRID, "--steps or a --crop"),
        ("-o a.png --scale 50", LARGE, "a smaller --scale"),
        ("-o a.gif --waves --crop 9x9", LARGE, "leave out --waves"),
        ("-o a.html", "[1,2]\n" * 600, "--lines A B"),
        ("-o a.svg --step 9999", HOMEWORK, "there is no step 9999"),
        ("-o a.svg --step 1e9", HOMEWORK, "must start by step"),
        ("-o a.png --fps 5", GRID, "--fps does not apply to a .png"),
        ("-o a.html --no-digits", GRID, "--digits does not apply"),
        ("-o a.svg --waves", HOMEWORK, "--waves does not apply"),
        ("--plot a.png --scale 3", GRID, "--scale does not apply to a plot"),
        ("-o a.gif --fps nan", GRID, "a number from 0.1 to 50"),
        ("-o a.gif --scale 0", GRID, "a whole number from 1"),
        ("-o a.gif", "12\n3x\n", "line 2, column 2"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_request_gets_one_error_and_no_file(cli, tmp_path, arguments, stdin, words):
    result = cli("show", *arguments.split(), stdin=stdin)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "subject", "waves", "module", "limit", "value"),
    [
        ("a.gif", Grid.parse(GRID), False, images, "MOST_GIF_PIXELS", 4 * 10**7),
        ("a.gif", Grid.parse(GRID), True, images, "MOST_GIF_PIXELS", 10**7),
        ("a.png", Grid.parse(GRID), False, images, "MOST_IMAGE_PIXELS", 10**6),
        ("a.png", Grid.parse(GRID), True, images, "MOST_IMAGE_PIXELS", 4 * 10**6),
        ("a.html", Grid.parse(GRID), False, page, "MOST_BYTES", 10**6),
        ("a.html", Grid.parse(GRID), True, page, "MOST_BYTES", 1_800_000),
        ("a.html", Homework.parse(HOMEWORK), False, page, "MOST_BYTES", 5000),
        ("a.svg", Homework.parse(HOMEWORK), False, trees, "MOST_LEAVES", 200),
    ],
)
def test_the_steps_that_a_refusal_suggests_do_fit(
    tmp_path, monkeypatch, name, subject, waves, module, limit, value
):
    monkeypatch.setattr(module, limit, value)
    path = tmp_path / name
    path.write_text("an earlier picture")
    with pytest.raises(RequestError) as refusal:
        save(subject, path, steps=10_000, waves=waves)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "an earlier picture")
    steps = re.search(r"at most ([\d,]+) --steps", str(refusal.value))[1].replace(",", "")
    save(subject, path, steps=int(steps), waves=waves)
    assert path.stat().st_size > 1000


@pytest.mark.parametrize(
    "arguments", ["in.png -o in.png", "in.png --plot ./in.png", "link -o in.png", "-o in.png"]
)
def test_the_input_is_never_the_output(tmp_path, arguments):
    source = tmp_path / "in.png"
    source.write_text(GRID)
    (tmp_path / "link").symlink_to(source)
    command = [sys.executable, "-m", "octosnail", "show", *arguments.split()]
    with source.open() as stdin:
        result = subprocess.run(
            command, stdin=stdin, cwd=tmp_path, capture_output=True, check=False
        )
    assert (result.returncode, source.read_text()) == (2, GRID)
    assert b"this is the input" in result.stderr


@pytest.mark.parametrize(
    "options",
    [{"steps": -1}, {"steps": range(9, 0, -1)}, {"scale": 0}, {"fps": 0}, {"crop": (0, 1)}],
)
def test_python_checks_its_options_too(tmp_path, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        save(Grid.parse(GRID), tmp_path / "a.gif", **options)


@pytest.mark.parametrize("command", ["solve", "explain", "survey --count 1"])
def test_text_commands_load_no_picture_library(tmp_path, command):
    code = (
        f"import sys; from octosnail.cli import main; assert not main({command.split()}); "
        "print(*{'PIL', 'rich', 'numpy', 'matplotlib', 'prompt_toolkit'} & set(sys.modules), '.')"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=GRID, text=True)
    assert output.splitlines()[-1] == "."
