"""Stores what the models found. None of it is in the edit log, and none of it touches a decision."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from sqlalchemy import Connection, bindparam, func
from sqlalchemy.dialects.sqlite import insert

from discotool.corpus.changes import Kind, of_models
from discotool.corpus.pairs.candidates import NearMiss
from discotool.corpus.pairs.odds import with_agreement
from discotool.corpus.pairs.pair import Side
from discotool.corpus.pairs.projection import match_pair
from discotool.corpus.relations.origins import IMPORT, State
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import char_span
from discotool.corpus.training.examples import Prediction
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import among, rows_over, span_fields
from discotool.store.pairs import queue
from discotool.store.pairs.loading import flat_link, load_pairs, pairs_at, place_of


def replace_suggestions(
    connection: Connection, read: Sequence[tuple[Side, str, Sequence[Prediction]]]
) -> None:
    """Each is a side, the model that read it, and what that found."""
    once = {place_of(side): (side, model, found) for side, model, found in read}
    old = rows_over(connection, t.suggestions, ("id", "origin"), list(once))
    ids = (row.id for rows in old for row in rows if row.origin != IMPORT)
    connection.execute(t.suggestions.delete().where(among(t.suggestions.c.id, ids)))
    rows = [
        {"document_id": side.document_id, "origin": model, "type": one.type, "ranking": one.senses}
        | {"confidence": one.confidence, **span_fields(char_span(one.ranges, side.tokens))}
        for side, model, found in once.values()
        for one in found
    ]
    if rows:
        connection.execute(t.suggestions.insert(), rows)


def credit_agreement(connection: Connection, annotator: int, sides: Sequence[Side]) -> None:
    """Raises the confidence of new suggestions that have a sure counterpart in any pair."""
    places = set(map(place_of, sides))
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


def replace_chances(
    connection: Connection, read: Sequence[tuple[Side, Mapping[int, float], Sequence[Prediction]]]
) -> None:
    """Each is a side, the tagger's chances by the index of the word, and its near misses."""
    once, c = {place_of(one[0]): one for one in read}, t.word_chances.c
    ids = (row.id for rows in rows_over(connection, t.word_chances, ("id",), list(once)) for row in rows)
    connection.execute(t.word_chances.delete().where(among(c.id, ids)))
    rows = []
    for side, chances, near_misses in once.values():
        stored = {
            first: json.dumps(NearMiss(end - first, one.type, one.confidence, one.senses))
            for one in near_misses
            for first, end in one.ranges
        }
        rows += [(side.document_id, *side.tokens[n], chance, stored.get(n)) for n, chance in chances.items()]
    if rows:
        connection.exec_driver_sql(
            'INSERT INTO word_chances (document_id, start, "end", chance, near_miss) VALUES (?, ?, ?, ?, ?)',
            rows,
        )


def describe_imported(connection: Connection, described: Mapping[int, Prediction]) -> None:
    """Adds the model's type and sense to imported suggestions, by id. Those from the file stay."""
    c = t.suggestions.c
    change = t.suggestions.update().where(c.id == bindparam("row"))
    rows = [{"row": id_, "kind": one.type, "ranking": one.senses} for id_, one in described.items()]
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
        connection, of_models(Kind.SUGGESTIONS, queue.refresh(connection, annotator, map(place_of, sides)))
    )
