"""The result of a job, as the command line, the window and the API report it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Report:
    summary: str
    figures: dict[str, Any]
    # One that names a remedy is an `Advised`.
    warnings: list[str] = field(default_factory=list)
    # Where the window should go next: the result's first pair in the queue, and its talk if it is one.
    first_pair: int | None = None
    talk: int | None = None
    # The job finished but found a problem, as when a check finds damage.
    failed: bool = False
    # Lines that the command prints before the summary, even if the job found a problem.
    listing: Sequence[str] = ()

    def as_dict(self) -> dict[str, Any]:
        """Returns what `--json` prints and the Python API returns, once they have worded the warnings."""
        return {**self.figures, "warnings": self.warnings}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
