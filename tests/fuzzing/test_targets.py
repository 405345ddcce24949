"""The fuzzer's targets on its seeds, and on whatever it has found."""

import pytest
from fuzzing.targets import SEEDS, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_every_cut_of_every_seed(name):
    for seed in SEEDS[name]:
        for cut in range(len(seed)):
            TARGETS[name](seed[cut:])
            TARGETS[name](seed[:cut])
