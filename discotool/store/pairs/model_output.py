"""Stores what the models found. None of it is in the edit log, and none of it touches a decision."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from sqlalchemy import Connection, bindparam, func
from sqlalchemy.dialects.sqlite import insert

from discotool.corpus.changes import Kind, of_models
from discotool.corpus.pairs.candidates import NearMiss
from discotool.corpus.pairs.odds import with_agreement
from discotool.corpus.pairs.pair import Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import IMPORT, State
from discotool.corpus.text.affixes import Affixes
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import Place, Span, char_span
from discotool.corpus.training.examples import Prediction
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import among, insert_rows, rows_over, span_fields
from discotool.store.pairs import deriving
from discotool.store.pairs.affixes import set_affixes
from discotool.store.pairs.loading import flat_link, load_pairs, pairs_at, place_of


@dataclass(frozen=True, kw_only=True)
class Tagged:
    """What a model found in one side."""

    side: Side
    model: str
    predictions: Sequence[Prediction]
    near_misses: Sequence[Prediction]
    # The tagger's chance for each untagged word, by the word's index.
    chances: Mapping[int, float]
    # The parts of words that the model's curators mark.
    affixes: Affixes

    def span_of(self, prediction: Prediction) -> Span:
        return self.affixes.narrowed(char_span(prediction.ranges, self.side.tokens), self.side.text)


def replace_tags(connection: Connection, annotator: int, found: Sequence[Tagged]) -> None:
    # A sentence with two translations is a side of two pairs.
    by_place = {place_of(tagged.side): tagged for tagged in found}
    for language, affixes in {tagged.side.language: tagged.affixes for tagged in found}.items():
        set_affixes(connection, language, affixes)
    _replace_suggestions(connection, by_place)
    _credit_agreement(connection, annotator, by_place.keys())
    _replace_chances(connection, by_place)


def _replace_suggestions(connection: Connection, by_place: Mapping[Place, Tagged]) -> None:
    old = rows_over(connection, t.suggestions, ("id", "origin"), list(by_place))
    ids = (row.id for rows in old for row in rows if row.origin != IMPORT)
    connection.execute(t.suggestions.delete().where(among(t.suggestions.c.id, ids)))
    rows = [
        {
            "document_id": tagged.side.document_id,
            "origin": tagged.model,
            "type": prediction.type,
            "ranking": prediction.senses,
            "confidence": prediction.confidence,
            **span_fields(tagged.span_of(prediction)),
        }
        for tagged in by_place.values()
        for prediction in tagged.predictions
    ]
    insert_rows(connection, t.suggestions, rows)


def _credit_agreement(connection: Connection, annotator: int, places: Collection[Place]) -> None:
    """Raises the confidence of new suggestions that have a sure counterpart in any pair."""
    raised = {
        mark.suggestion_id: with_agreement(mark.confidence)
        for pair in load_pairs(connection, annotator, pairs_at(connection, places))
        for match in match_pair(pair.as_tagged())
        for mark, other in permutations(match.marks, 2)
        if mark.is_the_taggers and mark.confidence and place_of(pair.sides[mark.side]) in places
        if other.state != State.PROJECTED and not other.tentative
    }
    if raised:
        change = t.suggestions.update().where(t.suggestions.c.id == bindparam("row"))
        connection.execute(change, [{"row": id_, "confidence": sure} for id_, sure in raised.items()])


def _replace_chances(connection: Connection, by_place: Mapping[Place, Tagged]) -> None:
    ids = (row.id for rows in rows_over(connection, t.word_chances, ("id",), list(by_place)) for row in rows)
    connection.execute(t.word_chances.delete().where(among(t.word_chances.c.id, ids)))
    rows = []
    for tagged in by_place.values():
        near_misses = {
            first: json.dumps(NearMiss(end - first, near.type, near.confidence, near.senses))
            for near in tagged.near_misses
            for first, end in near.ranges
        }
        side = tagged.side
        for index, chance in tagged.chances.items():
            rows.append((side.document_id, *side.tokens[index], chance, near_misses.get(index)))
    if rows:
        connection.exec_driver_sql(
            'INSERT INTO word_chances (document_id, start, "end", chance, near_miss) VALUES (?, ?, ?, ?, ?)',
            rows,
        )


def describe_imported(connection: Connection, described: Mapping[int, Prediction]) -> None:
    """Adds the model's type and sense to imported suggestions, by id. Those from the file stay."""
    c = t.suggestions.c
    change = t.suggestions.update().where(c.id == bindparam("row"))
    rows = [{"row": id_, "kind": found.type, "ranking": found.senses} for id_, found in described.items()]
    if rows:
        connection.execute(change.values(type=func.coalesce(c.type, bindparam("kind"))), rows)


def set_links(
    connection: Connection,
    found: Sequence[tuple[int, Iterable[Link], float]],
    aligner: str,
    weak_below: float,
) -> None:
    """Each is a pair's id, its links and its score. Links that are there already stay."""
    if not found:
        return
    rows = [{"pair_id": id_, "links": list(map(flat_link, links))} for id_, links, _ in found]
    connection.execute(insert(t.links).on_conflict_do_nothing(), rows)
    c = t.pairs.c
    unscored = t.pairs.update().where(c.id == bindparam("pair"), c.score.is_(None))
    scores = [{"pair": id_, "score": score, "weak": score < weak_below} for id_, _, score in found]
    connection.execute(unscored.values(aligner=func.coalesce(c.aligner, aligner)), scores)


def mark_fresh(connection: Connection, ids: Sequence[int]) -> None:
    connection.execute(t.pairs.update().where(t.pairs.c.id.in_(ids)).values(stale=False))


def publish(connection: Connection, annotator: int, sides: Sequence[Side]) -> None:
    """Brings the pairs that have these sides up to date."""
    announce(
        connection, of_models(Kind.SUGGESTIONS, deriving.refresh(connection, annotator, map(place_of, sides)))
    )
