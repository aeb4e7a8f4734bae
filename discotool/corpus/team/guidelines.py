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

    @property
    def described(self) -> set[str]:
        """The senses for which the team has written a text or pinned an example."""
        return {*self.texts, *(example.sense for example in self.pinned)}

    def examples(self, sense: str) -> list[Example]:
        """Returns the team's examples of `sense`, newest first, then one built-in example."""
        pinned = [example for example in reversed(self.pinned) if falls_under(example.sense, sense)]
        built_in = [example for example in shipped() if falls_under(example.sense, sense)]
        return pinned + built_in[:1]


def excerpt(relation: Relation, extent: Piece) -> Relation:
    """Returns just the parts that an example shows, with offsets counted from the start of `extent`."""
    start, _ = extent
    return Relation(
        relation.type,
        signal=shifted(relation.signal, -start),
        arg1=shifted(relation.arg1, -start),
        arg2=shifted(relation.arg2, -start),
        inserted=relation.inserted,
    )


@cache
def shipped() -> list[Example]:
    marked = tomllib.loads((RESOURCES / "schemes" / "examples.toml").read_text(encoding="utf-8"))
    return [_read(sense, text) for sense, text in marked.items()]


def _read(sense: str, marked: str) -> Example:
    """Reads an example that is written as “[1 It rained] {so} [2 we left]”."""
    text = ""
    spans: dict[str, Span] = {}
    for part in _MARKED.finditer(marked):
        words = part["argument"] or part["signal"] or part[0]
        if words != part[0]:
            spans[part["role"] or "signal"] = ((len(text), len(text) + len(words)),)
        text += words
    relation = Relation(None, signal=spans.get("signal", ()), arg1=spans["1"], arg2=spans["2"])
    return Example(sense, "en", text, relation)
