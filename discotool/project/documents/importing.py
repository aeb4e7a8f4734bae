"""Imports text and annotations: everything, or nothing."""

import io
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.documents import SPLITS
from discotool.corpus.text.spans import span_text
from discotool.corpus.training.examples import by_sentence
from discotool.formats import parallel, text
from discotool.project import history
from discotool.project.documents.inputs import IMPORTS, ImportRequest, Input, find_inputs, split_of
from discotool.project.documents.parallel_inputs import read_bitext, read_both_running
from discotool.project.documents.plausibility import require_language
from discotool.project.documents.split_overlaps import overlap_notes
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess, Runner
from discotool.project.talks import talk_views
from discotool.project.talks.pairing import aligned_rows
from discotool.project.talks.schemes import project_scheme
from discotool.project.team import annotators
from discotool.store.documents.imports import Import, ImportOutcome, ImportSettings, Overtaken

_PREVIEW_ROWS = 40
_MOST_TRIES, _MOST_NAMED = 5, 6
_COUNTED = "document", "sentence", "pair", "relation", "suggestion"


@dataclass(frozen=True)
class Preview:
    summary: str
    # Those of the two columns. Without any, a row is a sentence and its connectives.
    languages: list[str]
    rows: list[tuple[str, str]]
    # Whether the files hold annotations, which land as gold or as suggestions.
    annotated: bool = False


def import_paths(
    project: ProjectFile, request: ImportRequest, progress: Progress = silent, *, runner: Runner | None = None
) -> Report:
    """`runner` aligns sentences, where the request asks for that."""
    for value, allowed in ((request.split, SPLITS), (request.format, IMPORTS)):
        if value not in (None, *allowed):
            raise DiscotoolError(f"“{value}” is not one of {', '.join(allowed)}.")
    if request.as_suggestions:
        annotators.require_sighted(project)
    report = _until_landed(partial(_import, project, request, progress, runner or InProcess()))
    # The step may have replaced an undone import.
    with suppress(DiscotoolError):
        history.sweep(project, progress)
    return report


def import_pasted(
    project: ProjectFile, name: str, pasted: str, language: str, split: str, *, force: bool = False
) -> Report:
    document = text.from_string(" ".join(name.split()), io.StringIO(pasted, newline=None).read(), language)
    if not document.sentences or not document.name:
        raise DiscotoolError("Give the talk a name, and paste its text.")
    if not force:
        require_language("The text", document.text, language)
    document.split = split

    def add() -> Report:
        warnings: list[str] = []
        with Import(
            project.store, ImportSettings(f"Paste {document.name}", [], [language]), warnings
        ) as running:
            running.add_document(document)
        return _report(project, running.outcome, [language], warnings, are_talks=True)

    return _until_landed(add)


def _until_landed(attempt: Callable[[], Report]) -> Report:
    for _ in range(_MOST_TRIES - 1):
        with suppress(Overtaken):
            return attempt()
    return attempt()


def _import(project: ProjectFile, request: ImportRequest, progress: Progress, runner: Runner) -> Report:
    warnings: list[str] = []
    # Enough of each path to name its corpus by, as in ted-mdb/tr/dev.
    paths = ["/".join(path.resolve().parts[-3:]) for path in request.paths]
    names = [path.resolve().name for path in request.paths]
    step = "Import " + (" and ".join(names) if len(names) < 3 else counted(len(names), "file"))
    are_talks, author = request.align_sentences, request.annotator and annotators.tidy_name(request.annotator)
    settings = ImportSettings(step, paths, request.tags, author, request.as_suggestions, request.split)
    if request.align_sentences:
        source, target = read_both_running(request, warnings)
        rows = aligned_rows(project, runner, (source, target), progress)
    annotated = False
    with Import(project.store, settings, warnings) as running:
        if request.align_sentences:
            running.add_translation(source, target, rows)
        elif request.is_parallel:
            _add_parallel(running, request, warnings, progress)
        else:
            inputs = find_inputs(request, project_scheme(project), warnings)
            _add_documents(running, inputs, progress, force=request.force)
            are_talks = any(one.format != "disrpt" for one in inputs)
            annotated = any(IMPORTS[one.format].has_annotations for one in inputs)
    if request.as_suggestions and not annotated:
        warnings.append("These files hold no annotations, so none became suggestions.")
    if running.outcome.counts["relations"] and author not in (None, me := annotators.current(project)):
        warnings.append(f"The relations are in {author}'s layer. Change the annotator from {me} to see them.")
    return _report(project, running.outcome, request.tags, warnings, are_talks=are_talks)


def _report(
    project: ProjectFile,
    outcome: ImportOutcome,
    languages: list[str],
    warnings: list[str],
    *,
    are_talks: bool,
) -> Report:
    counts, splits = outcome.counts, ", ".join(_splits(outcome.splits))
    added = [counted(count, noun) for noun in _COUNTED if (count := counts[noun + "s"])]
    nothing = "No text or relation was added." if outcome.changed else "Nothing new to import."
    parts = [f"Imported {', '.join(added)} ({splits} split)." if added else nothing]
    if counts["relations"]:
        parts.append("The annotations are gold: they count as reviewed, and are trained on and exported.")
    if outcome.known:
        parts.append(
            f"The project already held {counted(len(outcome.known), 'document')} with the same text."
        )
    if outcome.moved:
        ids = set(outcome.moved)
        moved = [one for one in talk_views.titles(project) if one.id in ids]
        listed = ", ".join(f"{one.name} ({one.language}) to {one.split}" for one in moved[:_MOST_NAMED])
        warnings.append(
            f"Moved to another split, whole and with translations: {listed}"
            + (f" and {len(moved) - _MOST_NAMED:,} more." if moved[_MOST_NAMED:] else ".")
        )
    if outcome.changed:
        warnings += overlap_notes(project, languages)
    figures = {noun + "s": counts[noun + "s"] for noun in _COUNTED} | {"known": len(outcome.known)}
    return Report(
        " ".join(parts), figures, warnings, outcome.first_pair, outcome.first_document if are_talks else None
    )


def _add_parallel(running: Import, request: ImportRequest, warnings: list[str], progress: Progress) -> None:
    bitext, split, done = read_bitext(request, warnings), split_of(request, request.paths), 0
    tokenized, known = (
        request.tokenized or request.links is not None,
        list(map(running.known_lines, request.tags)),
    )
    for block in parallel.blocks(bitext, request.tags, known, warnings, tokenized=tokenized):
        block.source.split = block.target.split = split
        running.add_parallel((block.source, block.target), block.known, block.lines, block.links)
        done += len(block.lines)
        progress("Importing", done, bitext.total)


def _add_documents(running: Import, inputs: list[Input], progress: Progress, *, force: bool) -> None:
    for done, one in enumerate(inputs):
        running.begin_file()
        for number, document in enumerate(one.read()):
            if not (force or number):
                require_language(document.name, document.text, document.language)
            document.split = one.split
            running.add_document(document)
            progress("Importing", done, len(inputs))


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
    kinds = Counter(IMPORTS[one.format].input for one in inputs)
    found = ", ".join(counted(count, kind) for kind, count in kinds.items())
    rows = []
    for document in inputs[0].read():
        if not request.force:
            require_language(document.name, document.text, document.language)
        groups = by_sentence(document.sentences, document.relations)
        for sentence, relations in zip(document.sentences[:_PREVIEW_ROWS], groups, strict=False):
            signals = ", ".join(span_text(relation.signal, document.text) for relation in relations)
            rows.append((document.text[sentence.start : sentence.end], signals))
        break
    splits = ", ".join(_splits({one.split for one in inputs}))
    annotated = any(IMPORTS[one.format].has_annotations for one in inputs)
    return Preview(f"{found}, for the {splits} split.", [], rows, annotated)
