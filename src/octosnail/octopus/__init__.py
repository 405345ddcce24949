"""Day 11: the flashing octopus grid."""
