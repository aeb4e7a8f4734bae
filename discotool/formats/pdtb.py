"""Folders of PDTB Annotator files: `raw/` beside `ann/` or `gold/`, paired by file name."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.documents import RELATION_TYPES, Covers, Document, Relation
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.segmentation import cut_text
from discotool.corpus.senses import Scheme
from discotool.corpus.spans import Span, parse_span
from discotool.formats.files import decoding, read_lines

_FIELDS = 34
_SIGNAL, _ARG1, _ARG2, _ADJUDICATION = 1, 14, 20, 27
_SENSES = (8, 9, 11, 12)
_TYPES = {name.lower(): name for name in RELATION_TYPES}


@dataclass(frozen=True)
class Entry:
    """The files of one text."""

    root: Path
    raw: Path
    annotations: Path | None
    comments: Path | None


def find_roots(folder: Path) -> list[Path]:
    """`folder` if it is a corpus, else the corpora below it, such as its train, dev and test."""
    if _child(folder, "raw") and _child(folder, "ann", "gold"):
        return [folder]
    return [root for child in sorted(folder.iterdir()) if child.is_dir() for root in find_roots(child)]


def is_record(line: str) -> bool:
    return line.count("|") >= _FIELDS - 1


def list_entries(root: Path) -> list[Entry]:
    raw = _files(_child(root, "raw"))
    annotations = _files(_child(root, "ann", "gold"))
    # Comment folders do not always repeat the section's name.
    comments = {path.name: path for path in _files(_child(root, "comment", "comments")).values()}
    for key, path in annotations.items():
        if key not in raw:
            raise DiscotoolError(f"{path} has no text: there is no raw/{key} beside it.")
    return [Entry(root, path, annotations.get(key), comments.get(path.name)) for key, path in raw.items()]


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
    with decoding(entry.raw):
        text = entry.raw.read_text(encoding=encoding)
    name = Path(entry.raw.name.strip()).stem
    document = Document(name, language, text, cut_text(text, language, tokenized=tokenized))
    for path in filter(None, (entry.raw, entry.annotations, entry.comments)):
        with decoding(path):
            document.files[path.relative_to(entry.root).as_posix()] = path.read_bytes()
    if entry.annotations:
        document.relations = list(_relations(entry.annotations, len(text), scheme, warnings, encoding))
        document.source = entry.annotations.relative_to(entry.root).as_posix()
        # The Annotator leaves an empty file for a text that was only opened.
        document.covers = Covers.ALL if document.relations else None
    return document


def _relations(
    path: Path, length: int, scheme: Scheme, warnings: list[str], encoding: str
) -> Iterator[Relation]:
    for number, line in enumerate(read_lines(path, encoding), start=1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        fields = [field.strip() for field in line.split("|")]
        if not is_record(line):
            raise DiscotoolError(
                f"{where}: {len(fields)} fields where a PDTB Annotator record has {_FIELDS}, joined by “|”."
            )
        if fields[_ADJUDICATION].lower() == "rejected":
            continue
        if fields[0].lower() not in _TYPES:
            raise DiscotoolError(f"{where}: “{fields[0]}” is not one of {', '.join(RELATION_TYPES)}.")
        signal, arg1, arg2 = (_span(fields[i], length, where, warnings) for i in (_SIGNAL, _ARG1, _ARG2))
        senses = tuple(filter(None, (scheme.read(fields[i]) for i in _SENSES)))
        for sense in senses:
            if sense not in scheme.definitions:
                warnings.append(f"{where}: the sense “{sense}” is not in the scheme; it is kept as written.")
        yield Relation(_TYPES[fields[0].lower()], signal, senses, arg1, arg2, source_line=number)


def _span(notation: str, length: int, where: str, warnings: list[str]) -> Span:
    try:
        span = parse_span(notation)
    except ValueError:
        raise DiscotoolError(f"{where}: “{notation}” is not a span such as 12..15;20..24.") from None
    for start, end in span:
        problem = f"{where}: a span ends at {end} but the text has {length} characters."
        if start > length:
            raise DiscotoolError(f"{problem} Check that the annotations belong to this text.")
        if end > length:
            warnings.append(problem)
    return span


def _child(folder: Path, *names: str) -> Path | None:
    return next((p for p in sorted(folder.iterdir()) if p.is_dir() and p.name.lower() in names), None)


def _files(folder: Path | None) -> dict[str, Path]:
    if folder is None:
        return {}
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.name.startswith(".") and path.suffix.lower() not in (".xml", ".cfg")
    }
