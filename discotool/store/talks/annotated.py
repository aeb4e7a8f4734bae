"""A document's sentences with their annotations, for export and training."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Review, Status, reviews_by_sentence
from discotool.corpus.talks.suggestions import open_suggestions
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.team.layers import DocumentAnnotations, GoldPolicy, Layer
from discotool.corpus.team.reviews import furthest
from discotool.corpus.team.versions import RelationVersion
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.training.examples import by_anchor, by_sentence
from discotool.store.talks.loading import load_bare_talk
from discotool.store.talks.marks import TalkMarks
from discotool.store.team.layers import load_annotations


@dataclass(frozen=True)
class AnnotatedSentence:
    sentence: Sentence
    review: Review
    relations: list[Relation]
    # Those still undecided.
    suggestions: list[Relation]
    # Of any type, and each in one sentence only.
    anchored: list[Relation]
    anchored_suggestions: list[Relation]
    # Those of `anchored`, in its order.
    uuids: list[str]


@dataclass(frozen=True, kw_only=True)
class GoldDocument:
    """A document as it is read once for all the files of an export."""

    annotations: DocumentAnnotations
    # It has the gold's relations and reviews.
    talk: Talk
    # Those that were chosen among the open ones in unseen sentences.
    proposals: list[Item]
    sentences: list[AnnotatedSentence]


def load_gold(
    connection: Connection,
    ids: Collection[int],
    annotator: int,
    gold: GoldPolicy,
    *,
    proposals: Callable[[Item], bool] | None = None,
) -> list[GoldDocument]:
    """Returns the documents in the order of their ids. Translations that are read together share the work.

    `proposals` chooses among those that `annotator` left open in unseen sentences. Without it there are none.
    """
    annotated = load_annotations(connection, ids)
    talks = [
        with_gold(load_bare_talk(connection, annotator, annotations.id), annotations, gold)
        for annotations in annotated
    ]
    offered = unseen_suggestions(connection, annotator, talks) if proposals else {}
    documents = []
    for annotations, talk in zip(annotated, talks, strict=True):
        chosen = list(filter(proposals, offered.get(talk.id, ())))
        sentences = _sentences(talk, gold.labels(annotations), [item.relation for item in chosen])
        documents.append(
            GoldDocument(annotations=annotations, talk=talk, proposals=chosen, sentences=sentences)
        )
    return documents


def annotated(
    connection: Connection,
    document_id: int,
    annotator: int,
    gold: GoldPolicy,
    *,
    proposals: Callable[[Item], bool] | None = None,
) -> tuple[str, list[AnnotatedSentence]]:
    """Returns the text and the sentences of one document, as `load_gold` reads it."""
    (document,) = load_gold(connection, [document_id], annotator, gold, proposals=proposals)
    return document.talk.text, document.sentences


def _sentences(
    talk: Talk, versions: Sequence[RelationVersion], offered: Sequence[Relation]
) -> list[AnnotatedSentence]:
    sentences = talk.outline.sentences
    labels = [version.relation for version in versions]
    # By identity, since two relations can be equal.
    uuids = {id(version.relation): version.uuid for version in versions}
    relations = by_sentence(sentences, (relation for relation in labels if relation.is_connective))
    anchored = by_anchor(sentences, labels)
    suggestions = by_sentence(sentences, offered)
    anchored_suggestions = by_anchor(sentences, offered)
    return [
        AnnotatedSentence(
            sentence=sentences[index],
            review=review,
            relations=relations[index],
            suggestions=suggestions[index] if review.status == Status.UNSEEN else [],
            anchored=anchored[index],
            anchored_suggestions=anchored_suggestions[index] if review.status == Status.UNSEEN else [],
            uuids=[uuids[id(relation)] for relation in anchored[index]],
        )
        for index, review in enumerate(talk.sentence_reviews)
    ]


def with_gold(talk: Talk, annotations: DocumentAnnotations, gold: GoldPolicy) -> Talk:
    """Returns the talk with the gold's relations and reviews in the place of one annotator's."""
    origins = {item.id: item.origin for item in talk.relations}
    items = (
        Item(
            version.relation,
            State.ACCEPTED,
            origins.get(version.id, ""),
            id=version.id,
            source_id=version.source_id,
            author=version.author,
            uuid=version.uuid,
        )
        for version in gold.labels(annotations)
    )
    return replace(
        talk,
        relations=tuple(sorted(items, key=lambda item: (item.relation.anchor, item.id))),
        sentence_reviews=gold_reviews(talk.outline.sentences, annotations, gold),
        disputes=(),
    )


def unseen_suggestions(
    connection: Connection, annotator: int, talks: Sequence[Talk]
) -> dict[int, list[Item]]:
    """Returns, by document, what is proposed to `annotator` in the sentences that the talks have as unseen.

    That is Talk's answer without gaps and guessed arguments.
    """
    offered: dict[int, list[Item]] = {talk.id: [] for talk in talks}
    unfinished = [
        talk for talk in talks if any(review.status == Status.UNSEEN for review in talk.sentence_reviews)
    ]
    marks = TalkMarks(connection, annotator, [talk.id for talk in unfinished], with_curated=False)
    for talk in unfinished:
        for item in open_suggestions(talk, marks.marks(talk.id)):
            if talk.review_at(item.relation.anchor[0]).status == Status.UNSEEN:
                offered[talk.id].append(item)
    return offered


def gold_reviews(
    sentences: Sequence[Sentence], annotations: DocumentAnnotations, gold: GoldPolicy
) -> tuple[Review, ...]:
    """Returns the review that counts for each sentence."""
    layers = [
        reviews_by_sentence(sentences, layer.reviews) for layer in gold.layers(annotations) or [Layer("")]
    ]
    return layers[0] if len(layers) == 1 else tuple(map(furthest, zip(*layers, strict=True)))
