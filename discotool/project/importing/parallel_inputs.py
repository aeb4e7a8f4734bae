"""Works out which kind of parallel text an import was given, and reads it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice

from discotool.corpus.errors import DiscotoolError, Doubtful, Remedy
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.segmentation import looks_tokenized
from discotool.formats import limits, markup, subtitles
from discotool.formats.files import bare_name, iter_lines
from discotool.formats.parallel import Bitext, ParallelLine, hunalign, iwslt, line_files, parallel_table, tmx
from discotool.formats.parallel.stretches import in_stretches
from discotool.project.importing.encodings import require_not_utf8
from discotool.project.importing.inputs import ImportRequest, file_format, read_running_text
from discotool.project.importing.plausibility import is_reversed, require_language, require_sentences

_SAMPLE = 50


def read_bitext(request: ImportRequest, warnings: list[str]) -> Bitext:
    _check(request, files=(1, 2))
    path, languages, encoding = request.paths[0], request.tags, request.encodings[0]
    kind = request.format or bare_name(path).suffix.lower()[1:]
    is_tmx = len(request.paths) == 1 and kind == "tmx"
    is_iwslt = _is_iwslt(request)
    if is_tmx:
        bitext = tmx.read(path, languages, warnings, encoding)
    elif is_iwslt:
        bitext = iwslt.read_both(request.paths, request.encodings, warnings)
    else:
        if path.suffix.lower() != ".xlsx":
            _require_plain_lines(request)
        if len(request.paths) == 2:
            bitext = line_files.read_both(path, request.paths[1], request.encodings)
        else:
            bitext = parallel_table.read(
                path, languages, request.columns, warnings, encoding=encoding, force=request.force
            )
    bitext = _with_spacing(replace(bitext, lines=_checked(bitext, request)), request)
    if request.documents:
        bitext = line_files.with_documents(bitext, request.documents, encoding)
    if request.links:
        bitext = line_files.with_links(bitext, request.links, request.links_base, encoding)
    if not (is_tmx or is_iwslt):
        bitext = hunalign.without_marks(bitext, warnings)
    return in_stretches(bitext, warnings)


def read_translations(request: ImportRequest, warnings: list[str]) -> list[tuple[Document, Document]]:
    """Returns each text with its translation, for their sentences to be aligned."""
    _check(request, files=(2,))
    if request.links or request.documents:
        raise DiscotoolError(
            "A file of word links or of document ids needs texts that match line for line, so it cannot be "
            "used while sentences are aligned."
        )
    source_language, target_language = request.tags
    if _is_iwslt(request):
        translations = [
            (
                source.document(source_language, tokenized=request.tokenized),
                target.document(target_language, tokenized=request.tokenized),
            )
            for source, target in iwslt.matching_talks(request.paths, request.encodings, warnings)
        ]
    else:
        source_text = read_running_text(request, request.paths[0], source_language, warnings)
        target_text = read_running_text(request, request.paths[1], target_language, warnings)
        translations = [(source_text, target_text)]
    for document in chain.from_iterable(translations):
        document.split = request.split_of(request.paths)
    if not request.force:
        for document in translations[0]:
            require_language(document.name, document.text, document.language)
    return translations


def _is_iwslt(request: ImportRequest) -> bool:
    """Whether the files are the two languages of an IWSLT set. One such file without the other is refused."""
    tagged = [path for path in request.paths if file_format(path, request.format) == "iwslt"]
    if not tagged:
        return False
    if len(request.paths) == 1:
        raise DiscotoolError(
            f"{tagged[0]} holds IWSLT talks in one language. Give the file of the other language too, or "
            "only one language."
        )
    for path in request.paths:
        if path not in tagged:
            raise DiscotoolError(
                f"{tagged[0]} is an IWSLT file of talks, but {path} is not. Choose the two languages of "
                "one set."
            )
        require_not_utf8(request, path)
    return True


def _check(request: ImportRequest, files: tuple[int, ...]) -> None:
    if len(request.languages) != 2 or len(request.paths) not in files:
        table = ", or one TMX file or table," if 1 in files else ""
        raise DiscotoolError(f"Parallel text takes two files{table} and two languages.", Remedy.TWO_LANGUAGES)
    if len(request.paths) == 2 and not request.force and len({path.resolve() for path in request.paths}) == 1:
        raise Doubtful(
            f"{request.paths[0]} is given for both sides. Choose its translation as the second file."
        )
    if len(set(request.tags)) == 1:
        raise DiscotoolError("The two sides of parallel text need different languages.")
    if request.columns and (len(set(request.columns)) != 2 or min(request.columns) < 1):
        raise DiscotoolError("The text needs two different columns, counted from 1.", Remedy.COLUMNS)
    for path in request.paths:
        kind = "pdtb" if path.is_dir() else file_format(path, request.format)
        if kind in ("subtitles", "word") and not request.align_sentences:
            held = "subtitles" if kind == "subtitles" else "running text"
            raise DiscotoolError(f"{path} holds {held}.", Remedy.ALIGN)
        # A .tok may also be tokenized text.
        is_disrpt = kind == "disrpt" and (path.suffix.lower() != ".tok" or markup.is_conllu(path))
        if kind in ("pdtb", "conll16", "pcc") or is_disrpt:
            what = "a DISRPT file, and not" if is_disrpt else "not"
            raise DiscotoolError(
                f"{path} is {what} a plain text file. Import each language separately, and then pair the "
                "documents."
            )
        if kind in ("table", "tmx") and len(request.paths) > 1:
            raise DiscotoolError(f"{path} holds both languages. Import one such file at a time.")


def _require_plain_lines(request: ImportRequest) -> None:
    for path, encoding in zip(request.paths, request.encodings, strict=True):
        require_not_utf8(request, path)
        if request.format or file_format(path) not in ("text", "disrpt"):
            continue
        head = "\n".join(islice(iter_lines(path, encoding), _SAMPLE))
        if subtitles.kind_of(head):
            raise DiscotoolError(f"{path} holds subtitles, or a transcript with times.", Remedy.ALIGN)
        markup.require_prose(path, head)


def _with_spacing(bitext: Bitext, request: ImportRequest) -> Bitext:
    """Decides for each side whether it is already tokenized, as an import of that side alone would."""
    lines = iter(bitext.lines)
    sample = list(islice(lines, 4 * _SAMPLE))
    is_given = request.tokenized or request.links is not None
    tokenized = tuple(is_given or looks_tokenized("\n".join(side)) for side in _sides(sample))
    return replace(bitext, lines=chain(sample, lines), tokenized=tokenized)


def _checked(bitext: Bitext, request: ImportRequest) -> Iterator[ParallelLine]:
    for sheet, lines in groupby(bitext.lines, key=lambda line: line.sheet):
        sample = list(islice(lines, _SAMPLE))
        names = [f"{name}, sheet “{sheet}”," if sheet else name for name in bitext.names]
        if not request.force:
            _require_as_named(names, sample, request)
        yield from chain(sample, lines)  # noqa: B031


def _sides(lines: Sequence[ParallelLine]) -> list[list[str]]:
    return [[line.texts[side][: limits.PAIRED_SENTENCE] for line in lines] for side in (0, 1)]


def _require_as_named(names: Sequence[str], lines: Sequence[ParallelLine], request: ImportRequest) -> None:
    sides = _sides(lines)
    (source, target), two_files = request.tags, len(request.paths) == 2
    if is_reversed(sides, request.tags):
        raise Doubtful(
            f"{names[0]} reads as {target} and {names[1]} as {source}. "
            "Give the files, or the languages, in the other order."
            if two_files
            else f"{names[0]} reads as {target} where it should be {source}, and the other way round. "
            "Give the languages in the other order, or name the columns in a header."
        )
    for name, side, language in zip(names, sides, request.tags, strict=True):
        require_language(name, "\n".join(side), language)
    # These say that the lines match, however long they are.
    is_aligned = request.format or request.links or request.documents or lines[0].headings
    if two_files and not is_aligned:
        require_sentences(names, sides, request.tags)
