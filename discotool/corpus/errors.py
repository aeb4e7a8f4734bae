"""Failures that a user can act on. Anything else that is raised is a bug."""

from collections.abc import Sequence
from pathlib import Path


class DiscotoolError(Exception):
    """An expected failure, with a message that says what failed and what to try."""


class Cancelled(DiscotoolError):
    """Raised from a progress callback to stop a long job."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class Damaged(DiscotoolError):
    """The project file is not as discotool wrote it. The window offers its backups."""

    ADVICE = "Go back to a backup: File > Restore a Backup, or “discotool backup PROJECT --list”."

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged. {self.ADVICE}")
        self.path = path


class Exists(DiscotoolError):
    """Writing would replace existing files. The window shows `reason` with a button to replace them."""

    def __init__(self, paths: Sequence[Path]) -> None:
        more = f" and {len(paths) - 1:,} more" * (len(paths) > 1)
        self.reason = f"Nothing was written, since that would replace {paths[0]}{more}."
        super().__init__(f"{self.reason} Choose another name, or add --overwrite.")


class Doubtful(DiscotoolError):
    """An input seems not to match what the user said it is. The window shows `reason` with a check box."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} If you are sure that the input is correct, add --force.")
        self.reason = reason


class Outdated(DiscotoolError):
    """An edit was refused because the project has changed since it was shown."""

    def __init__(self) -> None:
        super().__init__(
            "Another window or a command has just changed the project, so your edit was not made. Check "
            "what changed, and try again."
        )


class ModelFailure(DiscotoolError):
    """The models raised an unexpected exception, perhaps because of one odd sentence."""


class EncoderMissing(DiscotoolError):
    """The encoder is not on this computer. The window shows `reason` with its own buttons."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(f"{reason} {advice}".strip())
        self.reason = reason


class BaseMissing(EncoderMissing):
    """The model to fine-tune could not be downloaded."""


class Disputed(DiscotoolError):
    """Annotators differ, and nobody has chosen whose labels count. The window shows `reason` with buttons."""

    def __init__(self, document: str, cases: int, names: list[str]) -> None:
        where = f"{cases:,} case{'s' * (cases != 1)}"
        self.reason = f"In {document}, {' and '.join(names)} differ in {where} that nobody has adjudicated."
        self.names = names
        super().__init__(
            f"{self.reason} Adjudicate in the window, or say whose version to use: --prefer NAME."
        )
