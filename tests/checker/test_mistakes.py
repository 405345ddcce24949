"""Each known mistake is named in a solver written apart from the variants, and no other is."""

import json
import shutil
import subprocess

import naive
import pytest

from octosnail.checker.days import DAYS

KNOWN = [
    (11, "no-diagonals", "no-diagonals"),
    (11, "no-diagonals gives-up", "no-diagonals"),
    (11, "negative-indices-wrap", "negative-indices-wrap"),
    (11, "reset-in-recursion", "energy-after-flash"),
    (11, "reset-in-sweeps", "energy-after-flash"),
    (11, "flash-at-9", "flash-at-9"),
    (11, "first-wave", "first-wave-only"),
    (11, "first-wave reset-the-rest", "first-wave-only"),
    (11, "sync-one-early", "sync-one-early"),
    (11, "sync-one-late", "sync-one-late"),
    (11, "sync-counted-afresh", "sync-counted-afresh"),
    (18, "shared-lists", "operands-changed"),
    (18, "spoilt-by-part-1", "operands-changed"),
    (18, "halves-swapped part-2-only", "halves-swapped"),
    *(
        (18, name, name)
        for name in (
            *("added-to-itself", "one-order-only", "leftmost-action-first", "all-splits-at-once"),
            *("split-above-10", "halves-rounded-down", "halves-swapped", "left-spill-wraps"),
            *("no-spill-across-root", "reduce-at-end"),
        )
    ),
]
ENDLESS = [
    (18, "halves-rounded-up", "halves-rounded-up"),
    (11, "flash-at-9 prints-at-end", "flash-at-9"),
]
BEYOND = [(11, "from-101", "early-sync-missed"), (18, "equal-lines-skipped", "equal-lines-skipped")]
UNKNOWN = [
    *((11, bugs) for bugs in ("torus", "seven-neighbours", "last-row-unreached", "99-steps")),
    *((11, bugs) for bugs in ("gives-up", "negative-indices-wrap sync-one-late")),
    *((18, bugs) for bugs in ("first-leaf-missed", "rightmost-split", "weights-swapped")),
    *((18, bugs) for bugs in ("last-line-never-second", "halves-swapped added-to-itself")),
]


def assert_ordinary_and_rightly_answered(record):
    lines = record["input"].split()
    if record["day"] == 11:
        rows = [list(map(int, line)) for line in lines]
        right = naive.run(rows, 100)[1], naive.future(rows)[0]
        assert [len(row) for row in rows] == [10] * 10
        assert set("".join(lines)) <= set("12345678") and right[1] > 100
    else:
        right = naive.homework(lines)
        assert len(set(lines)) == len(lines) <= 3
        assert all(naive.reduced(line) == line for line in lines)
    assert record["expected"] == {"part1": right[0], "part2": right[1]} != record["got"]


def test_every_mistake_has_a_solver():
    names = {mistake.name for day in DAYS.values() for mistake in day.mistakes.MISTAKES}
    assert names == {name for *_, name in KNOWN + ENDLESS + BEYOND}


@pytest.mark.parametrize(("day", "bugs", "name"), KNOWN)
def test_a_known_mistake_is_named(check, python, tmp_path, day, bugs, name):
    command = [*python, f"day{day}.py", *bugs.split()]
    record = check(day, command)
    assert (record["verdict"], record["mistake"]) == ("wrong", name)
    assert_ordinary_and_rightly_answered(record)
    if day == 18:
        again = subprocess.check_output(command, input=record["input"], text=True, cwd=tmp_path)
        assert again.split() == [str(got) for got in record["got"].values() if got is not None]
        assert len(record["input"]) < 60


@pytest.mark.parametrize(("day", "bugs", "name"), ENDLESS)
def test_a_mistake_that_never_ends_explains_a_timeout(check, python, day, bugs, name):
    record = check(day, [*python, f"day{day}.py", *bugs.split()], "--timeout", 1)
    assert (record["verdict"], record["mistake"]) == ("timeout", name)
    assert_ordinary_and_rightly_answered(record)


@pytest.mark.parametrize(("day", "bugs", "name"), BEYOND)
def test_only_edge_cases_go_beyond_the_puzzle(cli, python, day, bugs, name):
    command = ["--", *python, f"day{day}.py", bugs]
    assert cli("check", "--day", day, "--budget", 1, *command).returncode == 0
    report = cli("check", "--day", day, "--edge", *command).stdout
    assert f"({name})" in report and "goes beyond the puzzle" in report


@pytest.mark.parametrize(("day", "bugs"), UNKNOWN)
def test_another_mistake_is_caught_and_not_named(check, python, day, bugs):
    record = check(day, [*python, f"day{day}.py", *bugs.split()])
    assert (record["verdict"], record["mistake"]) == ("wrong", None)
    assert_ordinary_and_rightly_answered(record)


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_solver_in_c_whose_buffer_would_hide_part_1(check, python, tmp_path):
    for name, flags in (("right", []), ("wrong", ["-DNO_DIAGONALS"])):
        subprocess.run(["cc", *flags, "-o", name, "day11.c"], cwd=tmp_path, check=True)
    assert check(11, ["./right", "{}"])["verdict"] == "pass"
    record = check(11, ["./wrong", "{}"])
    assert (record["verdict"], record["mistake"]) == ("wrong", "no-diagonals")

    rows = [list(map(int, line)) for line in record["input"].split()]
    first_flash = next(step for step in range(1, 10) if naive.run(rows, step)[1])
    assert record["explain"] == f"octosnail explain case.txt --step {first_flash}"


def test_own_file_and_saved_case(cli, python, tmp_path):
    lines = ["[[9,9],[9,9]]", "[1,1]"]  # The first order is the larger, so one order is enough.
    (tmp_path / "mine.txt").write_text("\n".join(lines))
    command = ["--", *python, "day18.py", "one-order-only"]
    report = cli("check", "--day", 18, "mine.txt", "--save", "case.txt", *command).stdout
    assert report.startswith("mine.txt: answered rightly\nWrong")
    a, b = (tmp_path / "case.txt").read_text().split()
    assert f"  {a}\n  {b}\n" in report
    assert f"got {naive.magnitude(naive.add(a, b))}, expected {naive.homework([a, b])[1]}" in report
    assert f"octosnail explain '{b}' '{a}'" in report

    record = json.loads(cli("check", "--json", "--day", 18, "case.txt", *command).stdout)
    assert record["files"] == [{"file": "case.txt", "verdict": "wrong"}]
