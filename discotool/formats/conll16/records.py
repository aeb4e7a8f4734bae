"""One relation as a JSON object: as the task's gold has it, or as a parser's output, with token numbers only.

What the task's keys cannot say stands under one more key, which its validator and scorer ignore.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from discotool.corpus.relations.relation import (
    ALTLEX,
    ALTLEXC,
    DEFAULT_FEATURES,
    ENTREL,
    EXPLICIT,
    IMPLICIT,
    RELATION_TYPES,
    Relation,
    Role,
)
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Span, token_indices
from discotool.corpus.text.spelling import composed
from discotool.formats.conll16 import parses, senses, values
from discotool.formats.conll16.parses import Parse
from discotool.formats.conll16.values import Fields, Malformed

OURS = "Discotool"
PARTS = {Role.ARG1: "Arg1", Role.ARG2: "Arg2", Role.SIGNAL: "Connective"}

# Only the Chinese gold has these.
_SUPPLEMENTS = {Role.SUP1: "Sup1Span", Role.SUP2: "Sup2Span"}
_KEYS = {"DocID", "ID", "Type", "Sense", OURS, *PARTS.values(), *_SUPPLEMENTS.values()}
_OTHER_SPANS = [role for role in Role if role not in PARTS]
_TYPES = {name.lower(): name for name in RELATION_TYPES}
# The dialect of `Relation.rels_row` that keeps sense names which the scheme cannot tell apart.
_DIALECT = "conll16"


class Origin(StrEnum):
    PERSON = "person"
    BULK_ACCEPTED = "bulk-accepted"
    MODEL = "model"


@dataclass(frozen=True, kw_only=True)
class Record:
    where: str
    doc_id: str
    # With the offsets of the file.
    relation: Relation
    # The words that the file says each span has.
    quotes: dict[Role, str]
    # None unless discotool wrote it.
    origin: Origin | None
    is_parser_output: bool
    unread_keys: frozenset[str]


class Tokens:
    """A document's tokens, each with the five numbers by which the task knows it."""

    def __init__(self, text: str, sentences: Sequence[Sentence]) -> None:
        self.text = text
        self.pieces = [token for sentence in sentences for token in sentence.tokens]
        self._places = [
            (number, index)
            for number, sentence in enumerate(sentences)
            for index in range(len(sentence.tokens))
        ]

    def indices(self, span: Span) -> list[int]:
        return token_indices(span, self.pieces)

    def addresses(self, span: Span) -> list[list[int]]:
        return [[*self.pieces[index], index, *self._places[index]] for index in self.indices(span)]


def written(
    relation: Relation, origin: Origin, tokens: Tokens, language: str, *, doc_id: str, number: int
) -> Fields:
    """Returns the relation as the task's gold has it."""
    # An imported span may end past its text.
    relation = relation.with_spans_moved(lambda span: _within(span, len(tokens.text)))
    names = _sense_names(relation, language)
    fields: Fields = {"DocID": doc_id, "ID": number, "Type": _type_name(relation), "Sense": names}
    for role, key in PARTS.items():
        span = getattr(relation, role)
        words = " ".join(tokens.text[start:end] for start, end in span)
        fields[key] = {"CharacterSpanList": span, "RawText": words, "TokenList": tokens.addresses(span)}
    if relation.inserted and not relation.signal:
        fields["Connective"]["RawText"] = relation.inserted[0]

    ours: Fields = {"origin": origin}
    if relation.type != fields["Type"]:
        ours["type"] = relation.type
    if relation.senses and not _imported_names(relation):
        ours["senses"] = relation.senses
    if relation.features != DEFAULT_FEATURES:
        ours["features"] = relation.features
    for name in (*_OTHER_SPANS, "inserted", "note", "unsure", "guessed_arguments"):
        if value := getattr(relation, name):
            ours[name] = value
    return fields | {OURS: ours}


def as_parser_output(gold: Fields) -> Fields:
    """Returns a written relation in the form that the task's validator and scorer want from a parser."""
    fields = {key: gold[key] for key in ("DocID", "ID", "Type")} | {"Sense": gold["Sense"][:1]}
    for key in PARTS.values():
        fields[key] = {"TokenList": [index for _, _, index, _, _ in gold[key]["TokenList"]]}
    marks = {key: value for key, value in gold[OURS].items() if key in ("origin", "guessed_arguments")}
    return fields | {OURS: marks}


def read(
    fields: Fields, documents: Mapping[str, Parse], scheme: Scheme, language: str, *, where: str, line: int
) -> Record:
    with values.reading(where):
        doc_id = composed(values.required(fields, "DocID", str))
        relation = Relation(_read_type(values.required(fields, "Type", str)), source_line=line)
        quotes = {}
        is_parser_output = False
        for role, key in PARTS.items():
            read_part = values.optional if role == Role.SIGNAL else values.required
            part = read_part(fields, key, dict)
            listed = values.optional(part, "TokenList", list)
            if any(isinstance(token, int) for token in listed):
                is_parser_output = True
                span = _span_of_numbers(listed, key, documents.get(doc_id))
            else:
                span = values.span(part, "CharacterSpanList") or _span_of_addresses(listed, key)
                quotes[role] = values.optional(part, "RawText", str)
            relation = relation.with_span(role, span)
        if not relation.spans:
            raise Malformed("the relation has no words. Give it its tokens, or remove it.")
        for role, key in _SUPPLEMENTS.items():
            relation = relation.with_span(role, values.span(fields, key))
        if not relation.signal and (inserted := quotes.get(Role.SIGNAL, "").strip()):
            relation = replace(relation, inserted=(inserted,))
        ours = values.optional(fields, OURS, dict)
        relation = _with_senses(relation, values.strings(fields, "Sense"), ours, scheme, language)
        return Record(
            where=where,
            doc_id=doc_id,
            relation=_with_ours(relation, ours),
            quotes={role: words for role, words in quotes.items() if words and role in relation.spans},
            origin=_read_origin(ours),
            is_parser_output=is_parser_output,
            unread_keys=frozenset(values.checked(key, str, "a key") for key in fields.keys() - _KEYS),
        )


def coarsened(relation: Relation) -> str:
    """Says what became of a sense that could be read only as its class. It is empty if there is none."""
    pairs = zip(_imported_names(relation), relation.senses, strict=False)
    return next((f"“{name}” as {sense}" for name, sense in pairs if name != sense and "." not in sense), "")


def _within(span: Span, length: int) -> Span:
    return tuple((min(start, length), min(end, length)) for start, end in span)


def _type_name(relation: Relation) -> str:
    if relation.type == ALTLEXC:
        return ALTLEX
    return relation.type or (EXPLICIT if relation.signal else IMPLICIT)


def _read_type(name: str) -> str | None:
    """Returns None for no type, as in the task's files for classifying senses."""
    key = name.strip().lower()
    if key and key not in _TYPES:
        raise Malformed(f"the type “{name}” is not one of {', '.join(RELATION_TYPES)}.")
    return _TYPES.get(key)


def _read_origin(ours: Fields) -> Origin | None:
    if not ours:
        return None
    try:
        return Origin(values.required(ours, "origin", str))
    except ValueError:
        raise Malformed(f"“origin” should be one of {', '.join(Origin)}.") from None


def _sense_names(relation: Relation, language: str) -> list[str]:
    if relation.type == ENTREL:
        return [ENTREL]
    return _imported_names(relation) or senses.written(relation.senses, language)


def _imported_names(relation: Relation) -> list[str]:
    """Returns the names that the relation came with, if they were kept and its senses are unchanged."""
    dialect, _, names, _, *read_as = relation.rels_row or ("",) * 4
    return names.split(";") if dialect == _DIALECT and tuple(read_as) == relation.senses else []


def _with_senses(
    relation: Relation, names: Sequence[str], ours: Fields, scheme: Scheme, language: str
) -> Relation:
    exact = values.strings(ours, "senses")
    # Whoever changes “Sense” in the file will hardly change our key too.
    if exact and _sense_names(replace(relation, senses=exact), language) == list(names):
        return replace(relation, senses=tuple(filter(None, map(scheme.read, exact))))
    found = tuple(dict.fromkeys(filter(None, (senses.read(name, scheme) for name in names))))
    relation = replace(relation, senses=found)
    are_the_tasks = all(senses.is_scored(name, language) for name in names)
    if found and are_the_tasks and _sense_names(relation, language) != list(names):
        return replace(relation, rels_row=(_DIALECT, "", ";".join(names), "", *found))
    return relation


def _with_ours(relation: Relation, ours: Fields) -> Relation:
    if "type" in ours:
        typed = replace(relation, type=_read_type(values.optional(ours, "type", str)))
        if _type_name(typed) == relation.type:
            relation = typed
    inserted = values.strings(ours, "inserted")
    if relation.signal or inserted[:1] == relation.inserted:
        relation = replace(relation, inserted=inserted)
    for role in _OTHER_SPANS:
        relation = relation.with_span(role, values.span(ours, role) or getattr(relation, role))
    features = values.strings(ours, "features") or DEFAULT_FEATURES
    if len(features) != len(DEFAULT_FEATURES):
        raise Malformed(f"“features” should have {len(DEFAULT_FEATURES)} entries.")
    return replace(
        relation,
        features=features,
        note=values.optional(ours, "note", str),
        unsure=values.optional(ours, "unsure", bool),
        guessed_arguments=values.optional(ours, "guessed_arguments", bool),
    )


def _span_of_numbers(numbers: Sequence[object], key: str, parse: Parse | None) -> Span:
    if parse is None:
        raise Malformed(
            f"“{key}” gives tokens by their numbers, and no {parses.NAME} beside this file has that "
            "document. Put the one that the parser read there."
        )
    tokens = {}
    for number in numbers:
        if type(number) is not int or not 0 <= number < len(parse.tokens):
            raise Malformed(
                f"“{key}” has a token that is not a number from 0 to {len(parse.tokens) - 1}. Check that "
                f"{parses.NAME} is the one that the parser read."
            )
        tokens[number] = parse.tokens[number]
    return _joined(tokens)


def _span_of_addresses(addresses: Sequence[object], key: str) -> Span:
    tokens = {}
    for address in addresses:
        if not (isinstance(address, list) and len(address) == 5 and type(address[2]) is int):
            raise Malformed(f"each token of “{key}” should be a number, or a list of five numbers.")
        tokens[address[2]] = values.piece(address, f"each token of “{key}”")
    return _joined(tokens)


def _joined(tokens: Mapping[int, tuple[int, int]]) -> Span:
    """Returns a piece for each run of tokens whose numbers follow one another."""
    span = []
    for _, run in groupby(enumerate(sorted(tokens)), lambda entry: entry[1] - entry[0]):
        edges = [edge for _, number in run for edge in tokens[number]]
        span.append((min(edges), max(edges)))
    return tuple(span)
