"""Reads DISRPT `.rels` files, whose ranges count the tokens of a `.conllu` or `.tok` file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import RELATION_TYPES, SENSELESS, SIGNALLED, Relation
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.documents import Document
from discotool.corpus.text.spans import Piece, Span, char_span, overlaps, span_text, without
from discotool.formats.files import read_lines

SUFFIX = ".rels"

_NEEDED = ("doc", "unit1_toks", "unit2_toks", "dir", "orig_label")
_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")
_TYPES = {name.lower(): name for name in RELATION_TYPES}


@dataclass(frozen=True)
class _Row:
    where: str
    number: int
    cells: dict[str, str]


def add_relations(
    path: Path, documents: Iterable[Document], scheme: Scheme, warnings: list[str], *, encoding: str = "utf-8"
) -> Iterator[Document]:
    """`documents` with the relations of `path`. A tagged connective becomes its relation's signal."""
    rows = _rows(path, encoding)
    for document in documents:
        tokens = [token for sentence in document.sentences for token in sentence.tokens]
        own = [_relation(row, document, tokens, scheme, warnings) for row in rows.pop(document.name, [])]
        document.relations = _with_signals(own, document.relations)
        document.source = path.name if own else document.source
        yield document
    for name, left in rows.items():
        # A masked document has been reported as left out.
        if any(row.cells.get("unit1_txt", "?").strip("_ <*>") for row in left):
            raise DiscotoolError(f"{left[0].where}: the file of tokens beside it has no document “{name}”.")


def _rows(path: Path, encoding: str) -> dict[str, list[_Row]]:
    rows: dict[str, list[_Row]] = defaultdict(list)
    header: list[str] = []
    for number, line in enumerate(read_lines(path, encoding), start=1):
        cells = [cell.strip() for cell in line.split("\t")]
        names = [cell.lower().strip('"') for cell in cells]
        if set(names).issuperset(_NEEDED):
            header = names
        elif header and any(cells):
            row = _Row(f"{path}, line {number}", number, dict(zip(header, cells, strict=False)))
            if any(name not in row.cells for name in _NEEDED) or any(cells[len(header) :]):
                raise DiscotoolError(f"{row.where}: {len(cells)} columns where the header has {len(header)}.")
            rows[row.cells["doc"]].append(row)
    if not header:
        raise DiscotoolError(f"{path} has no header with the tab-separated columns {', '.join(_NEEDED)}.")
    return rows


def _relation(
    row: _Row, document: Document, tokens: Sequence[Piece], scheme: Scheme, warnings: list[str]
) -> Relation:
    units = [_unit(row, column, tokens) for column in ("unit1_toks", "unit2_toks")]
    for unit, column in zip(units, ("unit1_txt", "unit2_txt"), strict=True):
        letters = (
            filter(str.isalnum, text) for text in (span_text(unit, document.text), row.cells.get(column, ""))
        )
        found, given = ("".join(own).casefold() for own in letters)
        if not unit or (given and found != given):
            warnings.append(f"{row.where}: the tokens of {column[:5]} do not spell its text.")
    kind = row.cells.get("rel_type", "_").lower()
    if kind not in (*_TYPES, "_", ""):
        raise DiscotoolError(f"{row.where}: “{kind}” is not one of {', '.join(_TYPES)}.")
    if row.cells["dir"] not in ("1<2", "1>2", "_"):
        raise DiscotoolError(f"{row.where}: the direction “{row.cells['dir']}” is neither 1<2 nor 1>2.")
    labels = () if _TYPES.get(kind) in SENSELESS else row.cells["orig_label"].strip("_").split(";")
    senses = tuple(filter(None, map(scheme.read, labels)))
    warnings += scheme.unknown(senses, row.where)
    arg1, arg2 = units[::-1] if row.cells["dir"] == "1>2" else units
    return Relation(_TYPES.get(kind), (), senses, arg1, arg2, source_line=row.number)


def _unit(row: _Row, column: str, tokens: Sequence[Piece]) -> Span:
    ranges = []
    for part in filter(None, row.cells[column].strip("_").split(",")):
        found = _RANGE.fullmatch(part.strip())
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 0 < first <= last <= len(tokens):
            raise DiscotoolError(
                f"{row.where}: “{part}” is not a range within the document's {len(tokens):,} tokens."
            )
        ranges.append((first - 1, last))
    return char_span(ranges, tokens)


def _with_signals(relations: list[Relation], tags: list[Relation]) -> list[Relation]:
    """The format puts a connective inside a unit and does not say which it is.

    A relation takes a tag in its units that has its senses; else the tag that opens its Arg2; failing that,
    the only free tag inside that argument.
    """
    result = _with_labelled_signals(relations, [tag for tag in tags if tag.senses])
    free = [tag.signal for tag in tags if all(tag.signal != relation.signal for relation in result)]
    # A tag whose sense no relation around it has is a connective of its own.
    own = {tag.signal for tag in tags if tag.senses}
    for opening in (True, False):
        for index in sorted(range(len(result)), key=lambda i: sum(b - a for a, b in result[i].arg2)):
            relation = result[index]
            if (
                relation.signal
                or not relation.arg2
                or not (relation.type in SIGNALLED or relation.type is None)
            ):
                continue
            inside = [signal for signal in free if signal not in own and not without(signal, relation.arg2)]
            chosen = (
                [signal for signal in inside if signal[0][0] == relation.arg2[0][0]] if opening else inside
            )
            if len(chosen) == 1 and (opening or relation.type):
                result[index] = replace(relation, signal=chosen[0])
                free.remove(chosen[0])
    return [
        *result,
        *(replace(tag, source_line=None) if relations else tag for tag in tags if tag.signal in free),
    ]


def _with_labelled_signals(relations: list[Relation], tags: list[Relation]) -> list[Relation]:
    def distance(relation: Relation, signal: Span) -> tuple[bool, int, int]:
        edges = (edge for piece in relation.arg2 for edge in piece)
        nearest = min(abs(edge - at) for edge in edges for piece in signal for at in piece)
        return not overlaps(signal, relation.arg2), nearest, sum(end - start for start, end in relation.arg2)

    options = sorted(
        (distance(relation, tag.signal), index, number)
        for index, relation in enumerate(relations)
        if relation.arg2 and relation.senses
        for number, tag in enumerate(tags)
        if relation.type in (None, tag.type)
        and set(relation.senses) <= set(tag.senses)
        and overlaps(tag.signal, relation.arg1 + relation.arg2)
    )
    result, left = list(relations), [set(tag.senses) for tag in tags]
    for _, index, number in options:
        # Two relations may share a connective, each with some of its senses.
        if not result[index].signal and left[number].issuperset(result[index].senses):
            left[number] -= set(result[index].senses)
            result[index] = replace(result[index], signal=tags[number].signal, type=tags[number].type)
    return result
