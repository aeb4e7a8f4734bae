"""What a merge cannot decide by itself, and the user's answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.spans import span_text

_MOST_LISTED = 30
_MOST_QUOTED = 40


class Topic(StrEnum):
    TEXT = "text"
    # A PDTB folder lacks a relation, has another version of it, or still has one that was deleted here.
    DELETION = "deletion"
    CHANGE = "change"
    RETURN = "return"


@dataclass(frozen=True, kw_only=True)
class Question:
    """Asks whether the merged file's version of something should replace this project's."""

    kind: Topic
    file: str
    document: str
    # Distinguishes this question from others about the document, however those are answered.
    about: object
    here: str = field(compare=False)
    there: str = field(compare=False)
    # Both sides changed it, so the merge cannot default to this project's version.
    needs_answer: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"{self.document}: here {self.here}; in {self.file} {self.there}"


class Answers:
    def __init__(self, given: Mapping[Question, bool], otherwise: bool | None = None) -> None:
        """`given` says where to take the file's version. `otherwise` answers all the other questions."""
        self._given = given
        self._otherwise = otherwise
        # Each question that came up, and whether the file's version was taken.
        self.asked: dict[Question, bool] = {}

    def takes(self, question: Question) -> bool:
        return self.asked.setdefault(question, self._given.get(question, bool(self._otherwise)))

    @property
    def unanswered(self) -> list[Question]:
        if self._otherwise is not None:
            return []
        return [question for question in self.asked if question not in self._given]


class Unanswered(DiscotoolError):
    """A merge was refused, since it has a question that only the user can answer."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(
            "This project and the other file corrected the same words differently, so nothing was merged.\n"
            + numbered(questions),
            Remedy.TAKE,
        )


class WhoseWork(DiscotoolError):
    """A merge was refused, since a folder may be this project's own work, and nobody named its author."""

    def __init__(self, folder: str, author: str | None) -> None:
        if author is None:
            what = "is an export of this project"
        else:
            whose = "the gold" if author == GOLD else f"{author}'s work"
            what = f"seems to be a copy of {whose} in this project"
        super().__init__(f"{folder} {what}, so it was not merged as a new annotator's.", Remedy.ANNOTATOR)


def numbered(questions: Sequence[Question]) -> str:
    """Returns a numbered line for each of the first questions."""
    lines = [f"{number:>3}. {question}" for number, question in enumerate(questions[:_MOST_LISTED], start=1)]
    if len(questions) > _MOST_LISTED:
        lines.append(f"     and {len(questions) - _MOST_LISTED:,} more, which a preview lists.")
    return "\n".join(lines)


def described(relation: Relation | None, other: Relation | None, text: str) -> str:
    """Describes a relation in a question, with enough detail to tell it from `other`."""
    if relation is None:
        return "no such relation"
    words = span_text(relation.signal or relation.arguments[1], text)
    parts = [relation.type or "", _quoted(words), *relation.senses]
    if other:
        for role, span in relation.spans.items():
            if span != other.spans.get(role):
                parts.append(f"{role.label} {_quoted(span_text(span, text))}")
        if relation.inserted != other.inserted:
            parts.append(f"inserted {_quoted('; '.join(relation.inserted))}")
        if relation.note != other.note:
            parts.append(f"note {_quoted(relation.note)}")
        if relation.features != other.features:
            parts.append(f"features {_quoted(' '.join(relation.features))}")
    return " ".join(filter(None, parts))


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > _MOST_QUOTED:
        text = f"{text[: _MOST_QUOTED // 2]}…{text[-_MOST_QUOTED // 2 :]}"
    return f"“{text}”"
