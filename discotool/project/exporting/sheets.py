"""Exports a language's relations as a workbook, and any table that the window shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from discotool.corpus.progress import Progress
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import format_span, span_text
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.tables.sheet_writer import Rows, write_table, write_workbook
from discotool.project.exporting.request import (
    GUESSED,
    LACKING,
    SUBSETS,
    ExportRequest,
    argument_figures,
    one_language,
    selected,
)
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.documents import documents

_HEADER = (
    *("Document", "Split", "Sentence number", "Status", "Sentence", "Type", "Signal", "Inserted", "Senses"),
    *("Arg1", "Arg2", "Note", "Accepted", "Signal offsets", "Guessed arguments"),
)


def export_xlsx(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    tally: Counter[str] = Counter()
    rows = _rows(project, request, one_language(project, request.language), tally, progress)
    write_workbook(output_files.draft(request.output), {"Relations": rows})
    summary = (
        f"Wrote {counted(tally['sentences'], 'sentence')} with {counted(tally['relations'], 'relation')} "
        f"to {request.output}."
    )
    figures = {
        **{key: tally[key] for key in ("sentences", "relations", GUESSED, LACKING)},
        "files": [str(request.output)],
    }
    return Report(summary, figures, ["The sheet holds no supplements, attribution, tokens or word links."])


def export_table(path: Path, rows: Rows) -> None:
    write_table(path, rows)


def _rows(
    project: ProjectFile, request: ExportRequest, language: str, tally: Counter[str], progress: Progress
) -> Iterator[Sequence[str | int]]:
    """Yields a row for each relation, and for each sentence that has none."""
    statuses = SUBSETS[request.subset or "curated"]
    with project.store.read() as connection:
        headings = documents.headings(
            connection, language, request.split, worked_on=Status.UNSEEN not in statuses
        )
    yield _HEADER
    for done, heading in enumerate(headings):
        progress("Exporting", done, len(headings))
        text, sentences = selected(project, request, heading.id)
        for number, annotated in enumerate(sentences, start=1):
            if annotated.review.status not in statuses:
                continue
            about = (
                heading.name,
                heading.split,
                number,
                annotated.review.status.value,
                text[slice(*annotated.sentence.extent)],
            )
            relations = [
                *annotated.anchored,
                *dict.fromkeys([*annotated.anchored_suggestions, *annotated.suggestions]),
            ]
            relations = [relation for relation in relations if request.altlex or not relation.is_altlex]
            tally.update(sentences=1, relations=len(relations))
            tally.update(argument_figures(relations))
            if not relations:
                yield about
            for relation in sorted(relations, key=lambda relation: relation.anchor):
                signal, *arguments = (
                    span_text(span, text) for span in (relation.signal, relation.arg1, relation.arg2)
                )
                labels = relation.type or "", signal, "; ".join(relation.inserted), "; ".join(relation.senses)
                accepted = "yes" if relation in annotated.anchored else "no"
                guessed = "yes" if relation.guessed_arguments else "no"
                offsets = format_span(relation.signal)
                yield *about, *labels, *arguments, relation.note, accepted, offsets, guessed
