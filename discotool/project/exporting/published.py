"""Reads the gold in the form that the HTML page, the bilingual table and a release need."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedRelation, PublishedSentence, PublishedText
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.languages import pick_language
from discotool.project.documents import finding
from discotool.project.exporting.request import SUBSETS, ExportRequest, selected
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.talks.talk_views import DocumentInfo
from discotool.store.documents import documents
from discotool.store.documents.facets import metadata_of
from discotool.store.talks.annotated import AnnotatedSentence
from discotool.store.team.layers import worked_on

_PROVENANCES = {
    Status.REVIEWED: Provenance.REVIEWED,
    Status.BULK_ACCEPTED: Provenance.BULK_ACCEPTED,
    Status.DISCARDED: Provenance.LEFT_OUT,
}


def chosen_languages(project: ProjectFile, request: ExportRequest) -> list[str]:
    present = languages(project)
    return (
        [pick_language(code, present) for code in request.language.split(",")]
        if request.language
        else present
    )


def labelled_titles(
    project: ProjectFile, request: ExportRequest, tags: Collection[str]
) -> list[DocumentInfo]:
    """Returns the documents that may have labels in the subset."""
    with project.store.read() as connection:
        ids = None if _with_model(request) else set(worked_on(connection))
    chosen = (
        title
        for title in finding.titles(project)
        if title.language in tags and request.split in (None, title.split)
    )
    return [title for title in chosen if ids is None or title.id in ids]


def pairings_of(project: ProjectFile, request: ExportRequest, ids: Collection[int]) -> list[tuple[int, int]]:
    """Returns the pairings that include any of `ids`.

    If several languages are chosen, both sides must be in them.
    """
    tags = chosen_languages(project, request)
    language_of = {title.id: title.language for title in finding.titles(project)}
    with project.store.read() as connection:
        found = sorted(
            both for both in documents.all_pairings(connection) if both[0] in ids or both[1] in ids
        )
    return [both for both in found if len(tags) == 1 or all(language_of[id_] in tags for id_ in both)]


def published(
    project: ProjectFile, request: ExportRequest, titles: Sequence[DocumentInfo], progress: Progress
) -> Iterator[PublishedText]:
    for done, title in enumerate(titles):
        progress("Reading the gold", done, len(titles))
        text, sentences = selected(project, request, title.id)
        with project.store.read() as connection:
            metadata = metadata_of(connection, title.id)
        converted = [_sentence(sentence, request) for sentence in sentences]
        yield PublishedText(title.id, title.name, title.language, title.split, metadata, text, converted)


def nothing_labelled(request: ExportRequest) -> DiscotoolError:
    advice = "" if _with_model(request) else " Try the subset “suggested”."
    return DiscotoolError(
        f"Nothing was written, because no text in the chosen languages and split is reviewed yet.{advice}"
    )


def _with_model(request: ExportRequest) -> bool:
    return Status.UNSEEN in SUBSETS[request.subset or "curated"]


def _sentence(annotated: AnnotatedSentence, request: ExportRequest) -> PublishedSentence:
    def kept(relations: Sequence[Relation]) -> list[Relation]:
        wanted = [relation for relation in relations if request.altlex or not relation.is_altlex]
        return [replace(r, note="") if r.note and not request.notes else r for r in wanted]

    provenance = _PROVENANCES.get(
        annotated.review.status, Provenance.MODEL if _with_model(request) else Provenance.UNREVIEWED
    )
    if provenance == Provenance.LEFT_OUT:
        return PublishedSentence(annotated.sentence, provenance, annotated.review.covers, (), ())
    guessed = annotated.suggestions if provenance == Provenance.MODEL else []
    whole = list(dict.fromkeys(annotated.anchored_suggestions)) if provenance == Provenance.MODEL else []
    relations = [
        PublishedRelation(r, by_model)
        for by_model, group in ((False, annotated.anchored), (True, whole))
        for r in kept(group)
    ]
    relations.sort(key=lambda published: published.relation.anchor)
    return PublishedSentence(
        annotated.sentence,
        provenance,
        annotated.review.covers,
        relations,
        kept([*annotated.relations, *guessed]),
    )
