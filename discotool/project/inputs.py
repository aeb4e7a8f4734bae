"""Works out what the paths given to an import are, and reads them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from discotool.corpus.documents import Document
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.languages import language_tag
from discotool.corpus.senses import default_scheme
from discotool.formats import disrpt, pdtb, text

FORMATS = ("text", "disrpt", "pdtb", "parallel")

_IN_FILE_NAME = re.compile(r"(?<![a-z])(train|dev|test)(?![a-z])")
_IN_FOLDER_NAME = re.compile(r"(?<![a-z])(train|dev|test)(?:[ _-]?(?:set|data|split))?$")
_UNREAD = (".srt", ".vtt", ".tmx", ".tsv", ".csv", ".xlsx", ".rels", ".gz", ".zip", ".pdf", ".docx")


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

    @property
    def tags(self) -> list[str]:
        return [language_tag(code) for code in self.languages]

    @property
    def is_parallel(self) -> bool:
        return len(self.languages) > 1 or self.format == "parallel"


@dataclass(frozen=True)
class Input:
    """A file, or a PDTB text with its annotations."""

    path: Path
    format: str
    split: str
    read: Callable[[], Iterable[Document]]


def split_of(request: ImportRequest, files: Sequence[Path], folder: Path | None = None) -> str:
    named = [_IN_FILE_NAME.findall(path.name.lower())[-1:] for path in files]
    named += [_IN_FOLDER_NAME.findall((folder or path.parent).resolve().name.lower()) for path in files]
    return request.split or next((found[0] for found in named if found), "train")


def parallel_paths(request: ImportRequest) -> tuple[Path, Path]:
    if len(request.languages) != 2 or len(request.paths) != 2:
        raise DiscotoolError(
            "Parallel text takes two files, each with one sentence per line, and their two languages, "
            "such as --lang en,tr."
        )
    if len(set(request.tags)) == 1:
        raise DiscotoolError("The two sides of parallel text need different languages.")
    for path in request.paths:
        if not request.format and (path.suffix.lower() in (*_UNREAD, ".conllu") or path.is_dir()):
            raise DiscotoolError(f"{path} is not a text file with one sentence per line.")
    return request.paths[0], request.paths[1]


def find_inputs(request: ImportRequest, warnings: list[str]) -> list[Input]:
    inputs: list[Input] = []
    files: list[Path] = []
    for path in request.paths:
        if not path.exists():
            raise DiscotoolError(f"{path} does not exist.")
        if not path.is_dir():
            files.append(path)
        elif request.format in (None, "pdtb") and (roots := pdtb.find_roots(path)):
            inputs += [
                _pdtb_input(request, entry, warnings) for root in roots for entry in pdtb.list_entries(root)
            ]
        else:
            files += _files_in(path, request.format)
    # A .conllu holds what its .tok holds, and the sentence breaks too.
    parsed = {path.with_suffix("") for path in files if path.suffix.lower() == ".conllu"}
    kept = [path for path in files if path.suffix.lower() != ".tok" or path.with_suffix("") not in parsed]
    inputs += [_file_input(request, path, warnings) for path in kept]
    if not inputs:
        raise DiscotoolError("There is nothing to import: no file was given, or raw/ is empty.")
    return inputs


def _files_in(folder: Path, format: str | None) -> list[Path]:
    files = [path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith(".")]
    for kind, suffixes in (("disrpt", disrpt.SUFFIXES), ("text", (".txt",))):
        if format in (None, kind) and (found := [path for path in files if path.suffix.lower() in suffixes]):
            return found
    raise DiscotoolError(
        f"{folder} holds nothing to import. A folder needs .conllu, .tok or .txt files, "
        "or a PDTB corpus: raw/ beside ann/ or gold/."
    )


def _pdtb_input(request: ImportRequest, entry: pdtb.Entry, warnings: list[str]) -> Input:
    def read() -> list[Document]:
        language, scheme = request.tags[0], default_scheme()
        return [
            pdtb.read(
                entry, language, scheme, warnings, encoding=request.encoding, tokenized=request.tokenized
            )
        ]

    return Input(entry.raw, "pdtb", split_of(request, [entry.raw], entry.root), read)


def _file_input(request: ImportRequest, path: Path, warnings: list[str]) -> Input:
    language, split = request.tags[0], split_of(request, [path])
    if file_format(path, request.format) == "disrpt":
        return Input(
            path, "disrpt", split, partial(disrpt.read, path, language, warnings, encoding=request.encoding)
        )

    def read() -> list[Document]:
        document = text.read(path, language, encoding=request.encoding, tokenized=request.tokenized)
        if not request.format and pdtb.is_record(document.text.lstrip().partition("\n")[0]):
            raise _needs_folder(path)
        return [document]

    return Input(path, "text", split, read)


def file_format(path: Path, named: str | None = None) -> str:
    """Either "disrpt" or "text"."""
    if named == "pdtb":
        raise _needs_folder(path)
    if not named and path.suffix.lower() in _UNREAD:
        raise DiscotoolError(
            f"{path}: discotool does not read {path.suffix} files. It reads plain text, two line-parallel "
            "files, DISRPT .tok and .conllu files, and PDTB folders."
        )
    return named or ("disrpt" if path.suffix.lower() in disrpt.SUFFIXES else "text")


def _needs_folder(path: Path) -> DiscotoolError:
    return DiscotoolError(
        f"{path}: PDTB annotations need their texts. Import the folder that holds raw/ beside ann/ or gold/."
    )
