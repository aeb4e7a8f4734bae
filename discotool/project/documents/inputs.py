"""Works out what the paths given to an import are, and reads them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.documents import SPLITS, Document
from discotool.corpus.text.languages import language_tag
from discotool.formats import disrpt, pdtb, subtitles, text
from discotool.formats.disrpt import rels
from discotool.formats.files import bare_name
from discotool.formats.pdtb import pdtb_records
from discotool.formats.registry import IMPORTS, by_suffix

__all__ = ["IMPORTS"]


_IN_FILE_NAME = re.compile(r"(?<![a-z])(train|dev|test)(?![a-z])")
_IN_FOLDER_NAME = re.compile(r"(?<![a-z])(train|dev|test)(?:[ _-]?(?:set|data|split))?$")
_UNREAD = (".zip", ".pdf", ".docx", ".xls", ".ods")


@dataclass(frozen=True)
class ImportRequest:
    paths: Sequence[Path]
    # Two for parallel text.
    languages: Sequence[str]
    format: str | None = None
    split: str | None = None
    annotator: str | None = None
    encoding: str = "utf-8"
    tokenized: bool = False
    as_suggestions: bool = False
    align_sentences: bool = False
    # These go with parallel text.
    links: Path | None = None
    links_base: int | None = None
    documents: Path | None = None
    columns: Sequence[int] = ()
    # Even if the text seems to be in another language, or its lines seem to be paragraphs.
    force: bool = False

    @property
    def tags(self) -> list[str]:
        return [language_tag(code) for code in self.languages]

    @property
    def is_parallel(self) -> bool:
        return len(self.languages) > 1 or any(
            (self.format == "parallel", self.align_sentences, self.links, self.documents)
        )


@dataclass(frozen=True)
class Input:
    """A file, or a PDTB text with its annotations."""

    format: str
    split: str
    read: Callable[[], Iterable[Document]]


def split_of(request: ImportRequest, files: Sequence[Path], folder: Path | None = None) -> str:
    named = [_IN_FILE_NAME.findall(path.name.lower())[-1:] for path in files]
    named += [_IN_FOLDER_NAME.findall((folder or path.parent).resolve().name.lower()) for path in files]
    return request.split or next((found[0] for found in named if found), "train")


def read_running_text(request: ImportRequest, path: Path, language: str, warnings: list[str]) -> Document:
    if file_format(path, request.format) == "subtitles":
        return subtitles.read(path, language, warnings, encoding=request.encoding)
    document = text.read(path, language, encoding=request.encoding, tokenized=request.tokenized)
    if not request.format and pdtb_records.is_record(document.text.lstrip().partition("\n")[0]):
        raise _needs_folder(path)
    return document


def find_inputs(request: ImportRequest, scheme: Scheme, warnings: list[str]) -> list[Input]:
    inputs: list[Input] = []
    files: list[Path] = []
    for path in request.paths:
        if not path.exists():
            raise DiscotoolError(f"{path} does not exist.")
        if not path.is_dir():
            files.append(path)
        elif request.format in (None, "pdtb") and (roots := pdtb.find_roots(path)):
            inputs += [
                _pdtb_input(request, entry, scheme, warnings)
                for root in roots
                for entry in pdtb.list_entries(root)
            ]
        else:
            files += _files_in(path, request.format)
    tables = {path.with_suffix(""): path for path in files if path.suffix.lower() == rels.SUFFIX}
    files = [path for path in files if path not in tables.values()]
    stems = {path.with_suffix("") for path in files}
    files += [_tokens_beside(table) for stem, table in tables.items() if stem not in stems]
    # A .conllu holds what its .tok holds, and the sentence breaks too.
    parsed = {path.with_suffix("") for path in files if path.suffix.lower() == ".conllu"}
    kept = [path for path in files if path.suffix.lower() != ".tok" or path.with_suffix("") not in parsed]
    inputs += [
        _file_input(request, path, tables.get(path.with_suffix("")), scheme, warnings) for path in kept
    ]
    if not inputs:
        raise DiscotoolError("There is nothing to import: no file was given, or raw/ is empty.")
    return inputs


def _tokens_beside(table: Path) -> Path:
    for suffix in reversed(disrpt.SUFFIXES):
        for path in table.parent.iterdir():
            if (path.stem, path.suffix.lower()) == (table.stem, suffix):
                return path
    raise DiscotoolError(
        f"{table} counts the tokens of {table.stem}.conllu or .tok, and neither is beside it."
    )


def _files_in(folder: Path, format: str | None) -> list[Path]:
    files = [path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith(".")]
    for kind in ("disrpt", "subtitles", "text"):
        found = [path for path in files if path.suffix.lower() in IMPORTS[kind].suffixes]
        if format in (None, kind) and found:
            return found
    raise DiscotoolError(
        f"{folder} holds nothing to import. A folder needs DISRPT, subtitle or .txt files, "
        "or a PDTB corpus: raw/ beside ann/ or gold/."
    )


def _pdtb_input(request: ImportRequest, entry: pdtb.Entry, scheme: Scheme, warnings: list[str]) -> Input:
    def read() -> list[Document]:
        language, encoding = request.tags[0], request.encoding
        return [pdtb.read(entry, language, scheme, warnings, encoding=encoding, tokenized=request.tokenized)]

    section = entry.raw.parent
    return Input(
        "pdtb", split_of(request, [entry.raw], section if section.name in SPLITS else entry.root), read
    )


def _file_input(
    request: ImportRequest, path: Path, table: Path | None, scheme: Scheme, warnings: list[str]
) -> Input:
    """`table` is the .rels file that goes with it."""
    language, kind, encoding = request.tags[0], file_format(path, request.format), request.encoding

    if IMPORTS[kind].has_two_languages:
        raise DiscotoolError(f"{path} holds parallel text, so name its two languages, such as --lang en,tr.")

    def read() -> Iterable[Document]:
        if kind != "disrpt":
            return [read_running_text(request, path, language, warnings)]
        documents = disrpt.read(path, language, scheme, warnings, encoding=encoding)
        return (
            rels.add_relations(table, documents, scheme, warnings, encoding=encoding) if table else documents
        )

    return Input(kind, split_of(request, [path]), read)


def file_format(path: Path, named: str | None = None) -> str:
    """One of IMPORTS, by the suffix unless it is `named`."""
    if named == "pdtb":
        raise _needs_folder(path)
    suffix = bare_name(path).suffix.lower()
    if not named and suffix in _UNREAD:
        raise DiscotoolError(
            f"{path}: discotool does not read {path.suffix} files. It reads plain text, TMX, TSV, CSV, xlsx, "
            "SRT and WebVTT subtitles, DISRPT files and PDTB folders."
        )
    return named or by_suffix(suffix).id


def _needs_folder(path: Path) -> DiscotoolError:
    return DiscotoolError(
        f"{path}: PDTB annotations need their texts. Import the folder that holds raw/ beside ann/ or gold/."
    )
