"""Failures that a user can act on. Anything else that is raised is a bug."""


class DiscotoolError(Exception):
    """An expected failure, with a message that says what failed and what to try."""


class Cancelled(DiscotoolError):
    """Raised from a progress callback to stop a long job."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class ModelFailure(DiscotoolError):
    """The models raised what they should not have, perhaps over one odd sentence."""


class EncoderMissing(DiscotoolError):
    """The encoder is not on this computer. The window gives `reason` and its own buttons."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(f"{reason} {advice}".strip())
        self.reason = reason


class BaseMissing(EncoderMissing):
    """The model to fine-tune could not be downloaded."""


class Disputed(DiscotoolError):
    """Annotators differ, and nobody has said whose labels count. The window gives `reason` and buttons."""

    def __init__(self, document: str, cases: int, names: list[str]) -> None:
        where = f"{cases:,} case{'s' * (cases != 1)}"
        self.reason = f"In {document}, {' and '.join(names)} differ in {where} that nobody has adjudicated."
        self.names = names
        super().__init__(
            f"{self.reason} Adjudicate in the window, or say whose version to use: --prefer NAME."
        )
