"""Puts the edges of guessed arguments where annotators put them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from discotool.corpus.relations.relation import EXPLICIT, Relation
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, Span

# These languages' corpora mostly leave another relation's connective out of an argument. English ones keep
# it.
_WITHOUT_LEADING_CONNECTIVE = ("zh", "tr")
_CLOSING_QUOTE = re.compile(r"[\s。！？….!?]*”")
_COMMA = re.compile(r"\s*[，,]\s*")


class Edges:
    def __init__(
        self,
        outline: Outline,
        finished: Iterable[Relation],
        signals: Iterable[Span],
        *,
        whole: Iterable[Relation] = (),
    ) -> None:
        """`finished` are the annotator's whole relations; `signals` are accepted or sure connectives.

        `whole` are those connectives with their arguments, as far as they are known.
        All cover the whole talk and few arguments need them, so each is read only at its first use.
        """
        self._outline = outline
        self._finished = finished
        self._signals = signals
        self._whole = whole

    def tidied(self, relation: Relation, *, moved: bool = False) -> Relation:
        """Adjusts the edges of the arguments. `moved` means that the user set an edge, not the model."""
        earlier = "arg1" if relation.arg1 <= relation.arg2 else "arg2"
        spans = {role: self._with_closing_quote(getattr(relation, role)) for role in ("arg1", "arg2")}
        # In Chinese the model has seen enough to decide this itself.
        if moved or not relation.signal or base_language(self._outline.language) != "zh":
            spans[earlier] = self._without_leading_connective(spans[earlier], relation.signal)
        relation = replace(relation, arg1=spans["arg1"], arg2=spans["arg2"])
        if len(relation.arg2) == 1 and self._comma_after_signal(relation) and self._cuts_commas:
            return self.with_other_comma(relation)
        return relation

    def with_other_comma(self, relation: Relation) -> Relation:
        """Toggles whether Arg2 includes the comma after the connective that opens it."""
        if not (comma := self._comma_after_signal(relation)):
            return relation
        first, *rest = relation.arg2
        if first[1] > comma[1]:
            return replace(relation, arg2=((first[0], comma[0]), (comma[1], first[1]), *rest))
        return replace(relation, arg2=((first[0], rest[0][1]), *rest[1:])) if rest else relation

    @cached_property
    def _connectives(self) -> dict[int, Piece]:
        """The connectives to leave out of an argument that they open, by their start."""
        if base_language(self._outline.language) not in _WITHOUT_LEADING_CONNECTIVE:
            return {}
        return {signal[0][0]: signal[0] for signal in self._signals if signal}

    @cached_property
    def _fronted(self) -> dict[int, int]:
        """For connectives with no argument before them, such as 当: where their later argument starts."""
        return {
            relation.signal[0][0]: relation.arguments[1][0][0]
            for relation in self._whole
            if relation.arg1 and relation.arg2 and relation.arguments[0][0][1] > relation.signal[0][0]
        }

    @cached_property
    def _cuts_commas(self) -> bool:
        """Whether this annotator mostly cuts the comma after a connective out of Arg2. TED-CDB's differ."""
        cuts = [len(relation.arg2) > 1 for relation in self._finished if self._comma_after_signal(relation)]
        return sum(cuts) > len(cuts) / 2

    def _comma_after_signal(self, relation: Relation) -> Piece | None:
        signal = relation.signal
        arg2 = relation.arg2
        opens = relation.type == EXPLICIT and signal and arg2 and arg2[0][0] == signal[0][0]
        found = _COMMA.match(self._outline.text, signal[0][1]) if opens else None
        return found.span() if found else None

    def _with_closing_quote(self, span: Span) -> Span:
        text = self._outline.text
        if not span or text.count("“", *span[-1]) <= text.count("”", *span[-1]):
            return span
        found = _CLOSING_QUOTE.match(text, span[-1][1])
        return (*span[:-1], (span[-1][0], found.end())) if found else span

    def _without_leading_connective(self, span: Span, signal: Span) -> Span:
        piece = self._connectives.get(span[0][0]) if span else None
        if piece and self._fronted.get(piece[0], span[-1][1]) < span[-1][1]:
            return span
        rest = self._outline.content((piece[1], span[0][1])) if piece and piece not in signal else None
        return ((rest[0], span[0][1]), *span[1:]) if rest else span
