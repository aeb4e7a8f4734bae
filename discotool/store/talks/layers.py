"""Loads a document with the gold's relations, or with one annotator's, whoever is annotating."""

from collections.abc import Iterable

from sqlalchemy import Connection

from discotool.corpus.relations.origins import State
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.team.layers import DocumentAnnotations, GoldPolicy, RelationVersion
from discotool.corpus.text.spans import Span
from discotool.store.talks.annotated import gold_reviews
from discotool.store.talks.loading import load_outline
from discotool.store.team.layers import load_annotations


def load_layer(connection: Connection, document_id: int, annotator: str | None) -> Talk:
    """Returns the talk of the annotator with that name, or with None the gold and its open disputes."""
    (annotations,) = load_annotations(connection, [document_id])
    outline = load_outline(connection, document_id)
    policy = GoldPolicy(only=annotator)
    versions, disputes = (policy.labels(annotations), []) if annotator else annotations.gold()
    return Talk(
        id=document_id,
        name=annotations.name,
        outline=outline,
        relations=_items(versions, State.ACCEPTED),
        imported=(),
        refused=refused_places(annotations, policy),
        sentence_reviews=gold_reviews(outline.sentences, annotations, policy),
        cues=(),
        disputes=_items((case.fullest for case in disputes if not case.contested), State.SUGGESTED),
    )


def refused_places(annotations: DocumentAnnotations, policy: GoldPolicy) -> frozenset[Span]:
    """Returns the places of the proposals that were turned down in any layer that counts."""
    return frozenset(place for layer in policy.layers(annotations) for place in layer.refused)


def _items(versions: Iterable[RelationVersion], state: State) -> tuple[Item, ...]:
    in_order = sorted(versions, key=lambda version: (version.relation.anchor, version.id))
    return tuple(
        Item(version.relation, state, "", id=version.id, author=version.author, uuid=version.uuid)
        for version in in_order
    )
