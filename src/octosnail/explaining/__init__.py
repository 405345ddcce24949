"""The work of either puzzle, moment by moment: what `explain` prints and what pictures draw."""
