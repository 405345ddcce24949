import re
from pathlib import Path
from xml.etree import ElementTree

import naive
import pytest
from samples import LEFT, RIGHT, random_lines, trace

from octosnail import Homework, SnailfishNumber
from octosnail.pictures import palette, save

ROOT = Path(__file__).parents[2]


def trees(path):
    return ElementTree.parse(path).findall("{*}g/{*}g")


def leaves(tree):
    """Each leaf's box and value, from left to right. Leaves are the square boxes."""
    shapes = list(tree)
    found = [
        (box, shapes[place + 1].text)
        for place, box in enumerate(shapes)
        if box.tag.endswith("rect") and box.get("width") == box.get("height")
    ]
    return sorted(found, key=lambda leaf: float(leaf[0].get("x")))


def read_number(tree):
    """The number that a tree depicts, from where its leaves stand and how its branches join."""
    paths = "".join(path.get("d") for path in tree.findall("{*}path"))
    sides = {}
    for x, y, to_x, to_y, rest in re.findall(r"M(\S+) (\S+)C(?:\S+ ){4}(\S+) (\S+)v(\d+)", paths):
        sides.setdefault((float(x), float(y)), []).append((float(to_x), float(to_y) + int(rest)))
    values = {
        tuple(float(box.get(axis)) + float(box.get("width")) / 2 for axis in "xy"): value
        for box, value in leaves(tree)
    }

    def text(node):
        return values.get(node) or "[{},{}]".format(*map(text, sorted(sides[node])))

    return text(min(sides, key=lambda node: node[1]))


@pytest.mark.parametrize("line", ["[1,2]", *random_lines(3), *random_lines(2, 3, 8, 40)])
def test_a_tree_depicts_its_number_as_written(tmp_path, line):
    save(SnailfishNumber.parse(line), tmp_path / "a.svg")
    assert list(map(read_number, trees(tmp_path / "a.svg"))) == [line]
    assert f"Magnitude {naive.magnitude(line)}<" in (tmp_path / "a.svg").read_text()


def test_an_addition_is_a_tree_for_each_action(cli, tmp_path):
    lines = random_lines(4)
    cli("show", "--lines", 4, 2, "-o", "a.svg", stdin="\n".join(lines))
    expected = [number for _, number in trace([lines[3], lines[1]])]
    assert list(map(read_number, trees(tmp_path / "a.svg"))) == expected


def test_the_leaves_of_the_next_action_are_marked(cli, tmp_path):
    cli("show", LEFT, RIGHT, "-o", "a.svg")
    roles = {colour: role for role, colour in palette.ROLES.items()}
    marked = [
        [(roles[box.get("fill")], value) for box, value in leaves(tree) if box.get("fill") in roles]
        for tree in trees(tmp_path / "a.svg")
    ]
    assert marked[:3] == [
        [("explode", "2"), ("explode", "7"), ("receive", "4")],
        [("receive", "8"), ("explode", "6"), ("explode", "9")],
        [("split", "11")],
    ]
    assert marked[-1] == []


@pytest.mark.parametrize(
    ("options", "chosen"),
    [({}, slice(-1, None)), ({"reduce": True}, slice(None)), ({"steps": range(3, 6)}, slice(2, 5))],
)
def test_homework_is_its_total_unless_stages_are_chosen(tmp_path, options, chosen):
    lines = random_lines(3)
    save(Homework.parse("\n".join(lines)), tmp_path / "a.svg", **options)
    expected = [number for _, number in trace(lines)][chosen]
    assert list(map(read_number, trees(tmp_path / "a.svg"))) == expected


def test_the_front_page_tree_is_what_show_draws(cli, tmp_path):
    cli("show", ROOT / "examples" / "day18.txt", "-o", "tree.svg")
    assert (tmp_path / "tree.svg").read_text() == (ROOT / "docs/images/tree.svg").read_text()
