"""Signals that end a command."""

import signal
import sys


def clean_up_on_signals() -> None:
    """By default these skip all cleaning up, and would leave drafts and scratch folders behind."""
    for ending in signal.Signals:
        # Windows has no SIGHUP, and under nohup it stays ignored.
        if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
