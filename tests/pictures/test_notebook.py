import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import naive
import nbformat
from nbclient import NotebookClient
from PIL import Image
from samples import LEFT, random_rows

from octosnail import Grid, SnailfishNumber

EXAMPLES = Path(__file__).parents[2] / "examples"


def results(notebook):
    """What each cell shows: its text, or the kinds of its picture."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [
        output.get("text")
        or sorted(output.data.keys() - {"text/plain"})
        or output.data["text/plain"]
        for output in outputs
    ]


def test_the_notebook_runs_and_shows_what_was_saved_in_it(tmp_path, monkeypatch):
    for variable in "IPYTHONDIR", "JUPYTER_DATA_DIR":  # Not the user's own settings and kernels.
        monkeypatch.setenv(variable, str(tmp_path))
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    saved = results(notebook)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": EXAMPLES}}).execute()
    assert results(notebook) == saved
    assert all(kind in saved for kind in (["image/png"], ["image/svg+xml"], ["text/html"]))


def test_a_vast_grid_draws_only_its_corner():
    with Image.open(BytesIO(Grid(["5" * 3000] * 1200)._repr_png_())) as png:
        assert all(1000 < side < 1100 for side in png.size)


def test_a_number_draws_itself():
    assert f"Magnitude {naive.magnitude(LEFT)}<" in SnailfishNumber.parse(LEFT)._repr_svg_()


def test_an_animation_is_one_call():
    html = Grid(random_rows(4, 4)).animate(steps=5)._repr_html_()
    with Image.open(BytesIO(b64decode(re.search('base64,(.*)"', html)[1]))) as gif:
        assert gif.n_frames == 6
