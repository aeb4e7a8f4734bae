"""Imports text and annotations: everything, or nothing."""

import io
from collections import Counter
from dataclasses import asdict, dataclass
from itertools import islice

from discotool.corpus.documents import SPLITS
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.examples import by_sentence
from discotool.corpus.progress import Progress, silent
from discotool.corpus.senses import default_scheme
from discotool.corpus.spans import span_text
from discotool.formats import parallel, text
from discotool.project.inputs import (
    FORMATS,
    ImportRequest,
    Input,
    find_inputs,
    split_of,
)
from discotool.project.opening import ProjectFile
from discotool.project.pairing import aligned_rows
from discotool.project.parallel_inputs import read_bitext, read_both_running
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess, Runner
from discotool.project.schemes import project_scheme
from discotool.project.team import annotators
from discotool.store.imports import Import

_PREVIEW_ROWS = 40
_FORMAT_NAMES = {
    "text": "plain text file",
    "subtitles": "subtitle file",
    "disrpt": "DISRPT file",
    "pdtb": "PDTB text",
}


@dataclass(frozen=True)
class Preview:
    summary: str
    # Those of the two columns. Without any, a row is a sentence and its connectives.
    languages: list[str]
    rows: list[tuple[str, str]]
    # Whether the files hold annotations, which land as gold or as suggestions.
    annotated: bool = False


def import_paths(
    db: ProjectFile, request: ImportRequest, progress: Progress = silent, *, runner: Runner | None = None
) -> Report:
    """`runner` aligns sentences, where the request asks for that."""
    for value, allowed in ((request.split, SPLITS), (request.format, FORMATS)):
        if value not in (None, *allowed):
            raise DiscotoolError(f"“{value}” is not one of {', '.join(allowed)}.")
    if request.as_suggestions:
        annotators.require_sighted(db)
    warnings: list[str] = []
    # Enough of each path to name its corpus by, as in ted-mdb/tr/dev.
    names = ["/".join(path.resolve().parts[-3:]) for path in request.paths]
    are_talks, author = request.align_sentences, request.annotator and annotators.tidy_name(request.annotator)
    if request.align_sentences:
        source, target = read_both_running(request, warnings)
        rows = aligned_rows(db, runner or InProcess(), (source, target), progress)
    with Import(db, names, author, warnings, suggested=request.as_suggestions) as running:
        if request.align_sentences:
            running.add_parallel(source, target, rows, {})
            splits = [source.split]
        elif request.is_parallel:
            splits = _add_parallel(running, request, warnings, progress)
        else:
            inputs = find_inputs(request, project_scheme(db), warnings)
            splits = _add_documents(running, inputs, progress)
            are_talks = any(one.format != "disrpt" for one in inputs)
    if running.counts.relations and author not in (None, me := annotators.current(db)):
        warnings.append(f"The relations are in {author}'s layer. Change the annotator from {me} to see them.")
    return _report(running, splits, warnings, are_talks=are_talks)


def import_pasted(db: ProjectFile, name: str, pasted: str, language: str, split: str) -> Report:
    document = text.from_string(" ".join(name.split()), io.StringIO(pasted, newline=None).read(), language)
    if not document.sentences or not document.name:
        raise DiscotoolError("Give the talk a name, and paste its text.")
    document.split = split
    warnings: list[str] = []
    with Import(db, [], None, warnings, suggested=False) as running:
        running.add_document(document)
    return _report(running, [split], warnings, are_talks=True)


def _report(running: Import, splits: list[str], warnings: list[str], *, are_talks: bool) -> Report:
    counts = running.counts
    nouns = ("document", "sentence", "pair", "relation", "suggestion")
    added = [counted(count, noun) for noun in nouns if (count := getattr(counts, noun + "s"))]
    summary = (
        f"Imported {', '.join(added)} ({', '.join(splits)} split)." if added else "Nothing new to import."
    )
    if counts.relations:
        summary += " The annotations are gold: they count as reviewed, and are trained on and exported."
    if counts.known:
        summary += f" The project already held {counted(counts.known, 'document')} with the same text."
    return Report(
        summary, asdict(counts), warnings, running.first_pair, running.first_document if are_talks else None
    )


def _add_parallel(
    running: Import, request: ImportRequest, warnings: list[str], progress: Progress
) -> list[str]:
    bitext, split, done = read_bitext(request, warnings), split_of(request, request.paths), 0
    tokenized = request.tokenized or request.links is not None
    for block in parallel.blocks(bitext, request.tags, warnings, tokenized=tokenized):
        block.source.split = block.target.split = split
        running.add_parallel(block.source, block.target, block.lines, block.links)
        done += len(block.lines)
        progress("Importing", done, bitext.total)
    return [split]


def _add_documents(running: Import, inputs: list[Input], progress: Progress) -> list[str]:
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
    if request.align_sentences:
        both = read_both_running(request, [])
        left, right = ([one.text[slice(*s.extent)] for s in one.sentences] for one in both)
        summary = f"{len(left):,} and {counted(len(right), 'sentence')}, shown here before they are aligned."
        return Preview(summary, request.tags, list(zip(left[:_PREVIEW_ROWS], right, strict=False)))
    if request.is_parallel:
        notes: list[str] = []
        bitext = read_bitext(request, notes)
        size = f"{counted(bitext.total, 'line')} in each file" if bitext.total else "The first pairs"
        summary = " ".join([f"{size}, for the {split_of(request, request.paths)} split.", *notes[:3]])
        return Preview(summary, request.tags, [line.texts for line in islice(bitext.lines, _PREVIEW_ROWS)])
    inputs = find_inputs(request, default_scheme(), [])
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
    annotated = any(one.format in ("disrpt", "pdtb") for one in inputs)
    return Preview(f"{found}, for the {splits} split.", [], rows, annotated)
