"""Reads the gold in the form that the HTML page, the bilingual table and a release need."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from uuid import NAMESPACE_OID, UUID, uuid5

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.publishing import Provenance, PublishedRelation, PublishedSentence, PublishedText
from discotool.corpus.relations.counterparts import Member
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.languages import pick_language
from discotool.corpus.text.spans import Span, format_span
from discotool.project.documents import finding
from discotool.project.exporting.request import SUBSETS, ExportRequest, guesses_in
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.talks.talk_views import DocumentInfo
from discotool.store.documents import documents
from discotool.store.documents.facets import metadata_of
from discotool.store.talks.annotated import AnnotatedSentence, GoldDocument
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
    project: ProjectFile, request: ExportRequest, title: DocumentInfo, document: GoldDocument
) -> PublishedText:
    with project.store.read() as connection:
        metadata = metadata_of(connection, title.id)
    text = document.talk.text
    guesses = guesses_in(request, document)
    namespace = uuid5(NAMESPACE_OID, f"{title.id}/{text}")
    unread = Provenance.MODEL if _with_model(request) else Provenance.UNREVIEWED
    sentences = []
    members = []
    for annotated in document.sentences:
        provenance = _PROVENANCES.get(annotated.review.status, unread)
        labels = _labels(annotated, provenance, namespace)
        sentences.append(_sentence(annotated, provenance, labels, request, guesses))
        members += [Member(label.relation, label.uuid) for label in labels]
    return PublishedText(
        title.id, title.name, title.language, title.split, metadata, text, sentences, members
    )


def nothing_labelled(request: ExportRequest) -> DiscotoolError:
    if request.built:
        where = f" in the {request.split} split" if request.split else ""
        return DiscotoolError(f"Nothing was written, because {request.built.name} has no sentence{where}.")
    advice = "" if _with_model(request) else " Try the subset “suggested”."
    return DiscotoolError(
        f"Nothing was written, because no text in the chosen languages and split is reviewed yet.{advice}"
    )


def _with_model(request: ExportRequest) -> bool:
    return Status.UNSEEN in SUBSETS[request.subset or "curated"]


def _labels(annotated: AnnotatedSentence, provenance: Provenance, namespace: UUID) -> list[PublishedRelation]:
    """Returns people's relations in the sentence, then the subset's suggestions, as the project has them."""
    labels = [
        PublishedRelation(relation, by_model=False, uuid=uuid)
        for relation, uuid in zip(annotated.anchored, annotated.uuids, strict=True)
    ]
    if provenance != Provenance.MODEL:
        return labels
    # An imported file can have several suggestions in one place.
    in_place: Counter[Span] = Counter()
    for relation in dict.fromkeys(annotated.anchored_suggestions):
        in_place[relation.place] += 1
        name = f"{format_span(relation.place)}/{in_place[relation.place]}"
        labels.append(PublishedRelation(relation, by_model=True, uuid=str(uuid5(namespace, name))))
    return labels


def _sentence(
    annotated: AnnotatedSentence,
    provenance: Provenance,
    labels: Sequence[PublishedRelation],
    request: ExportRequest,
    guesses: Mapping[Relation, Relation],
) -> PublishedSentence:
    def is_wanted(relation: Relation) -> bool:
        return request.altlex or not relation.is_altlex

    def as_published(relation: Relation) -> Relation:
        if guesses and relation.lacks_arguments:
            relation = guesses.get(relation, relation)
        return replace(relation, note="") if relation.note and not request.notes else relation

    if provenance == Provenance.LEFT_OUT:
        return PublishedSentence(annotated.sentence, provenance, annotated.review.covers, (), ())
    relations = [
        PublishedRelation(as_published(relation), by_model, uuid)
        for relation, by_model, uuid in labels
        if is_wanted(relation)
    ]
    relations.sort(key=lambda published: published.relation.anchor)
    suggestions = annotated.suggestions if provenance == Provenance.MODEL else []
    connectives = list(map(as_published, filter(is_wanted, [*annotated.relations, *suggestions])))
    return PublishedSentence(annotated.sentence, provenance, annotated.review.covers, relations, connectives)
