"""Time and peak memory of whole commands, at one size and at ten times that size."""

import subprocess
import sys

# A child's peak memory starts from its parent's, so a bare interpreter stands between.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(code, time.perf_counter() - start, peak * (1 if sys.platform == "darwin" else 1024))
"""


def measure(*arguments):
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "octosnail"]
    output = subprocess.check_output([*command, *map(str, arguments)])
    code, seconds, peak = output.split()
    if int(code):
        sys.exit(f"octosnail {arguments} ended with exit code {int(code)}")
    return float(seconds), int(peak)


def growth(inputs):
    """Yield each workload with its two sizes, and the seconds and peak bytes at each."""

    def solve(make, *options):
        return lambda size: ("solve", make(*size), *options)

    workloads = [
        ("Part 1, random grid", (1265, 1265), (4000, 4000), solve(inputs.grid, "--part=1")),
        ("Part 1, thin grid", (10**6, 1), (10**7, 1), solve(inputs.grid, "--part=1")),
        ("Part 1, uniform grid", (1265, 1265), (4000, 4000), solve(inputs.uniform, "--part=1")),
        ("Part 1, snaking grid", (1264, 1264), (4000, 4000), solve(inputs.snake, "--part=1")),
        ("Cycle, random grid", (1000, 1000), (3162, 3162), lambda s: ("cycle", inputs.grid(*s))),
        ("Part 1, generated lines", (10**5,), (10**6,), solve(inputs.homework, "--part=1")),
        ("Part 2, generated lines", (3000,), (30_000,), solve(inputs.homework, "--part=2")),
        ("Part 2, heavy lines", (300,), (3000,), solve(inputs.heavy, "--part=2")),
        ("Part 2, unreduced lines", (300,), (3000,), solve(inputs.unreduced, "--part=2")),
        ("Survey, grids", (10**5,), (10**6,), lambda size: ("survey", "--count", *size)),
    ]
    for name, *sizes, arguments in workloads:
        yield name, [(size, *measure(*arguments(size))) for size in sizes]
