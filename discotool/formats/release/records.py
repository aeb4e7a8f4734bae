"""A release's JSON lines: whole documents, and the table with a row for each sentence."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from discotool.corpus.publishing import PublishedRelation, PublishedText, RelationLinks
from discotool.corpus.relations.relation import Role
from discotool.corpus.text.bitext import Link, Row
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import clipped, format_span, span_text, split_tokens, tidy
from discotool.corpus.training.examples import sentence_labels
from discotool.formats.disrpt import range_tags

Record = dict[str, Any]

# Some programs treat these characters as line ends, so they are escaped.
_LINE_BREAKS = {chr(code): f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
# Whatever type is declared, `datasets` reads a column of such strings as timestamps, and adds “00:00:00”. The
# type json prevents that, but needs a recent version, so it is declared only where a document is named so.
_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ][\d:.+Z-]+)?")
# In a column of that type, such a string is parsed, unless it is written as JSON itself.
_PARSABLE = re.compile(r'\s*(-?[\d.]*([eE][-+]?\d*)?|true|false|null|NaN|-?Infinity|["\[{].*)\s*', re.DOTALL)
_SPANS = "connective", "arg1", "arg2"
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def line(record: Record) -> str:
    text = _ENCODER.encode(record)
    for character, escaped in _LINE_BREAKS.items():
        text = text.replace(character, escaped)
    return text + "\n"


def link_fields(links: RelationLinks, uuid: str) -> Record:
    """Returns what a relation's record says about its translations."""
    return {"counterparts": _counterparts(links, uuid), "no_counterpart_in": links.alone_in.get(uuid, [])}


def pair_record(pair: Row, target_id: int, drawn: frozenset[Link]) -> Record:
    """`drawn` are the links that a person drew anywhere in the two texts."""
    source, target = pair.extents
    return {
        "target_id": target_id,
        "source": source,
        "target": target,
        "id": pair.pair_id,
        "links": sorted([word + other for word, other in pair.links]),
        "drawn_links": sorted([word + other for word, other in drawn & pair.links]),
    }


def document(text: PublishedText, pairs: Sequence[Record], links: RelationLinks, *, notes: bool) -> Record:
    about = {key: getattr(text, key) for key in ("id", "name", "language", "split", "metadata", "text")}
    sentences = [
        {
            "start": published.sentence.start,
            "end": published.sentence.end,
            "status": published.provenance,
            "tokens": published.sentence.tokens,
        }
        for published in text.sentences
    ]
    roles = (role.value for role in Role)
    keys = "type", "senses", "inserted", *roles, "features", *(["note"] if notes else []), "guessed_arguments"
    relations = [
        {key: getattr(published.relation, key) for key in keys}
        | {"by_model": published.by_model, "uuid": published.uuid}
        | link_fields(links, published.uuid)
        for published in text.relations
    ]
    return about | {"sentences": sentences, "relations": relations, "pairs": pairs}


def table_rows(
    text: PublishedText, links: RelationLinks, *, notes: bool, has_dates: bool
) -> Iterator[Record]:
    """Yields a row for each labelled sentence. `has_dates` is about all names in the text's language."""
    is_quoted = has_dates and _PARSABLE.fullmatch(text.name)
    name = json.dumps(text.name, ensure_ascii=False) if is_quoted else text.name
    for number, published in enumerate(text.sentences, start=1):
        if not published.provenance.is_labelled:
            continue
        start, end = published.sentence.extent
        spans = {
            tidy(clipped(relation.signal, (start, end)), text.text) for relation in published.connectives
        }
        sentence = Sentence(start, end, split_tokens(published.sentence.tokens, spans))
        ranges = [
            piece
            for label in sentence_labels(text.text, sentence, published.connectives)
            for piece in label.ranges
        ]
        yield {
            "document": name,
            "sentence": number,
            "start": start,
            "status": published.provenance,
            "text": text.text[start:end],
            "tokens": sentence.words(text.text),
            "tags": range_tags(ranges, len(sentence.tokens)),
            "relations": [
                _in_table(relation, text.text, links, notes=notes) for relation in published.relations
            ],
        }


def table_features(*, notes: bool, has_dates: bool) -> list[Record]:
    """Describes the columns for Hugging Face's `datasets`, which cannot infer a type from an empty list.

    `has_dates` says whether any document in the table's language is named like a date.
    """

    def of(kind: str, *columns: str, key: str = "dtype") -> list[Record]:
        return [{"name": column, key: kind} for column in columns]

    relation = [
        *of("string", "type"),
        *of("string", "senses", "inserted", key="list"),
        *of("string", *_SPANS, *(f"{name}_offsets" for name in _SPANS), *(["note"] if notes else [])),
        *of("bool", "by_model", "guessed_arguments"),
        *of("string", "uuid"),
        {"name": "counterparts", "list": [*of("string", "uuid"), *of("bool", "confirmed")]},
    ]
    return [
        *of("json" if has_dates else "string", "document"),
        *of("int64", "sentence", "start"),
        *of("string", "status", "text"),
        *of("string", "tokens", "tags", key="list"),
        {"name": "relations", "list": relation},
    ]


def has_date(names: Iterable[str]) -> bool:
    return any(map(_DATE.fullmatch, names))


def _counterparts(links: RelationLinks, uuid: str) -> list[Record]:
    return [{"uuid": other, "confirmed": confirmed} for other, confirmed in links.counterparts.get(uuid, ())]


def _in_table(published: PublishedRelation, text: str, links: RelationLinks, *, notes: bool) -> Record:
    relation = published.relation
    spans = dict(zip(_SPANS, (relation.signal, relation.arg1, relation.arg2), strict=True))
    return {
        "type": relation.type or "",
        "senses": relation.senses,
        "inserted": relation.inserted,
        **{name: span_text(span, text) for name, span in spans.items()},
        **{f"{name}_offsets": format_span(span) for name, span in spans.items()},
        **({"note": relation.note} if notes else {}),
        "by_model": published.by_model,
        "guessed_arguments": relation.guessed_arguments,
        "uuid": published.uuid,
        "counterparts": _counterparts(links, published.uuid),
    }
