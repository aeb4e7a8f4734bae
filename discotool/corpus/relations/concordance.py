"""Search queries, their hits, and concordance lines."""

import re
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

import regex

from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import composed, folded

# Stands for undecided suggestions where an annotator's name is expected.
SUGGESTED = "(suggested)"

_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
# A letter or digit of a script that separates words with spaces, and a combining accent.
_LETTER = r"[^\W\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]"
_ACCENT = r"[\u0300-\u036f\u0653-\u0655\u3099\u309a]"
_WILDCARDS = {"*": f"{_LETTER}*(?:{_ACCENT}{_LETTER}*)*", " ": r"\s+"}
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


class Keyword:
    """A pattern that finds typed words in folded text. It matches whole words; `*` is the rest of a word.

    Scripts without spaces have no word boundaries, and match even across spaces that a corpus has added.
    """

    def __init__(self, typed: str) -> None:
        text = " ".join(folded(composed(typed)).split())
        parts = [f"(?<!{_LETTER})(?<!{_ACCENT})"] if text.startswith("*") else []
        for number, (before, character) in enumerate(zip(" " + text, text, strict=False)):
            gap = " ?" if _UNSPACED.match(before) and _UNSPACED.match(character) else ""
            # The lookbehind comes after the first letter, so that the search can skip ahead to that letter.
            edge = f"(?<!{_LETTER}.)(?<!{_ACCENT}.)" if not number and re.match(_LETTER, text) else ""
            ways = "|".join(
                re.escape(spelling[0]) + edge + re.escape(spelling[1:]) for spelling in _spellings(character)
            )
            parts.append(_WILDCARDS.get(character) or f"{gap}(?:{ways})")
        parts.append(f"(?!{_LETTER}|{_ACCENT})" if re.match(_LETTER, text[-1:]) else f"(?!{_ACCENT})")
        self.pattern = re.compile("".join(parts))
        # A substring that every match contains, which the database can search for first.
        bare = "".join("i " if c == "i" else " " if _spellings(c)[1:] else c for c in text)
        self.needle = max(re.split(r"[* ]", _UNSPACED.sub(r" \g<0> ", bare)), key=len)


def _spellings(character: str) -> list[str]:
    """Returns the decomposed and composed forms. A decomposed İ keeps its dot when it is folded."""
    return list(dict.fromkeys([folded(normalize("NFD", "İ" if character == "i" else character)), character]))
