"""A team's guidelines for each sense: a text, and example passages."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import falls_under
from discotool.corpus.text.spans import Piece, Span, shifted

_MARKED = re.compile(r"\[(?P<role>[12]) (?P<argument>[^\]]*)\]|\{(?P<signal>[^}]*)\}|[^\[{]+")


@dataclass(frozen=True)
class Example:
    sense: str
    language: str
    text: str
    # With offsets into `text`.
    relation: Relation
    # The document that it was pinned from, and its database id. Both are empty for a built-in example.
    source: str = ""
    id: int | None = None


@dataclass(frozen=True)
class Guidelines:
    texts: Mapping[str, str]
    pinned: Sequence[Example]

    def examples(self, sense: str) -> list[Example]:
        """Returns the team's examples of `sense`, newest first, then one built-in example."""
        own = [one for one in reversed(self.pinned) if falls_under(one.sense, sense)]
        return own + [one for one in shipped() if falls_under(one.sense, sense)][:1]


def excerpt(relation: Relation, extent: Piece) -> Relation:
    """Returns just the parts that an example shows, with offsets counted from the start of `extent`."""
    signal, arg1, arg2 = (
        shifted(span, -extent[0]) for span in (relation.signal, relation.arg1, relation.arg2)
    )
    return Relation(relation.type, signal, (), arg1, arg2, inserted=relation.inserted)


@cache
def shipped() -> list[Example]:
    marked = tomllib.loads((RESOURCES / "schemes" / "examples.toml").read_text(encoding="utf-8"))
    return [_read(sense, text) for sense, text in marked.items()]


def _read(sense: str, marked: str) -> Example:
    text, spans = "", dict[str, Span]()
    for part in _MARKED.finditer(marked):
        words = part["argument"] or part["signal"] or part[0]
        if words != part[0]:
            spans[part["role"] or "signal"] = ((len(text), len(text) + len(words)),)
        text += words
    return Example(sense, "en", text, Relation(None, spans.get("signal", ()), (), spans["1"], spans["2"]))
