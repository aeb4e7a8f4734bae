"""Exports one page to read in a browser."""

from collections.abc import Sequence

from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedText
from discotool.corpus.text.bitext import all_rows
from discotool.formats import page
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.page import Section
from discotool.project.documents import finding
from discotool.project.exporting import published
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report, counted
from discotool.store.talks.loading import paired_rows


def export_page(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    titles = published.labelled_titles(project, request, published.chosen_languages(project, request))
    texts = [text for text in published.published(project, request, titles, progress) if text.has_labels]
    if not texts:
        raise published.nothing_labelled(request)
    texts = write_page(project, request, texts, output_files, progress, beside=True)
    relations = sum(1 for text in texts for _ in text.relations)
    summary = (
        f"Wrote {counted(len(texts), 'text')} with {counted(relations, 'relation')} to {request.output}."
    )
    return Report(summary, {"documents": len(texts), "relations": relations, "files": [str(request.output)]})


def write_page(
    project: ProjectFile,
    request: ExportRequest,
    texts: Sequence[PublishedText],
    output_files: AtomicWriter,
    progress: Progress,
    *,
    beside: bool,
) -> list[PublishedText]:
    """Writes the page and returns every text on it. `beside` adds translations that are not in `texts`."""
    by_id = {text.id: text for text in texts}
    pairings = [
        both for both in published.pairings_of(project, request, by_id) if beside or by_id.keys() >= set(both)
    ]
    paired = {id_ for both in pairings for id_ in both}
    others = [title for title in finding.titles(project) if title.id in paired - by_id.keys()]
    by_id |= {text.id: text for text in published.published(project, request, others, progress)}
    sections = [
        Section([text], [[extent] for extent in text.extents]) for text in texts if text.id not in paired
    ]
    for both in pairings:
        with project.store.read() as connection:
            rows = paired_rows(connection, project.store.annotator, *both)
        sides = [by_id[id_] for id_ in both]
        sections.append(
            Section(sides, [row.extents for row in all_rows(rows, [text.extents for text in sides])])
        )
    sections.sort(key=lambda section: section.texts[0].id)
    with output_files.open(request.output) as file:
        page.write(file, project.path.stem, sections, project_scheme(project).definitions)
    return list(by_id.values())
