"""Reads DISRPT `.rels` files, whose ranges count the tokens of a `.conllu` or `.tok` file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.coverage import status_at
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import RELATION_TYPES, SENSELESS, SIGNALLED, Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import Scheme, default_scheme
from discotool.corpus.text.notes import Note
from discotool.corpus.text.spans import Piece, Span, char_span
from discotool.corpus.text.spelling import composed
from discotool.formats.disrpt import ROW, directions, has_labels, marks
from discotool.formats.disrpt.multiwords import by_word
from discotool.formats.disrpt.signals import with_signals
from discotool.formats.files import read_lines

SUFFIX = ".rels"

_NEEDED = ("doc", "unit1_toks", "unit2_toks", "dir", "orig_label")
_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")
_TYPES = {name.lower(): name for name in RELATION_TYPES}
# The RST, SDRT and dependency corpora have “none”.
_NO_TYPE = "_", "", "none"


@dataclass(frozen=True)
class _Row:
    where: str
    number: int
    cells: dict[str, str]


def add_relations(
    path: Path, documents: Iterable[Document], scheme: Scheme, warnings: list[str], *, encoding: str = "utf-8"
) -> Iterator[Document]:
    """Yields `documents` with the relations from `path`.

    A tagged connective becomes its relation's signal.
    """
    rows = _rows(path, encoding)
    done = set()
    dialect = _dialect([row for document_rows in rows.values() for row in document_rows])
    for document in documents:
        # Some tools keep extra spaces in a document's name in only one of the two files.
        name = document.name if document.name in rows or document.name in done else _spaced(document.name)
        if name == document.name and name in done:
            raise DiscotoolError(
                f"{path}: two documents are called “{name}”, so its rows could be about either."
            )
        sentences = list(map(by_word, document.sentences))
        tokens = [token for sentence in sentences for token in sentence.tokens]
        forms = [form for sentence in sentences for form in sentence.forms(document.text)]
        document_rows = rows.pop(name, [])
        by_sense = _is_by_sense(path, document)
        relations = []
        for row in document_rows:
            _check_text(row, forms, warnings)
            relations.append(_relation(row, tokens, dialect, scheme, warnings, by_sense=by_sense))
        if not document_rows:
            yield document
            continue
        stated = _stated(path, document, document_rows, tokens, ROW)
        guessed = _stated(path, document, document_rows, tokens, marks.GUESSED_ROW) or {}
        for index in guessed:
            relations[index] = replace(relations[index], guessed_arguments=True)
        relations = with_signals(
            relations, document.labels, (stated or {}) | guessed, is_all=stated is not None
        )
        done.add(document.name)
        yield _with_origins(replace(document, source=path.name), relations, document_rows)
    for name, left in rows.items():
        # A masked document has been reported as left out.
        if any(row.cells.get("unit1_txt", "?").strip("_ <*>") for row in left):
            raise DiscotoolError(f"{left[0].where}: the file of tokens beside it has no document “{name}”.")


def meaning(relation: Relation) -> tuple[str, ...]:
    """Returns what a row's labels stand for: the senses, or the type if that type has no senses."""
    return (relation.type,) if relation.type in SENSELESS and relation.type else relation.senses


def _with_origins(document: Document, relations: Sequence[Relation], rows: Sequence[_Row]) -> Document:
    """Returns the document with `relations`, each as a person's or a model's, as its tokens are marked."""
    if (reviews := document.reviews) is None:
        return replace(document, relations=list(relations))
    named = set(marks.named_rows(_lines(document), marks.PERSONS_ROW))
    persons_lines = {rows[index].number for name, index in _by_name(rows).items() if name in named}
    persons_tags = {tag.anchor[0] for tag in document.relations}

    def is_models(relation: Relation) -> bool:
        if relation.source_line in persons_lines or (relation.signal and relation.anchor[0] in persons_tags):
            return False
        if relation.type in SIGNALLED and not relation.signal:
            # Its connective was not found, but is part of Arg2.
            relation = replace(relation, signal=relation.arg2)
        return status_at(relation, reviews) == Status.UNSEEN

    return document.sorted_by(relations, is_models)


def _by_name(rows: Sequence[_Row]) -> dict[str, int]:
    """Returns each row's index by its name: its two units, and its position among those with these units."""
    alike, indices = Counter[str](), {}
    for index, row in enumerate(rows):
        alike[units := f"{row.cells['unit1_toks']}/{row.cells['unit2_toks']}"] += 1
        indices[f"{units}/{alike[units]}"] = index
    return indices


def _lines(document: Document) -> list[str]:
    return [line for sentence in document.sentences for line in sentence.lines]


def _spaced(name: str) -> str:
    return " ".join(name.split())


def _is_by_sense(path: Path, document: Document) -> bool:
    lines = _lines(document)
    if (stated := directions.is_stated_by_sense(lines)) is not None:
        return stated
    return directions.seems_by_sense(path.name, document.name, is_labelled=has_labels(lines))


def _dialect(rows: Sequence[_Row]) -> str:
    """Infers the dialect from the columns and labels. 2021 has the same labels as 2023, so it gives 2023."""
    if not rows or "rel_type" not in rows[0].cells:
        return "2023"
    labels = {*default_scheme().labels.values(), "attribution", "comment"}
    return "2025" if 2 * sum(row.cells.get("label") in labels for row in rows) > len(rows) else "2024"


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
            rows[composed(row.cells["doc"])].append(row)
    if not header:
        raise DiscotoolError(f"{path} has no header with the tab-separated columns {', '.join(_NEEDED)}.")
    return rows


def _check_text(row: _Row, forms: Sequence[str], warnings: list[str]) -> None:
    for unit in ("unit1", "unit2"):
        ranges = _ranges(row.cells[f"{unit}_toks"], len(forms), row.where)
        texts = (
            "".join(form for first, end in ranges for form in forms[first:end]),
            row.cells.get(f"{unit}_txt", ""),
        )
        found, given = ("".join(filter(str.isalnum, composed(text))).casefold() for text in texts)
        if not ranges or (given and found != given):
            about = f"{row.where}: the token numbers of {unit} do not match its text."
            warnings.append(Note(about, "misspelled unit", f"line {row.number}"))


def _relation(
    row: _Row, tokens: Sequence[Piece], dialect: str, scheme: Scheme, warnings: list[str], *, by_sense: bool
) -> Relation:
    units = [_span(row.cells[column], tokens, row.where) for column in ("unit1_toks", "unit2_toks")]
    kind = row.cells.get("rel_type", "_").lower()
    if kind not in (*_TYPES, *_NO_TYPE):
        raise DiscotoolError(f"{row.where}: “{kind}” is not one of {', '.join(_TYPES)}.")
    if row.cells["dir"] not in ("1<2", "1>2", "_"):
        raise DiscotoolError(f"{row.where}: the direction “{row.cells['dir']}” is neither 1<2 nor 1>2.")
    labels = () if _TYPES.get(kind) in SENSELESS else row.cells["orig_label"].strip("_").split(";")
    senses = tuple(filter(None, map(scheme.read, labels)))
    warnings += scheme.unknown(senses, row.where)
    arg2_is_first = row.cells["dir"] == "1>2"
    if by_sense and row.cells["dir"] != "_":
        arg2_is_first ^= directions.is_reversed(senses, row.cells.get("label", ""), dialect)
        dialect += directions.BY_SENSE
    arg1, arg2 = units[::-1] if arg2_is_first else units
    relation = Relation(_TYPES.get(kind), (), senses, arg1, arg2, source_line=row.number)
    given = (row.cells.get(column, "") for column in ("dir", "orig_label", "label"))
    return replace(relation, rels_row=(dialect, *given, *meaning(relation)))


def _stated(
    path: Path, document: Document, rows: Sequence[_Row], tokens: Sequence[Piece], key: str
) -> dict[int, Span] | None:
    """Returns the connectives that the tokens assign to rows under `key`, by row index.

    Only files that discotool wrote do this. For other files it returns None.
    """
    values = [value.partition("/") for value in marks.named_rows(_lines(document), key)]
    if not values:
        return None
    indices = _by_name(rows)
    where = f"{path.with_name(document.source)}, {key} in {document.name}"
    return {indices[row]: _span(signal, tokens, where) for signal, _, row in values if row in indices}


def _span(notation: str, tokens: Sequence[Piece], where: str) -> Span:
    return char_span(_ranges(notation, len(tokens), where), tokens)


def _ranges(notation: str, size: int, where: str) -> list[Piece]:
    ranges = []
    for part in filter(None, notation.strip("_").split(",")):
        found = _RANGE.fullmatch(part.strip())
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 0 < first <= last <= size:
            raise DiscotoolError(f"{where}: “{part}” is not a range within the document's {size:,} tokens.")
        ranges.append((first - 1, last))
    return ranges
