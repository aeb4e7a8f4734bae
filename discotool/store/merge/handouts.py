"""Copies a part of a project into a new one, for one annotator."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple, Self, TypeVar

import orjson
from sqlalchemy import Connection, Table, select, union_all

from discotool.corpus.team import lineage
from discotool.corpus.team.feedback import Remark
from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.tasks import Task
from discotool.corpus.text.spans import token_indices
from discotool.corpus.text.splits import families
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Fields,
    among,
    annotator_id,
    insert_rows,
    new_uuid,
    shown_documents,
    visible,
)
from discotool.store.core.settings import BLIND, FEEDBACK, listed_key, read_setting, write_setting
from discotool.store.documents.document_list import titles
from discotool.store.documents.documents import (
    all_pairings,
    families_of,
    sentence_extents,
    texts,
    whole_documents,
)
from discotool.store.journal.journal import Journal
from discotool.store.journal.text_histories import TextHistories
from discotool.store.merge.copying import copy_rows
from discotool.store.merge.counterparts import links_to_check
from discotool.store.merge.dismissals import hand_out_dismissals
from discotool.store.merge.models import HandedModel, receive
from discotool.store.pairs import deriving
from discotool.store.pairs.curated import set_curated_language
from discotool.store.training import versions as model_versions

# What ties a relation to the project that it is in.
_UNTIED: Fields = dict.fromkeys(("source_id", "source_line", "merged", "via", "lent_to"))
_p = t.pairs.c
# How many documents, or families of them, are worked on at once. One at a time would take more memory, since
# the garbage that each new statement leaves is not collected before the transaction ends.
_BATCH = 50
_Item = TypeVar("_Item")


def rows_of_documents(connection: Connection, ids: Sequence[int]) -> list[int]:
    """Returns the queue rows that have a side in any of these documents."""
    with_them = among(_p.source_id, ids) | among(_p.target_id, ids)
    return list(connection.scalars(select(_p.id).where(with_them, visible(t.pairs))))


def documents_of_rows(connection: Connection, ids: Sequence[int]) -> list[int]:
    sides = connection.execute(select(_p.source_id, _p.target_id).where(among(_p.id, ids)).distinct())
    return sorted({id_ for row in sides for id_ in row if id_})


def handed_to(connection: Connection, name: str) -> set[int]:
    """Returns the documents that were handed to an annotator."""
    handed = select(t.assignments.c.document_id).join(t.annotators).where(t.annotators.c.name == name)
    return set(connection.scalars(shown_documents().where(t.documents.c.id.in_(handed))))


def is_line_for_line(connection: Connection, document_id: int) -> bool:
    """Whether the document is parallel text with one pair for each line, and so not a talk."""
    query = select(_p.source_start, _p.source_end).filter_by(source_id=document_id).where(visible(t.pairs))
    extents = connection.execute(query.where(_p.target_id.is_not(None))).all()
    text = texts(connection, [document_id])[document_id]
    lines = {line.strip() for line in text.split("\n")}
    return bool(extents) and all(text[start:end] in lines for start, end in extents)


@dataclass(frozen=True, kw_only=True)
class Order:
    """The task of one hand-out, and when it was set."""

    task: Task
    cycle: int
    handed: float
    # The documents in which its model has learned from other people's labels.
    primed: Collection[int]


class Feedback(NamedTuple):
    """What a hand-out needs of a `Remark`, without its relations, of which a corpus has too many to hold."""

    # Of the annotator's relation, or of the gold one that they missed.
    uuid: str
    gold_id: int | None
    gold_uuid: str | None
    by: str
    reason: str

    @classmethod
    def of(cls, remark: Remark, lead: str) -> Self:
        """A case that was settled without a ruling is credited to `lead`."""
        version = remark.version or remark.gold
        assert version
        return cls(
            uuid=version.uuid,
            gold_id=remark.gold.id if remark.gold else None,
            gold_uuid=remark.gold.uuid if remark.gold else None,
            by=remark.ruling.by if remark.ruling else lead,
            reason=remark.ruling.reason if remark.ruling else "",
        )


class HandOut:
    """Fills the new project `target`. Ids stay, so rows keep their numbers."""

    def __init__(self, source: Connection, target: Connection, name: str, pair_ids: Sequence[int]) -> None:
        self._source = source
        self._target = target
        self._pair_ids = pair_ids
        self.documents = documents_of_rows(source, pair_ids)
        # The annotator's id in this project, and in the new one.
        self._who = annotator_id(source, name)
        self._there = read_setting(target, "annotator")
        self._models: Sequence[HandedModel] = ()
        # The rows that say what was handed out, by table, without the annotator.
        self._notes: dict[Table, list[Fields]] = {}

    def copy_texts(self, *, blind: bool, models: Sequence[HandedModel] = ()) -> None:
        """Copies the texts, the pairs and the `models`, and unless `blind` also the models' output."""
        self._models = models
        # Before the pairs, since a new model makes their suggestions stale.
        for model in models:
            receive(self._target, model.version.language, model)
        uuid = self._source.scalar(select(t.annotators.c.uuid).filter_by(id=self._who))
        self._target.execute(t.annotators.update().values(uuid=uuid))
        self._target.execute(t.imports.insert(), {"id": 1, "paths": [], "finished": True, "touched": 0})
        self._copy(t.schemes)
        TextHistories(self._source).copy_to(self._target, self.documents)
        self._copy(t.documents, among(t.documents.c.id, self.documents), import_id=1)
        for table in (t.folded_texts, t.cues, t.merged_texts):
            self._copy(table, self._within(table))
        self._copy(t.sentences, self._within(t.sentences), lines=_words_only)
        derived = {"status": "unseen", "flags": 0, "steady_flags": 0, "confidence": None}
        unread = {"aligner": None, "score": None, "weak": False} if blind else {}
        self._copy(t.pairs, among(_p.id, self._pair_ids), import_id=1, **derived, **unread)
        if not blind:
            self._copy(t.lexicon)
            self._copy(t.links, among(t.links.c.pair_id, self._pair_ids))
            self._copy(t.suggestions, self._within(t.suggestions), source_id=None, source_line=None)
            self._copy(t.word_chances, self._within(t.word_chances))
            self._copy(t.settings, t.settings.c.key.startswith(listed_key("")))
            encoder = models[0].version.encoder if models else read_setting(self._source, "encoder")
            write_setting(self._target, "encoder", encoder)
        hand_out_dismissals(self._source, self._target, self.documents, blind=blind)
        write_setting(self._target, BLIND, blind)

    def copy_guidelines(self, *, keeping_secret: Collection[int]) -> None:
        """Copies the guidelines, without the examples from those documents and their translations."""
        self._copy(t.guidelines)
        secret = set().union(*families_of(self._source, keeping_secret))
        examples = self._source.execute(select(*t.examples.c["id", "document_id", "text"]))
        harmless = [example for example in examples if example.document_id not in secret]
        for id_ in secret:
            if not harmless:
                break
            text = texts(self._source, [id_])[id_]
            harmless = [example for example in harmless if example.text not in text]
        self._copy(t.examples, among(t.examples.c.id, (example.id for example in harmless)))

    def copy_own_work(self) -> None:
        def copy(table: Table, *conditions: Any, **changed: Any) -> None:
            theirs = table.c.annotator_id == self._who
            self._copy(table, theirs, *conditions, annotator_id=self._there, **changed)

        facing = t.decisions.c.against_id.is_(None) | among(t.decisions.c.against_id, self.documents)
        copy(t.relations, self._within(t.relations), t.relations.c.lineage != lineage.UNSEEN, **_UNTIED)
        copy(t.reviews, self._within(t.reviews), via=None, lent_to=None)
        copy(t.decisions, self._within(t.decisions), facing, via=None, lent_to=None)
        copy(t.link_edits, among(t.link_edits.c.pair_id, self._pair_ids))
        copy(t.counterparts, self._within(t.counterparts), among(t.counterparts.c.against_id, self.documents))
        copy(t.turns)

    def give_to_check(self, relations: Mapping[int, Sequence[int]]) -> None:
        """Copies relations into the checker's own layer, to keep, change or delete.

        `relations` has their ids, by document.
        """
        given = {"annotator_id": self._there, "lineage": lineage.GIVEN, "revision": 1, **_UNTIED}
        documents = set(self.documents)
        pairings = [pairing for pairing in all_pairings(self._source) if documents.issuperset(pairing)]
        linked = set(self._source.scalars(select(t.counterparts.c.document_id).distinct()))
        # A link joins two documents of one family, so those must get their new uuids together.
        for batch in _batches(families(relations, pairings)):
            members = set().union(*batch)
            chosen = among(t.relations.c.id, (id_ for member in members for id_ in relations.get(member, ())))
            uuids = {
                old: new_uuid() for old in self._source.scalars(select(t.relations.c.uuid).where(chosen))
            }
            self._copy(t.relations, chosen, uuid=uuids.get, **given)
            links = [
                link | {"annotator_id": self._there}
                for pairing in pairings
                if members.issuperset(pairing) and linked.intersection(pairing)
                for link in links_to_check(self._source, pairing, uuids)
            ]
            insert_rows(self._target, t.counterparts, links)

    def add_feedback(self, feedback: Mapping[int, Sequence[Feedback]]) -> None:
        """Adds the rulings and the gold relations. `feedback` has them by document."""
        gold = among(t.relations.c.id, (item.gold_id for item in chain(*feedback.values()) if item.gold_id))
        self._copy(t.relations, gold, annotator_id=annotator_id(self._target, GOLD), note="", **_UNTIED)
        adjudicator = cache(partial(annotator_id, self._target))
        for document_id, items in feedback.items():
            rulings = [
                {
                    "document_id": document_id,
                    "annotator_id": adjudicator(item.by),
                    "uuid": item.uuid,
                    "gold_uuid": item.gold_uuid,
                    "reason": item.reason,
                }
                for item in items
            ]
            insert_rows(self._target, t.rulings, rulings)
        write_setting(self._target, FEEDBACK, True)

    def finish(self, order: Order | None) -> None:
        """Notes in the new project what it is for. Feedback has no `order`."""
        for table in (t.tasks, t.work_states):
            self._copy(
                table, table.c.annotator_id == self._who, self._within(table), annotator_id=self._there
            )
        task = order.task if order else Task()
        set_curated_language(self._target, task.language)
        via = read_setting(self._target, "id")
        about = {"blind": task.blind, "checks": bool(task.check), "via": via}
        self._notes = {
            t.assignments: [about | {"document_id": id_} for id_ in self.documents],
            t.tasks: [row | {"via": via} for row in self._tasks(order)] if order else [],
        }
        for table, rows in self._notes.items():
            insert_rows(self._target, table, [row | {"annotator_id": self._there} for row in rows])
        deriving.refresh(self._target, self._there, whole_documents(self._target, self.documents))

    def note_in(self, journal: Journal) -> None:
        """Notes in the lead's project that the finished hand-out has been written."""
        for table, rows in self._notes.items():
            journal.insert_all(table, [row | {"annotator_id": self._who} for row in rows])
        # Statistics compares the work with the model that assisted it.
        for model in self._models:
            model_versions.never_prune(journal.connection, model.version)

    def _tasks(self, order: Order) -> list[Fields]:
        task = order.task
        parts: dict[int, list[int]] = {}
        for batch in _batches(self.documents):
            parts |= _parts_in_pairs(self._target, batch)
        return [
            {
                "document_id": document.id,
                "cycle": order.cycle,
                "handed": order.handed,
                "language": task.language,
                "covers": task.covers,
                "message": task.message,
                "blind": task.blind,
                "checks": task.check,
                "for_reading": task.language not in (None, document.language),
                "sentences": parts.get(document.id),
                "primed": document.id in order.primed,
            }
            for document in titles(self._target)
        ]

    def _copy(self, table: Table, *conditions: Any, **changed: Any) -> None:
        copy_rows(self._source, self._target, table, *conditions, **changed)

    def _within(self, table: Table) -> Any:
        return among(table.c.document_id, self.documents)


def _batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def _parts_in_pairs(connection: Connection, documents: Sequence[int]) -> dict[int, list[int]]:
    """Returns the indices of the sentences that lie in any pair, for each document where not all do."""
    query = union_all(
        select(_p.source_id, _p.source_start, _p.source_end).where(among(_p.source_id, documents)),
        select(_p.target_id, _p.target_start, _p.target_end).where(among(_p.target_id, documents)),
    )
    sides = defaultdict(list)
    for id_, start, end in connection.execute(query).all():
        sides[id_].append((start, end))
    parts = {}
    for id_, sentences in sentence_extents(connection, documents).items():
        indices = token_indices(tuple(sides[id_]), sentences)
        if len(indices) < len(sentences):
            parts[id_] = indices
    return parts


def _words_only(stored: str) -> str:
    """Keeps only the words in a JSON list of DISRPT lines, since all else there may hold annotations."""
    rows = (line.split("\t") for line in orjson.loads(stored) if not line.startswith("#"))
    lines = [
        "\t".join([*row[:2], *"_" * 7, "SpaceAfter=No" if "SpaceAfter=No" in row[-1] else "_"])
        for row in rows
    ]
    return orjson.dumps(lines).decode()
