"""Imports text and annotations: everything, or nothing."""

from collections import Counter
from dataclasses import asdict, dataclass

from discotool.corpus.documents import SPLITS
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.examples import by_sentence
from discotool.corpus.progress import Progress, silent
from discotool.corpus.spans import span_text
from discotool.formats import parallel
from discotool.project.inputs import FORMATS, ImportRequest, find_inputs, parallel_paths, split_of
from discotool.project.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.imports import Import

_PREVIEW_ROWS = 40
_FORMAT_NAMES = {"text": "plain text file", "disrpt": "DISRPT file", "pdtb": "PDTB text"}


@dataclass(frozen=True)
class Preview:
    summary: str
    # Those of the two columns. Without any, a row is a sentence and its connectives.
    languages: list[str]
    rows: list[tuple[str, str]]


def import_paths(db: ProjectFile, request: ImportRequest, progress: Progress = silent) -> Report:
    for value, allowed in ((request.split, SPLITS), (request.format, FORMATS)):
        if value not in (None, *allowed):
            raise DiscotoolError(f"“{value}” is not one of {', '.join(allowed)}.")
    warnings: list[str] = []
    names = [path.name for path in request.paths]
    with Import(db, names, request.annotator, warnings, suggested=request.as_suggestions) as running:
        add = _add_parallel if request.is_parallel else _add_documents
        splits = add(running, request, warnings, progress)
    counts = running.counts
    nouns = ("document", "sentence", "pair", "relation", "suggestion")
    added = [counted(count, noun) for noun in nouns if (count := getattr(counts, noun + "s"))]
    summary = (
        f"Imported {', '.join(added)} ({', '.join(splits)} split)." if added else "Nothing new to import."
    )
    if counts.known:
        summary += f" The project already held {counted(counts.known, 'document')} with the same text."
    return Report(summary, asdict(counts), warnings, running.first_pair)


def _add_parallel(
    running: Import, request: ImportRequest, warnings: list[str], progress: Progress
) -> list[str]:
    paths = parallel_paths(request)
    sides = parallel.read_both(*paths, request.encoding)
    split, done = split_of(request, paths), 0
    for block in parallel.blocks(paths, sides, request.tags, warnings, tokenized=request.tokenized):
        block.source.split = block.target.split = split
        running.add_parallel(block.source, block.target, block.lines)
        done += len(block.lines)
        progress("Importing", done, len(sides[0]))
    return [split]


def _add_documents(
    running: Import, request: ImportRequest, warnings: list[str], progress: Progress
) -> list[str]:
    inputs = find_inputs(request, warnings)
    for done, one in enumerate(inputs):
        for document in one.read():
            document.split = one.split
            running.add_document(document)
            progress("Importing", done, len(inputs))
    return _splits({one.split for one in inputs})


def _splits(used: set[str]) -> list[str]:
    return [split for split in SPLITS if split in used]


def preview(request: ImportRequest) -> Preview:
    """The first sentences as an import would read them."""
    if request.is_parallel:
        paths, tags = parallel_paths(request), request.tags
        source, target = parallel.read_both(*paths, request.encoding)
        summary = f"{counted(len(source), 'line')} in each file, for the {split_of(request, paths)} split."
        return Preview(summary, tags, list(zip(source[:_PREVIEW_ROWS], target, strict=False)))
    inputs = find_inputs(request, [])
    kinds = Counter(_FORMAT_NAMES[one.format] for one in inputs)
    found = ", ".join(counted(count, kind) for kind, count in kinds.items())
    rows = []
    for document in inputs[0].read():
        groups = by_sentence(document.sentences, document.relations)
        for sentence, relations in zip(document.sentences[:_PREVIEW_ROWS], groups, strict=False):
            signals = ", ".join(span_text(relation.signal, document.text) for relation in relations)
            rows.append((document.text[sentence.start : sentence.end], signals))
        break
    splits = ", ".join(_splits({one.split for one in inputs}))
    return Preview(f"{found}, for the {splits} split.", [], rows)
