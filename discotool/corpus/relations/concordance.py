"""Search queries, their hits, and concordance lines."""

from dataclasses import dataclass
from typing import NamedTuple

from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.characters import whole_letters
from discotool.corpus.text.spans import Piece, Span

# Stands for undecided suggestions where an annotator's name is expected.
SUGGESTED = "(suggested)"

_CONTEXT = 300


class Hit(NamedTuple):
    """A relation if it has a `relation_id`, a proposal if it has only an `origin`, else plain text.

    `span` is the signal, or where a relation without one stands.
    """

    document_id: int
    span: Span
    type: str | None = None
    sense: str | None = None
    origin: str = ""
    relation_id: int | None = None
    suggestion_id: int | None = None
    annotator_id: int | None = None
    # Why it is listed, where that needs saying.
    note: str = ""
    tentative: bool = False

    @property
    def label(self) -> str:
        kind = self.type if self.type != EXPLICIT or not self.sense else ""
        return " · ".join(filter(None, (kind, short_name(self.sense or ""))))

    @property
    def place(self) -> tuple[int, int, int]:
        """The document id and the offsets of the first piece, at least one character wide."""
        start, end = self.span[0]
        return self.document_id, start, max(end, start + 1)


@dataclass(frozen=True)
class Line:
    """A span with the sentence around it. `start` is the offset of `text` in its document."""

    language: str
    text: str
    start: int
    span: Span

    @classmethod
    def cut(cls, language: str, document: str, extent: Piece, span: Span) -> "Line":
        at = span[0] if span else (extent[0], extent[0])
        start, end = max(extent[0], at[0] - _CONTEXT), min(extent[1], at[1] + _CONTEXT)
        if (start, end) != extent:
            start, end = whole_letters((start, end), document)
        return cls(language, document[start:end], start, span)

    @property
    def parts(self) -> tuple[str, str, str]:
        """The text before the span's first piece, that piece, and the text after it."""
        start, end = (max(0, edge - self.start) for edge in self.span[0]) if self.span else (0, 0)
        return self.text[:start], self.text[start:end], self.text[end:]


@dataclass(frozen=True, kw_only=True)
class Query:
    """What to search for. An empty field filters nothing out."""

    text: str = ""
    connective: str = ""
    sense: str = ""
    type: str = ""
    annotator: str = ""
    status: Status | None = None
    language: str = ""

    @property
    def wants_annotations(self) -> bool:
        """Whether the query searches annotations. If so, `text` may occur anywhere in the sentence."""
        return any((self.connective, self.sense, self.type, self.annotator)) or not self.text.strip("* ")
