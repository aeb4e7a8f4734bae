"""Exports one page to read in a browser."""

from collections.abc import Sequence
from pathlib import Path

from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedText, RelationLinks
from discotool.corpus.text.bitext import all_rows
from discotool.formats import page
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.page import Section
from discotool.project.documents import finding
from discotool.project.exporting import published
from discotool.project.exporting.bitexts import published_couples
from discotool.project.exporting.request import ExportRequest, argument_figures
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
    by_id = {text.id: text for text in texts}
    pairings = published.pairings_of(project, request, by_id)
    # A translation is shown even if it has no labels.
    paired = {id_ for both in pairings for id_ in both}
    others = [title for title in finding.titles(project) if title.id in paired - by_id.keys()]
    by_id |= {text.id: text for text in published.published(project, request, others, progress)}
    links = RelationLinks()
    for done, both in enumerate(pairings):
        progress("Linking", done, len(pairings))
        links.add(both, published_couples(project, request, [by_id[id_] for id_ in both]))
    write_page(project, request.output, list(by_id.values()), links, output_files)
    relations = [label.relation for text in by_id.values() for label in text.relations]
    summary = (
        f"Wrote {counted(len(by_id), 'text')} with {counted(len(relations), 'relation')} to {request.output}."
    )
    figures = {"documents": len(by_id), "relations": len(relations), **argument_figures(relations)}
    return Report(summary, {**figures, "files": [str(request.output)]})


def write_page(
    project: ProjectFile,
    path: Path,
    texts: Sequence[PublishedText],
    links: RelationLinks,
    output_files: AtomicWriter,
) -> None:
    """Writes the page. Each text stands beside those that `links` pairs it with, or else alone."""
    by_id = {text.id: text for text in texts}
    paired = {id_ for both in links.couples for id_ in both}
    sections = [
        Section([text], [[extent] for extent in text.extents]) for text in texts if text.id not in paired
    ]
    for both, couples in links.couples.items():
        with project.store.read() as connection:
            pairs = paired_rows(connection, project.store.annotator, *both)
        sides = [by_id[id_] for id_ in both]
        rows = all_rows(pairs, [text.extents for text in sides])
        sections.append(Section(sides, [row.extents for row in rows], couples))
    sections.sort(key=lambda section: section.texts[0].id)
    with output_files.open(path) as file:
        page.write(file, project.path.stem, sections, project_scheme(project).definitions)
