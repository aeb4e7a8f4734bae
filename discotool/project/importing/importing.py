"""Imports texts and annotations. An import is added completely or not at all."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.notes import condensed, listed
from discotool.corpus.text.splits import SPLITS
from discotool.formats import markup, parallel, subtitles, text
from discotool.formats.parallel.checking import CheckedLines
from discotool.project import history
from discotool.project.documents.finding import titles
from discotool.project.documents.split_overlaps import overlap_notes
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.importing.folders import opened
from discotool.project.importing.inputs import IMPORTS, ImportRequest, Input, find_inputs
from discotool.project.importing.parallel_inputs import read_bitext, read_translations
from discotool.project.importing.plausibility import checked_documents, require_language
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess, Runner
from discotool.project.talks.pairing import aligned_rows
from discotool.store.imports.imports import Import, ImportOutcome, ImportSettings, Overtaken
from discotool.store.imports.known_texts import Question

_MOST_TRIES, _MOST_NAMED, _MOST_QUESTIONS = 5, 6, 30
_COUNTED = "document", "sentence", "pair", "relation", "suggestion"


def import_paths(
    project: ProjectFile, request: ImportRequest, progress: Progress = silent, *, runner: Runner | None = None
) -> Report:
    """Imports the request's paths in one undo step. `runner` aligns sentences if the request asks for it."""
    for value, allowed in ((request.split, SPLITS), (request.format, IMPORTS)):
        if value not in (None, *allowed):
            raise DiscotoolError(f"“{value}” is not one of {', '.join(allowed)}.")
    if request.as_suggestions:
        annotators.require_sighted(project)
    report = _until_landed(partial(_import, project, request, progress, runner or InProcess()))
    # This step may have made an undone import impossible to redo, so its documents can be deleted.
    with suppress(DiscotoolError):
        history.sweep(project, progress)
    return report


def import_pasted(
    project: ProjectFile, name: str, pasted: str, language: str, split: str, *, force: bool = False
) -> Report:
    name = " ".join(name.split())
    pasted = io.StringIO(pasted, newline=None).read()
    markup.require_prose_or_subtitles("The text", pasted)
    notes: list[str] = []
    if subtitles.kind_of(pasted):
        document = subtitles.read(name, pasted, language, "The text", notes)
    else:
        document = text.from_string(name, pasted, language, notes)
    if not document.sentences or not document.name:
        raise DiscotoolError("Give the talk a name, and paste its text.")
    if not force:
        require_language("The text", document.text, language)
    document.split = split

    def add() -> Report:
        warnings = list(notes)
        settings = ImportSettings(name=f"Paste {document.name}", paths=[], languages=[language])
        with Import(project.store, settings, warnings) as running:
            running.add_document(document)
        return _report(project, running.outcome, [language], condensed(warnings), are_talks=True)

    return _until_landed(add)


def _until_landed(attempt: Callable[[], Report]) -> Report:
    for _ in range(_MOST_TRIES - 1):
        with suppress(Overtaken):
            return attempt()
    return attempt()


def _import(project: ProjectFile, request: ImportRequest, progress: Progress, runner: Runner) -> Report:
    warnings: list[str] = []
    # Keep enough of each path to identify its corpus, as in ted-mdb/tr/dev.
    paths = ["/".join(path.resolve().parts[-3:]) for path in request.paths]
    names = [path.resolve().name for path in request.paths]
    step = "Import " + (" and ".join(names) if len(names) < 3 else counted(len(names), "file"))
    are_talks = request.align_sentences
    author = request.annotator and annotators.tidy_name(request.annotator)
    settings = ImportSettings(
        name=step,
        paths=paths,
        languages=request.tags,
        annotator=author,
        suggested=request.as_suggestions,
        split=request.split,
        take=request.take or False,
        as_new=request.as_new,
    )
    annotated = False
    with opened(request, warnings) as unpacked:
        translations = read_translations(unpacked, warnings) if unpacked.align_sentences else []
        alignments = [aligned_rows(project, runner, sides, progress) for sides in translations]
        with Import(project.store, settings, warnings) as running:
            if unpacked.align_sentences:
                for (source, target), rows in zip(translations, alignments, strict=True):
                    running.add_translation(source, target, rows)
            elif unpacked.is_parallel:
                _add_parallel(running, unpacked, warnings, progress)
            else:
                inputs = find_inputs(unpacked, project_scheme(project), warnings)
                _add_documents(running, unpacked, inputs, progress)
                are_talks = any(input_.format != "disrpt" for input_ in inputs)
                annotated = any(IMPORTS[input_.format].has_annotations for input_ in inputs)
    if request.as_suggestions and not annotated:
        warnings.append("These files hold no annotations, so none became suggestions.")
    me = annotators.current(project)
    if running.outcome.counts["relations"] and author not in (None, me) and me != GOLD:
        warnings.append(f"The relations are in {author}'s layer. Change the annotator from {me} to see them.")
    return _report(
        project,
        running.outcome,
        request.tags,
        warnings,
        are_talks=are_talks,
        is_answered=request.take is not None,
    )


def _report(
    project: ProjectFile,
    outcome: ImportOutcome,
    languages: list[str],
    warnings: list[str],
    *,
    are_talks: bool,
    is_answered: bool = False,
) -> Report:
    counts, splits = outcome.counts, ", ".join(split for split in SPLITS if split in outcome.splits)
    added = [counted(count, noun) for noun in _COUNTED if (count := counts[noun + "s"])]
    nothing = "No text or relation was added." if outcome.changed else "Nothing new to import."
    parts = [f"Imported {', '.join(added)} ({splits} split)." if added else nothing]
    if counts["corrections"]:
        parts.append(f"Took the file's words in {counted(counts['corrections'], 'place')}.")
    parts += _about_origins(counts, outcome.unreviewed)
    if outcome.known:
        parts.append(f"The project already held this text, in {counted(len(outcome.known), 'document')}.")
    if kept := sum(not taken for taken in outcome.questions.values()):
        parts.append(f"Kept the project's words in {counted(kept, 'place')} where the file differs.")
    if outcome.corrected:
        warnings.append(corrections_stay(outcome.corrected))
    if not is_answered and outcome.questions:
        warnings += _asking(list(outcome.questions))
    if outcome.moved:
        ids = set(outcome.moved)
        moved = [
            f"{document.name} ({document.language}) to {document.split}"
            for document in titles(project)
            if document.id in ids
        ]
        warnings.append(
            "These documents were moved to another split, whole and with their translations: "
            f"{listed(moved, _MOST_NAMED)}."
        )
    if outcome.changed:
        warnings += overlap_notes(project, languages)
    figures: dict[str, Any] = {noun + "s": counts[noun + "s"] for noun in (*_COUNTED, "correction")}
    figures |= {key: counts[key] for key in ("by_model", "bulk_accepted")}
    figures["known"] = len(outcome.known)
    figures["questions"] = [
        {"document": question.document, "here": question.here, "there": question.there, "taken": taken}
        for question, taken in outcome.questions.items()
    ]
    return Report(
        " ".join(parts),
        figures,
        warnings,
        first_pair=outcome.first_pair,
        talk=outcome.first_document if are_talks else None,
    )


def _about_origins(counts: Counter[str], unreviewed: int) -> Iterator[str]:
    if counts["by_model"] or counts["bulk_accepted"]:
        yield (
            f"{counted(counts['by_model'], 'label')} came back as the model's suggestions, and "
            f"{counts['bulk_accepted']:,} as bulk-accepted."
        )
    elif counts["relations"] and not unreviewed:
        yield "The annotations are gold: they count as reviewed, and are used for training and export."
    if unreviewed:
        yield f"The files leave {counted(unreviewed, 'sentence')} unreviewed."


def corrections_stay(names: Sequence[str]) -> str:
    return (
        f"The file has an earlier version of {listed(names, _MOST_NAMED)}. What was corrected or added in "
        "the project stays."
    )


def _asking(questions: Sequence[Question]) -> list[Advised]:
    lines = [
        f"In {counted(len(questions), 'place')}, a file has other words than the project. The project's stay."
    ]
    for number, question in enumerate(questions[:_MOST_QUESTIONS], start=1):
        lines.append(
            f"{number:>3}. {question.document}: here “{question.here}”; in the file “{question.there}”"
        )
    if len(questions) > _MOST_QUESTIONS:
        lines.append(f"     and {len(questions) - _MOST_QUESTIONS:,} more.")
    names = listed(list(dict.fromkeys(question.document for question in questions)), _MOST_NAMED)
    return [
        Advised("\n".join(lines), Remedy.TAKE_WORDS),
        Advised(f"The file was taken for another version of {names}.", Remedy.AS_NEW),
    ]


def _add_parallel(running: Import, request: ImportRequest, warnings: list[str], progress: Progress) -> None:
    bitext, split, done = read_bitext(request, warnings), request.split_of(request.paths), 0
    lines, known = CheckedLines(bitext), list(map(running.known_lines, request.tags))
    for block in parallel.blocks(replace(bitext, lines=lines), request.tags, known):
        block.source.split = block.target.split = split
        running.add_parallel((block.source, block.target), block.known, block.lines, block.links)
        done += len(block.lines)
        progress("Importing", done, bitext.total)
    warnings += lines.notes()


def _add_documents(running: Import, request: ImportRequest, inputs: list[Input], progress: Progress) -> None:
    last = None
    for index, document in checked_documents(request, inputs):
        if index != last:
            running.begin_file()
        running.add_document(document)
        progress("Importing", last := index, len(inputs))
