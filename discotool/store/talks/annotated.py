"""A document's sentences with their annotations, for export and training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Review, Status, reviews_by_sentence
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.team.layers import DocumentAnnotations, GoldPolicy, Layer
from discotool.corpus.team.reviews import furthest
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.training.examples import by_anchor, by_sentence
from discotool.store.talks.loading import load_outline, load_suggestions, load_talk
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


def annotated(
    connection: Connection,
    document_id: int,
    annotator: int,
    gold: GoldPolicy,
    *,
    proposals: Callable[[Item], bool] | None = None,
) -> tuple[str, list[AnnotatedSentence]]:
    """Returns the text, and its sentences with the gold labels.

    `proposals` chooses among those that `annotator` left open in unseen sentences. Without it there are none.
    """
    (annotations,) = load_annotations(connection, [document_id])
    outline = load_outline(connection, document_id)
    sentences = outline.sentences
    versions = gold.labels(annotations)
    labels = [version.relation for version in versions]
    # By identity, since two relations can be equal.
    uuids = {id(version.relation): version.uuid for version in versions}
    reviews = _gold_reviews(sentences, annotations, gold)
    offered = []
    if proposals and any(review.status == Status.UNSEEN for review in reviews):
        talk = with_gold(load_talk(connection, annotator, document_id, outline), annotations, gold)
        offered = [
            item.relation for item in unseen_suggestions(connection, annotator, talk) if proposals(item)
        ]
    relations = by_sentence(sentences, (relation for relation in labels if relation.is_connective))
    anchored = by_anchor(sentences, labels)
    suggestions = by_sentence(sentences, offered)
    anchored_suggestions = by_anchor(sentences, offered)
    return outline.text, [
        AnnotatedSentence(
            sentence=sentences[index],
            review=review,
            relations=relations[index],
            suggestions=suggestions[index] if review.status == Status.UNSEEN else [],
            anchored=anchored[index],
            anchored_suggestions=anchored_suggestions[index] if review.status == Status.UNSEEN else [],
            uuids=[uuids[id(relation)] for relation in anchored[index]],
        )
        for index, review in enumerate(reviews)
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
        )
        for version in gold.labels(annotations)
    )
    return replace(
        talk,
        relations=tuple(sorted(items, key=lambda item: (item.relation.anchor, item.id))),
        sentence_reviews=_gold_reviews(talk.outline.sentences, annotations, gold),
        disputes=(),
    )


def unseen_suggestions(connection: Connection, annotator: int, gold: Talk) -> list[Item]:
    """Returns what is proposed to `annotator`, but for sentences that anybody in the gold has reviewed."""
    items = load_suggestions(connection, annotator, gold)
    return [item for item in items if gold.review_at(item.relation.anchor[0]).status == Status.UNSEEN]


def _gold_reviews(
    sentences: Sequence[Sentence], annotations: DocumentAnnotations, gold: GoldPolicy
) -> tuple[Review, ...]:
    layers = [
        reviews_by_sentence(sentences, layer.reviews) for layer in gold.layers(annotations) or [Layer("")]
    ]
    return tuple(map(furthest, zip(*layers, strict=True)))
