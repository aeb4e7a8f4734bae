"""Turns the marks of Pairs, the items of Talk and the hits of Search into writes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.corpus.pairs.pair import Mark, Side
from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.relations.origins import CURATOR, IMPORT, PROJECTION
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import Place, Span, clipped, format_span, parse_span, tidy, touches
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    FROM_SUGGESTION,
    NO_RELATION,
    REJECTED,
    Fields,
    among,
    named,
    relation_fields,
    rows_at,
    span_fields,
    to_relation,
)
from discotool.store.edits.annotations import Edit, Write
from discotool.store.pairs.loading import place_of


def keeping_mark(edit: Edit, side: Side, mark: Mark, changed: Mark) -> Iterator[Write]:
    """Stores `changed` in the place of `mark`, which is a relation already or becomes one."""
    refused = () if changed.span == mark.span else mark.span
    write = Write(side.document_id, (side.extent,), kept=changed.span, refused=refused)
    rows = _relations_at(edit, side, mark.span)
    if not rows:
        ids = [changed.suggestion_id] if changed.suggestion_id else []
        source = _by_id(edit.connection, t.suggestions, ids).get(changed.suggestion_id)
        fields = _new(changed.span, changed.type, changed.senses, changed.origin, source)
        yield write._replace(fields=fields | _more(mark, changed))
    for number, row in enumerate(rows):
        fields = span_fields(tuple(sorted(_beyond(row, side) + changed.span))) if refused else {}
        if changed.type != mark.type:
            fields["type"] = changed.type
        # The pair view shows one sense. Further senses, and twin relations, keep theirs.
        if number == 0:
            fields |= {
                "senses": _with(changed.sense, row.senses or list(changed.senses)),
                **_more(mark, changed),
            }
        yield write._replace(relation_id=row.id, fields=fields)


def _more(mark: Mark, changed: Mark) -> Fields:
    fields: Fields = {
        key: new for key in ("note", "unsure") if (new := getattr(changed, key)) != getattr(mark, key)
    }
    if changed.shown_arguments:
        fields["arg1"], fields["arg2"] = map(format_span, changed.shown_arguments)
    return fields


def rejecting_mark(edit: Edit, side: Side, span: Span) -> Iterator[Write]:
    yield Write(side.document_id, (side.extent,), refused=span)
    for row in _relations_at(edit, side, span):
        rest = _beyond(row, side)
        yield Write(side.document_id, (side.extent,), row.id, span_fields(rest) if rest else None)


def keeping_item(document_id: int, item: Item, relation: Relation) -> Write:
    """Stores `relation` in the place of `item`, which is a relation already or becomes one."""
    id_ = item.id if item.is_stored else None
    fields = relation_fields(relation)
    if not id_:
        fields |= {"origin": item.origin, "source_id": item.source_id}
    refused = () if item.relation.signal == relation.signal else item.relation.signal
    return Write(document_id, _pieces(item.relation, relation), id_, fields, relation.signal, refused)


def removing_item(document_id: int, item: Item) -> Write:
    # The gap under a deleted relation opens again.
    opens = item.is_stored and not item.relation.signal and item.origin != PROJECTION
    return Write(
        document_id,
        _pieces(item.relation),
        item.id if item.is_stored else None,
        refused=() if opens else item.place,
        verdict=REJECTED if item.relation.signal else NO_RELATION,
    )


def keeping_hits(
    connection: Connection,
    hits: Sequence[Hit],
    replacing: Sequence[Hit] = (),
    insertions: Mapping[int, Insertions] | None = None,
) -> Iterator[Write]:
    """Gives relations the hits' type and sense, and makes relations of the other hits.

    Of several senses, the one that its hit had in `replacing` gives way, else the first. `insertions` has,
    by the id of an implicit relation, the words from which a fitting connective is inserted.
    """
    old = {hit.relation_id: hit.sense for hit in replacing}
    known = {hit.relation_id: hit for hit in hits if hit.relation_id}
    for id_, row in _by_id(connection, t.relations, known).items():
        hit = known[id_]
        fields: Fields = {"type": hit.type, "senses": _with(hit.sense, row.senses, old.get(id_))}
        if insertions and id_ in insertions:
            relation = replace(to_relation(row._asdict()), senses=tuple(fields["senses"]))
            fields["extras"] = relation_fields(insertions[id_].fitted(relation))["extras"]
        yield Write(hit.document_id, hit.span, id_, fields)
    # A sentence with two translations shows its connectives in two pairs.
    new = {(hit.document_id, hit.span): hit for hit in hits if not hit.relation_id}.values()
    sources = _by_id(connection, t.suggestions, [hit.suggestion_id for hit in new if hit.origin == IMPORT])
    for hit in new:
        # A hit shows one sense, so a suggestion's further senses are not accepted with it.
        senses = [hit.sense] if hit.sense else []
        fields = _new(hit.span, hit.type, senses, hit.origin or CURATOR, sources.get(hit.suggestion_id))
        yield Write(hit.document_id, hit.span, None, fields, hit.span)


def rejecting_hits(hits: Iterable[Hit]) -> Iterator[Write]:
    for hit in hits:
        has_signal = hit.span[0][0] < hit.span[0][1]
        yield Write(hit.document_id, hit.span, hit.relation_id, refused=hit.span if has_signal else ())


def places_of(document_id: int, *relations: Relation) -> list[Place]:
    return [(document_id, *piece) for piece in _pieces(*relations)]


def _pieces(*relations: Relation) -> Span:
    """Where relations stand, with every piece of their signals."""
    return tuple(
        dict.fromkeys(piece for relation in relations for piece in (relation.anchor, *relation.signal))
    )


def _new(span: Span, kind: str | None, senses: Sequence[str], origin: str, suggestion: Any) -> Fields:
    """The fields of a new relation. The suggestion's arguments are left out until somebody has seen them."""
    kept = {key: getattr(suggestion, key) for key in FROM_SUGGESTION} if suggestion else {}
    return {
        **kept,
        **span_fields(span),
        "type": kind,
        "origin": origin,
        "senses": list(dict.fromkeys(senses)),
    }


def _with(sense: str | None, senses: list[str], old: str | None = None) -> list[str]:
    at = senses.index(old) if old in senses else 0
    if not sense or senses[at : at + 1] == [sense]:
        return senses
    return list(dict.fromkeys([*senses[:at], sense, *senses[at + 1 :]]))


def _by_id(connection: Connection, table: Table, ids: Iterable[int | None]) -> dict[Any, Any]:
    wanted = list(ids)
    rows = named(connection.execute(select(table).where(among(table.c.id, wanted)))) if wanted else ()
    return {row.id: row for row in rows}


def _relations_at(edit: Edit, side: Side, span: Span) -> list[Any]:
    rows = rows_at(edit.connection, t.relations, place_of(side), edit.annotator)
    return [row for row in rows if tidy(clipped(parse_span(row.signal), side.extent), side.text) == span]


def _beyond(row: Any, side: Side) -> Span:
    """The pieces of a relation's signal that lie in other sentences."""
    return tuple(piece for piece in parse_span(row.signal) if not touches(piece, side.extent))
