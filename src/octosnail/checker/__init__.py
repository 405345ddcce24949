"""Why someone's own solver is wrong: `checking` runs it, and `comparing` reads what it logged."""
