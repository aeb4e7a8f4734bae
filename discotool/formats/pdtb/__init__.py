"""Folders of PDTB Annotator files: `raw/` beside `ann/` or `gold/`, paired by file name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import javaproperties

from discotool.corpus.disk.paths import in_order
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.coverage import cut_as_reviewed
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.notes import Note
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.spans import token_indices
from discotool.formats import limits
from discotool.formats.files import decoding, is_system_file, loops, read_lines, read_text
from discotool.formats.pdtb import marks
from discotool.formats.pdtb import pdtb_records as records
from discotool.formats.pdtb.spellings import Spellings

ANNOTATION_FOLDERS = ("ann", "gold")
COMMENT_FOLDERS = ("comment", "comments")
# The Annotator's own side files, and what people keep beside a text.
_OTHER_SUFFIXES = (".xml", ".cfg", ".bak", ".doc", ".docx", ".pdf", ".xls", ".xlsx", ".zip")


@dataclass(frozen=True)
class Entry:
    """The files of one text."""

    root: Path
    raw: Path
    annotations: Path | None
    comments: Path | None
    statuses: Path | None = None

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.raw, self.annotations, self.comments, self.statuses) if path]


def find_roots(folder: Path) -> list[Path]:
    """Returns `folder` if it is a PDTB corpus, else the corpora below it, such as its train, dev and test."""
    if _child(folder, "raw") and _child(folder, *ANNOTATION_FOLDERS):
        return [folder]
    # A hidden folder may be an export that was cut off, and a link may lead in a circle.
    children = (
        p for p in in_order(folder.iterdir()) if p.is_dir() and not is_system_file(p.name) and not loops(p)
    )
    return [root for child in children for root in find_roots(child)]


def list_entries(root: Path) -> list[Entry]:
    raw = _files(_child(root, "raw"))
    annotations = _files(_child(root, *ANNOTATION_FOLDERS))
    # Comment folders do not always repeat the section's name.
    comments = {path.name: path for path in _files(_child(root, *COMMENT_FOLDERS)).values()}
    for key, path in annotations.items():
        if key not in raw:
            raise DiscotoolError(f"{path} has no text: there is no raw/{key} beside it.")
    statuses = {
        key: path for key, path in _files(_child(root, marks.FOLDER)).items() if marks.is_status_file(path)
    }
    return [
        Entry(root, path, annotations.get(key), comments.get(path.name), statuses.get(key))
        for key, path in raw.items()
    ]


def read(
    entry: Entry,
    language: str,
    scheme: Scheme,
    warnings: list[str],
    *,
    encoding: str = "utf-8",
    tokenized: bool = False,
) -> Document:
    # The Annotator counts a BOM as one character, and CRLF as one too.
    with decoding(entry.raw, encoding):
        limits.require_size(entry.raw, limits.ONE_TEXT)
        text = entry.raw.read_text(encoding=encoding)
    name = Path(entry.raw.name.strip()).stem
    document = Document(
        name, language, text, cut_text(text, language, tokenized=tokenized), encoding=encoding, origin="pdtb"
    )
    for path in entry.paths:
        with decoding(path):
            limits.require_size(path, limits.WHOLE)
            document.files[path.relative_to(entry.root).as_posix()] = path.read_bytes()
    statuses = marks.read(entry.statuses, text) if entry.statuses else marks.Statuses(reviews=None)
    in_bulk = []
    has_marks = entry.statuses is not None
    for relation, fields in _records(entry, document, scheme, warnings):
        has_marks |= marks.has_mark(fields)
        if marks.is_by_model(fields) or (
            statuses.suggestions and marks.checksum(fields) in statuses.suggestions
        ):
            document.suggestions.append(relation)
            continue
        if marks.has_guessed_arguments(fields):
            relation = replace(relation, guessed_arguments=True)
        document.relations.append(relation)
        if marks.is_bulk_accepted(fields):
            in_bulk.append(relation)
    if entry.annotations:
        document.source = entry.annotations.relative_to(entry.root).as_posix()
        # The Annotator leaves an empty file for a text that was only opened.
        document.covers = Covers.ALL if document.relations else None
    if statuses.reviews is not None:
        document.reviews = sorted(statuses.reviews, key=lambda review: review.start)
        document.left_out = statuses.left_out
        document.sentences = cut_as_reviewed(document.sentences, document.reviews)
    elif has_marks:
        document.reviews = _unreviewed(document, in_bulk)
        about = (
            f"{entry.raw} was exported before it was wholly reviewed, and no file in {marks.FOLDER}/ says "
            "which sentences of this text were. None counts as reviewed."
        )
        warnings.append(Note(about, "no statuses", name))
    return document


def _unreviewed(document: Document, in_bulk: Sequence[Relation]) -> list[Review]:
    """Returns the statuses that the records alone vouch for."""
    extents = [sentence.extent for sentence in document.sentences]
    accepted = set(token_indices(tuple(relation.anchor for relation in in_bulk), extents))
    return [
        Review(*extent, Status.BULK_ACCEPTED if index in accepted else Status.UNSEEN, Covers.ALTLEX)
        for index, extent in enumerate(extents)
    ]


def _records(
    entry: Entry, document: Document, scheme: Scheme, warnings: list[str]
) -> Iterator[tuple[Relation, list[str]]]:
    """Yields each relation with the fields of its record."""
    offsets = records.Offsets(document.text)
    spellings = Spellings(scheme)
    notes = _notes(entry.comments, document.encoding)
    lines = read_lines(entry.annotations, document.encoding) if entry.annotations else []
    for number, line in enumerate(lines, start=1):
        where, fields = f"{entry.annotations}, line {number}", line.split("|")
        if line.strip() and not records.is_record(line):
            raise DiscotoolError(
                f"{where}: {len(fields)} fields where a PDTB Annotator record has {records.FIELDS}, "
                "joined by “|”."
            )
        if line.replace("|", "").strip() and not records.is_rejected(fields):
            relation = records.read_record(fields, offsets, spellings, where)
            _check_offsets(relation, len(document.text), where, warnings)
            warnings += scheme.unknown(relation.senses, where)
            note = notes.get(records.comment_key(fields), "")
            yield replace(relation, source_line=number, note=note), fields


def _notes(path: Path | None, encoding: str) -> dict[str, str]:
    try:
        return javaproperties.loads(read_text(path, encoding)) if path else {}
    except javaproperties.InvalidUEscapeError as error:
        raise DiscotoolError(f"{path} is not a comment file of the PDTB Annotator: {error}.") from error


def _check_offsets(relation: Relation, length: int, where: str, warnings: list[str]) -> None:
    for start, end in (piece for span in relation.spans.values() for piece in span):
        problem = f"{where}: a span ends at {end} but the text has {length} characters."
        if start > length or end > limits.ONE_TEXT:
            raise DiscotoolError(f"{problem} Check that the annotations belong to this text.")
        if end > length:
            warnings.append(Note(problem, "overlong span", where))


def _child(folder: Path, *names: str) -> Path | None:
    return next((p for p in in_order(folder.iterdir()) if p.is_dir() and p.name.lower() in names), None)


def _files(folder: Path | None) -> dict[str, Path]:
    if folder is None:
        return {}
    return {
        path.relative_to(folder).as_posix(): path
        for path in in_order(folder.rglob("*"))
        if path.is_file()
        and not any(map(is_system_file, path.relative_to(folder).parts))
        and path.suffix.lower() not in _OTHER_SUFFIXES
    }
