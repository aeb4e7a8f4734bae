"""How long-running jobs report progress. A callback stops its job by raising `Cancelled`."""

from collections.abc import Callable

# What is being done, how much of it is done, and the total (0 when unknown).
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """The callback for callers who want no reports."""
