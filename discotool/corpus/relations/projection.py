"""Carries a whole relation over to the translation, through its sentence pairs and word links."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.relations.arguments import by_convention
from discotool.corpus.relations.relation import IMPLICIT, Relation
from discotool.corpus.text.bitext import Row, hull
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import (
    COLONS,
    Piece,
    Span,
    is_punctuation,
    overlaps,
    span_text,
    tidy,
    token_range,
    without,
)


class Projector:
    def __init__(
        self,
        rows: Sequence[Row],
        outlines: Sequence[Outline],
        side: int,
        connectives: Sequence[Relation],
        *,
        inside: bool,
    ) -> None:
        """Projects from `side`. `connectives` are those that the tagger finds on the other side."""
        self._source, self._target = outlines[side], outlines[1 - side]
        paired = sorted(
            (source, target, [(link[side], link[1 - side]) for link in row.links])
            for row in rows
            if (source := row.extents[side]) and (target := row.extents[1 - side])
        )
        self._paired, self._extents = paired, [source for source, _, _ in paired]
        self._connectives, self._inside = connectives, inside
        self._done: dict[Relation, Relation | None] = {}

    def project(self, relation: Relation) -> Relation | None:
        """Returns the relation in the other language, or None if an argument has no translation."""
        if relation not in self._done:
            self._done[relation] = self._project(relation)
        return self._done[relation]

    def _project(self, relation: Relation) -> Relation | None:
        # The signal's words are ignored when deciding where one argument ends and the other begins.
        arg1, arg2 = (self._argument(span, relation.signal) for span in (relation.arg1, relation.arg2))
        arg1 = tuple(filter(None, map(self._target.content, without(arg1, arg2))))
        if not (arg1 and arg2):
            return None
        result = Relation(relation.type, (), relation.senses, arg1, arg2)
        if relation.signal:
            result = self._with_signal(result, relation.signal)
        return by_convention(result, self._target, inside=self._inside)

    def _with_signal(self, relation: Relation, signal: Span) -> Relation:
        text = self._target.text
        linked = [
            target
            for *_, links in self._near(signal)
            for source, target in links
            if overlaps((source,), signal)
        ]
        colon = span_text(signal, self._source.text) in COLONS
        kept = [
            w for w in linked if not is_punctuation(word := text[slice(*w)]) or (colon and word in COLONS)
        ]
        found = tidy(kept, text, join=True)
        if tagged := next(
            (connective for connective in self._connectives if overlaps(connective.signal, found)), None
        ):
            return replace(relation, type=tagged.type or relation.type, signal=tagged.signal)
        # With no linked word, the translator has left the relation implicit.
        return replace(relation, signal=found) if found else replace(relation, type=IMPLICIT)

    def _near(self, span: Span) -> list[tuple[Piece, Piece, list[tuple[Piece, Piece]]]]:
        return self._paired[slice(*token_range(hull(span) or (0, 0), self._extents))]

    def _argument(self, span: Span, signal: Span) -> Span:
        pieces: list[Piece] = []
        for source, target, links in self._near(span):
            if not overlaps(span, (source,)):
                continue
            left_out = without(self._source.statements_in(source), (*span, *signal))
            whole = not any(map(self._source.content, left_out))
            found = (
                hull(self._target.statements_in(target)) if whole else self._part(span, signal, target, links)
            )
            if found and pieces and not self._target.content((pieces[-1][1], found[0])):
                pieces[-1] = pieces[-1][0], found[1]
            elif found:
                pieces.append(found)
        return tuple(pieces)

    def _part(
        self, span: Span, signal: Span, extent: Piece, links: list[tuple[Piece, Piece]]
    ) -> Piece | None:
        """The run of words that most links lead to from inside `span`, and fewest from outside it."""
        words = self._target.words_in(extent)
        votes = [0] * len(words)
        for source, target in links:
            if not overlaps((source,), signal) and not is_punctuation(self._source.text[slice(*source)]):
                for index in range(*token_range(target, words)):
                    votes[index] += 1 if overlaps((source,), span) else -1
        best, total, start = (0, 0, 0), 0, 0
        for index, vote in enumerate(votes):
            total, start = (vote, index) if total <= 0 else (total + vote, start)
            best = (total, start, index + 1) if total > best[0] else best
        total, first, end = best
        if not total:
            return None
        piece = words[first][0], words[end - 1][1]
        # Words at the edge of a clause join it, unless they mostly belong elsewhere.
        wide = hull(self._target.clauses_in(piece)) or piece
        low, high = token_range(wide, words)
        edges = (
            wide[0] if sum(votes[low:first]) >= 0 else piece[0],
            wide[1] if sum(votes[end:high]) >= 0 else piece[1],
        )
        return self._target.content(edges)
