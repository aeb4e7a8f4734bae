"""What a job has to say when it ends."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Report:
    summary: str
    figures: dict[str, Any]
    warnings: list[str] = field(default_factory=list)
    # For the window to go to: where in the queue the result begins, and the talk if it is one.
    first_pair: int | None = None
    talk: int | None = None
    # The job ran to its end, and what it found is bad.
    failed: bool = False

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints and the Python API returns."""
        return {**self.figures, "warnings": self.warnings}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
