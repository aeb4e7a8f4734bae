"""Failures that a user can act on. Anything else that is raised is a bug.

An error or a warning gives its reason in words that suit every front. If the remedy is an option, a keyword
or a control, it names a `Remedy`, which each front words for itself.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Self


class Remedy(Enum):
    OVERWRITE = auto()
    FORCE = auto()
    ALIGN = auto()
    TAKE_WORDS = auto()
    AS_NEW = auto()
    LANGUAGE = auto()
    TWO_LANGUAGES = auto()
    ENCODING = auto()
    UTF8 = auto()
    UNKNOWN_ENCODING = auto()
    FORMAT = auto()
    COLUMNS = auto()
    LINKS_BASE = auto()
    MOVE_TO_SPLIT = auto()
    ONE_SPLIT = auto()
    OPEN = auto()
    RESTORE = auto()
    LIST_BACKUPS = auto()
    SUGGEST = auto()
    GUESS_ARGUMENTS = auto()
    VALIDATE = auto()
    TARGET = auto()
    PREFER = auto()
    TAKE = auto()
    ANNOTATOR = auto()
    RESUME = auto()
    ENCODER = auto()
    OTHER_ENCODER = auto()
    MULTILINGUAL_BASE = auto()
    BASE_FOLDER = auto()


# A front's sentence for each remedy. “{}” stands for the error's `value`, such as an encoding.
Wording = Mapping[Remedy, str]

# What the window says, unless a dialog has a control for the remedy and names that.
PLAIN: Wording = {
    Remedy.OVERWRITE: "Choose another name.",
    Remedy.FORCE: "",
    Remedy.ALIGN: "Import the text with its translation, and have their sentences aligned.",
    Remedy.TAKE_WORDS: "To take the file's words, import it again and tick them.",
    Remedy.AS_NEW: "If it is another text, undo this import, and import it as a separate document.",
    Remedy.LANGUAGE: "Choose the language.",
    Remedy.TWO_LANGUAGES: "Choose both languages.",
    Remedy.ENCODING: "Save the file as UTF-8, or choose that encoding when you import it.",
    Remedy.UTF8: "Choose UTF-8 as its encoding.",
    Remedy.UNKNOWN_ENCODING: "Save the file as UTF-8.",
    Remedy.FORMAT: "Give the file the ending of its format, such as .tmx or .conllu.",
    Remedy.COLUMNS: "You can give the numbers of the two columns.",
    Remedy.LINKS_BASE: "Say whether the links count from 0 or from 1.",
    Remedy.MOVE_TO_SPLIT: "To move it, choose a split when you import it.",
    Remedy.ONE_SPLIT: "Export one split at a time.",
    Remedy.OPEN: "Open it, or choose another name.",
    Remedy.RESTORE: "Go back to a backup: File > Restore a Backup.",
    Remedy.LIST_BACKUPS: "",
    Remedy.SUGGEST: "Wait until the models have read the text, and try again.",
    Remedy.GUESS_ARGUMENTS: "To have the model guess the arguments, tick “Guess missing arguments”.",
    Remedy.VALIDATE: "Search > Problems lists them.",
    Remedy.TARGET: "Set one first.",
    Remedy.PREFER: "Adjudicate first, or say whose version to use.",
    Remedy.TAKE: "Merge again, and choose what to take from the file.",
    Remedy.ANNOTATOR: "Say who worked on it.",
    Remedy.RESUME: "Resume it, or discard it.",
    Remedy.ENCODER: "Choose that encoder.",
    Remedy.OTHER_ENCODER: (
        "Try again, use a mirror, choose the other encoder, or pick a folder that holds a copy."
    ),
    Remedy.MULTILINGUAL_BASE: "Multilingual BERT works for any language.",
    Remedy.BASE_FOLDER: "You can use a folder with a copy of the model.",
}


def _with_remedies(reason: str, remedies: Sequence[Remedy], wording: Wording, value: str = "") -> str:
    sentences = [wording.get(remedy, PLAIN[remedy]).format(value) for remedy in remedies]
    # A reason of several lines ends in a list.
    separator = "\n" if "\n" in reason else " "
    return separator.join(filter(None, [reason, *sentences]))


class Advised(str):
    """A warning with remedies. As a string, it has their plain wording."""

    reason: str
    remedies: tuple[Remedy, ...]

    def __new__(cls, reason: str, *remedies: Remedy) -> Self:
        warning = super().__new__(cls, _with_remedies(reason, remedies, PLAIN))
        warning.reason = reason
        warning.remedies = remedies
        return warning


def worded(warning: str, wording: Wording) -> str:
    """Returns any warning as a front shows it."""
    if isinstance(warning, Advised):
        return _with_remedies(warning.reason, warning.remedies, wording)
    return warning


def reworded(warning: str, change: Callable[[str], str]) -> str:
    """Returns any warning with its reason changed. Unlike formatting the string, this keeps its remedies."""
    if isinstance(warning, Advised):
        return Advised(change(warning.reason), *warning.remedies)
    return change(warning)


class DiscotoolError(Exception):
    """An expected failure, with a message that says what failed and what to try."""

    def __init__(self, reason: str, *remedies: Remedy, value: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.remedies = remedies
        self.value = value
        # The API sets its own, since programs print the error itself.
        self.wording = PLAIN

    def __str__(self) -> str:
        return self.worded(self.wording)

    def worded(self, wording: Wording) -> str:
        """Returns the message with a front's wording. A remedy that this lacks gets the plain one."""
        return _with_remedies(self.reason, self.remedies, wording, self.value)


class Cancelled(DiscotoolError):
    """Raised from a progress callback to stop a long job."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class Damaged(DiscotoolError):
    """The project file is not as discotool wrote it. The window offers its backups."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged.", Remedy.RESTORE)
        self.path = path


class Exists(DiscotoolError):
    """Writing would replace existing files. The window shows `reason` with a button to replace them."""

    def __init__(self, paths: Sequence[Path]) -> None:
        more = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
        super().__init__(f"Nothing was written, since that would replace {paths[0]}{more}.", Remedy.OVERWRITE)


class InUse(DiscotoolError):
    """Another program has a file open, and the system therefore refuses to read, replace or delete it."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is open in another program. Close it there, and try again.")

    def __reduce__(self) -> tuple[type[DiscotoolError], tuple[str]]:
        """The worker process sends the finished message, which must not be worded a second time."""
        return DiscotoolError, (self.reason,)


class Doubtful(DiscotoolError):
    """An input seems not to match what the user said it is. The window shows `reason` with a check box."""

    def __init__(self, reason: str, *remedies: Remedy, value: str = "") -> None:
        super().__init__(reason, *remedies, Remedy.FORCE, value=value)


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


class BaseMissing(EncoderMissing):
    """The model to fine-tune could not be downloaded."""


class Disputed(DiscotoolError):
    """Annotators differ, and nobody has chosen whose labels count. The window shows `reason` with buttons."""

    def __init__(self, document: str, cases: int, names: list[str]) -> None:
        where = "1 case" if cases == 1 else f"{cases:,} cases"
        super().__init__(
            f"In {document}, {' and '.join(names)} differ in {where} that nobody has adjudicated.",
            Remedy.PREFER,
        )
        self.names = names
