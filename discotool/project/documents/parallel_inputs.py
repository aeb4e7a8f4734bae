"""Works out which kind of parallel text an import was given, and reads it."""

from dataclasses import replace
from itertools import chain, islice

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.documents import Document
from discotool.formats import limits
from discotool.formats.files import bare_name
from discotool.formats.parallel import Bitext, line_files, parallel_table, tmx
from discotool.project.documents.inputs import ImportRequest, file_format, read_running_text, split_of
from discotool.project.documents.plausibility import require_language, require_sentences

_SAMPLE = 50


def read_bitext(request: ImportRequest, warnings: list[str]) -> Bitext:
    _check(request, files=(1, 2))
    path, languages, encoding = request.paths[0], request.tags, request.encoding
    if len(request.paths) == 2:
        bitext = line_files.read_both(path, request.paths[1], encoding)
    elif (request.format or bare_name(path).suffix.lower()[1:]) == "tmx":
        bitext = tmx.read(path, languages)
    else:
        bitext = parallel_table.read(path, languages, request.columns, warnings, encoding=encoding)
    bitext = _checked(bitext, request)
    if request.documents:
        bitext = line_files.with_documents(bitext, request.documents, encoding)
    return (
        line_files.with_links(bitext, request.links, request.links_base, encoding)
        if request.links
        else bitext
    )


def read_both_running(request: ImportRequest, warnings: list[str]) -> list[Document]:
    _check(request, files=(2,))
    if request.links or request.documents:
        raise DiscotoolError("Links and document ids go line for line, so they do not fit --align-sentences.")
    both = [
        read_running_text(request, *side, warnings) for side in zip(request.paths, request.tags, strict=True)
    ]
    for document in both:
        document.split = split_of(request, request.paths)
        if not request.force:
            require_language(document.name, document.text, document.language)
    return both


def _check(request: ImportRequest, files: tuple[int, ...]) -> None:
    if len(request.languages) != 2 or len(request.paths) not in files:
        table = ", or one TMX file or table," * (1 in files)
        raise DiscotoolError(f"Parallel text takes two files{table} and two languages, such as --lang en,tr.")
    if len(set(request.tags)) == 1:
        raise DiscotoolError("The two sides of parallel text need different languages.")
    if request.columns and (len(set(request.columns)) != 2 or min(request.columns) < 1):
        raise DiscotoolError("Give two different columns, counted from 1, such as --columns 2,3.")
    for path in request.paths:
        kind = "pdtb" if path.is_dir() else file_format(path, request.format)
        if kind == "subtitles" and not request.align_sentences:
            raise DiscotoolError(f"{path} holds subtitles. Give two such files, with --align-sentences.")
        if kind == "pdtb" or (kind == "disrpt" and path.suffix.lower() != ".tok"):
            raise DiscotoolError(f"{path} is not a plain text. Import each side alone, and then pair them.")
        if kind in ("table", "tmx") and len(request.paths) > 1:
            raise DiscotoolError(f"{path} holds both languages. Import one such file at a time.")


def _checked(bitext: Bitext, request: ImportRequest) -> Bitext:
    lines, two_files = iter(bitext.lines), len(request.paths) == 2
    sample = list(islice(lines, _SAMPLE))
    sides = [[line.texts[side][: limits.PAIRED_SENTENCE] for line in sample] for side in (0, 1)]
    if two_files and parallel_table.is_reversed(sides, request.tags):
        source, target = request.tags
        raise DiscotoolError(
            f"{bitext.names[0]} reads as {target} and {bitext.names[1]} as {source}. "
            "Give the files, or the languages, in the other order."
        )
    if not request.force:
        for name, own, language in zip(bitext.names, sides, request.tags, strict=True):
            require_language(name, "\n".join(own), language)
        if two_files and not (request.format or request.links or request.documents):
            require_sentences(bitext.names, sides, request.tags)
    return replace(bitext, lines=chain(sample, lines))
