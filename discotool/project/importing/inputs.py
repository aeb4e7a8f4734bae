"""Works out what the paths given to an import are, and reads them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.disk.paths import children
from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.spelling import composed
from discotool.corpus.text.splits import SPLITS
from discotool.formats import conll16, disrpt, markup, pcc, pdtb, subtitles, text, word
from discotool.formats.conll16 import folders as conll16_folders
from discotool.formats.disrpt import rels
from discotool.formats.files import bare_name, read_text
from discotool.formats.parallel import iwslt
from discotool.formats.registry import IMPORTS, by_suffix
from discotool.formats.release.restoring import Releases
from discotool.project.file.opening import SUFFIX
from discotool.project.importing import folders
from discotool.project.importing.encodings import require_not_utf8
from discotool.project.importing.request import ImportRequest

__all__ = ["IMPORTS", "ImportRequest"]

_UNREAD = (
    ".doc .epub .htm .html .jsonl .md .ods .odt .pages .pdf .ppt .pptx .rar .rtf .tex .xls .zip .7z "
    ".gif .jpeg .jpg .m4a .mov .mp3 .mp4 .png .wav"
)
_READ = (
    "plain text, Word (.docx), subtitles, TMX, TSV, CSV, xlsx, DISRPT and PCC files, and PDTB and CoNLL 2016 "
    "folders"
)


@dataclass(frozen=True)
class Input:
    """A file, or a text of a PDTB or CoNLL 2016 folder with its annotations."""

    path: Path
    format: str
    split: str
    read: Callable[[], Iterable[Document]]


def read_running_text(request: ImportRequest, path: Path, language: str, warnings: list[str]) -> Document:
    kind, name = file_format(path, request.format), composed(bare_name(path).stem)
    if kind == "word":
        content = word.read_text(path, warnings)
    else:
        require_not_utf8(request, path)
        content = read_text(path, request.encoding_of(path))
    if kind != "subtitles" and not request.format:
        markup.require_prose_or_subtitles(path, content)
    if kind == "subtitles" or (not request.format and subtitles.kind_of(content)):
        return subtitles.read(name, content, language, str(path), warnings)
    document = text.from_string(name, content, language, warnings, tokenized=request.tokenized)
    if not document.sentences:
        raise DiscotoolError(f"{path} holds no text.")
    return document


def find_inputs(request: ImportRequest, scheme: Scheme, warnings: list[str]) -> list[Input]:
    inputs: list[Input] = []
    files: list[Path] = []
    task_folders: list[conll16_folders.Folder] = []
    releases = Releases(warnings)
    for path in request.paths:
        if not path.exists():
            raise DiscotoolError(f"{path} does not exist.")
        if path.is_dir():
            found = folders.contents(path, request.format, warnings)
            inputs += [_pdtb_input(request, entry, scheme, releases, warnings) for entry in found.pdtb_texts]
            task_folders += found.conll16_folders
            files += found.files
        elif file_format(path, request.format) != "conll16":
            files.append(path)
        elif (around := conll16_folders.around(path)) not in task_folders:
            task_folders.append(around)
    for folder in task_folders:
        entries = conll16.list_entries(folder, request.tags[0], scheme, warnings)
        inputs += [_conll16_input(request, entry, folder.root, warnings) for entry in entries]
    tables = {_stem(path): path for path in files if _suffix(path) == rels.SUFFIX}
    files = [path for path in files if _suffix(path) != rels.SUFFIX]
    stems = {_stem(path) for path in files if _suffix(path) in disrpt.SUFFIXES or request.format}
    files += [_tokens_beside(table) for stem, table in tables.items() if stem not in stems]
    # A .conllu holds what its .tok holds, and the sentence breaks too.
    parsed = {_stem(path) for path in files if _suffix(path) == ".conllu"}
    kept = [path for path in files if _suffix(path) != ".tok" or _stem(path) not in parsed]
    inputs += [
        _file_input(request, path, tables.get(_stem(path)), scheme, releases, warnings) for path in kept
    ]
    if not inputs:
        raise DiscotoolError("There is nothing to import: no file was given.")
    return inputs


def _suffix(path: Path) -> str:
    return bare_name(path).suffix.lower()


def _stem(path: Path) -> Path:
    return bare_name(path).with_suffix("")


def _tokens_beside(table: Path) -> Path:
    for suffix in reversed(disrpt.SUFFIXES):
        for path in children(table.parent):
            if (_stem(path), _suffix(path)) == (_stem(table), suffix):
                return path
    raise DiscotoolError(
        f"{table} refers to the tokens in {table.stem}.conllu or .tok, and neither is beside it. Put one of "
        "those files in the same folder."
    )


def _pdtb_input(
    request: ImportRequest, entry: pdtb.Entry, scheme: Scheme, releases: Releases, warnings: list[str]
) -> Input:
    def read() -> list[Document]:
        require_not_utf8(request, entry.raw)
        language, encoding = request.tags[0], request.encoding_of(entry.raw)
        document = pdtb.read(
            entry, language, scheme, warnings, encoding=encoding, tokenized=request.tokenized
        )
        return [releases.restored(document, entry.raw)]

    section = entry.raw.parent
    split = request.split_of([entry.raw], section if section.name in SPLITS else entry.root)
    return Input(entry.raw, "pdtb", split, read)


def _conll16_input(request: ImportRequest, entry: conll16.Entry, root: Path, warnings: list[str]) -> Input:
    def read() -> list[Document]:
        require_not_utf8(request, entry.raw)
        document = conll16.read(
            entry,
            request.tags[0],
            warnings,
            encoding=request.encoding_of(entry.raw),
            tokenized=request.tokenized,
            force=request.force,
        )
        return [document]

    split = request.split or entry.split or request.split_of([root], root)
    return Input(entry.raw, "conll16", split, read)


def _file_input(
    request: ImportRequest,
    path: Path,
    table: Path | None,
    scheme: Scheme,
    releases: Releases,
    warnings: list[str],
) -> Input:
    """`table` is the .rels file that belongs to `path`, if there is one."""
    language, kind = request.tags[0], file_format(path, request.format)

    if IMPORTS[kind].has_two_languages:
        raise DiscotoolError(f"{path} holds parallel text.", Remedy.TWO_LANGUAGES)

    def read() -> Iterable[Document]:
        if kind == "iwslt":
            require_not_utf8(request, path)
            talks = iwslt.read_talks(path, request.encoding_of(path), warnings)
            return (talk.document(language, tokenized=request.tokenized) for talk in talks)
        if not IMPORTS[kind].has_annotations:
            return [read_running_text(request, path, language, warnings)]
        require_not_utf8(request, path)
        if kind == "pcc":
            return [pcc.read(path, language, scheme, warnings, encoding=request.encoding_of(path))]
        documents = disrpt.read(path, language, scheme, warnings, encoding=request.encoding_of(path))
        if table:
            documents = rels.add_relations(
                table, documents, scheme, warnings, encoding=request.encoding_of(table)
            )
        return (releases.restored(document, path) for document in documents)

    return Input(path, kind, request.split_of([path]), read)


def file_format(path: Path, named: str | None = None) -> str:
    """Returns the key in IMPORTS for `path`: `named` if that is given, else the one for its suffix."""
    if named == "pdtb":
        raise DiscotoolError(
            f"{path}: PDTB annotations need their texts. Import the folder that holds raw/ beside ann/ or "
            "gold/."
        )
    if not named and _suffix(path) == SUFFIX:
        raise DiscotoolError(f"{path} is a project. Open it, or merge it into another project.")
    if not named and iwslt.is_iwslt(path):
        return "iwslt"
    if not named and (found := markup.unreadable_in(path)):
        raise found.refusal(path)
    if not named and _suffix(path) in _UNREAD.split():
        raise DiscotoolError(f"{path}: discotool does not read {_suffix(path)} files. It reads {_READ}.")
    if not named and pcc.is_pcc(path):
        return "pcc"
    if not named and conll16_folders.is_conll16(path):
        return "conll16"
    return named or by_suffix(_suffix(path)).id
