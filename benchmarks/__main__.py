"""Prints tables of ratios against peers, and of how time and memory grow."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import solvers
from benchmarks.growth import growth
from benchmarks.inputs import Inputs
from benchmarks.ratios import RACES

SECTIONS = [*RACES, "growth"]


def duration(seconds):
    units = [("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)]
    unit, size = next((unit for unit in units if seconds >= unit[1] * 0.9995), units[-1])
    return f"{seconds / size:.3g} {unit}"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def main():
    parser = ArgumentParser(prog="./run benchmark", description=__doc__)
    add = parser.add_argument
    add("--peer", nargs=2, action="append", default=[], metavar=("NAME", "COMMAND"))
    add("--flood", metavar="COMMAND", help="the baseline for large grids")
    add("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    add("--real", type=Path, default=Path("../shared/inputs"), help="holds day11-1.txt and so on")
    add("--seed", type=int, default=1, help="of the generated inputs")
    args = parser.parse_args()
    peers = {"advent-of-code": solvers.pypi}
    peers |= {name: solvers.external(command) for name, command in args.peer}

    with TemporaryDirectory() as folder:
        inputs = Inputs(folder, args.real, args.seed)
        if races := [RACES[name] for name in args.only if name in RACES]:
            header("Work", "Peer", "Peer's time", "octosnail's", "Ratio")
        for race in races:
            for work, peer, theirs, ours, ratio in race(inputs, peers, args.flood):
                shown = (
                    f"{ratio:,.{2 if ratio < 10 else 0}f}×" if ratio >= 1 else f"1/{1 / ratio:.2f}"
                )
                row(work, peer, duration(theirs), duration(ours), shown)
        if "growth" in args.only:
            header("Work", "Size", "Time", "Memory", "Ten times", "Time", "Memory")
            for work, runs in growth(inputs):
                cells = [
                    (
                        "×".join(f"{side:,}" for side in size),
                        duration(seconds),
                        f"{peak / 1e6:.0f} MB",
                    )
                    for size, seconds, peak in runs
                ]
                row(work, *cells[0], *cells[1])


main()
