"""Day 18: snailfish arithmetic."""
