"""Reads the counterparts of two paired documents, for the gold or for one annotator."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from sqlalchemy import Connection, select

from discotool.corpus.relations.absences import Absences
from discotool.corpus.relations.counterparts import Couple, Linker, Member, RelationLink, WordLinks
from discotool.corpus.team.layers import GOLD, DocumentAnnotations, GoldPolicy
from discotool.corpus.text.bitext import Row
from discotool.store.core import tables as t
from discotool.store.core.rows import annotator_names, gold_id
from discotool.store.pairs.loading import EVERYBODY, drawn_links, link_edits, load_rows
from discotool.store.team.gold_pairs import without_counterpart
from discotool.store.team.layers import load_annotations

# The ids of a source and its target.
Pairing = tuple[int, int]


class PairedDocuments:
    """All that links a source to its target, for the gold or one annotator. It is read once."""

    def __init__(
        self, connection: Connection, documents: Sequence[DocumentAnnotations], gold: GoldPolicy
    ) -> None:
        source, target = documents
        pairing = source.id, target.id
        self._documents = documents
        self._gold = gold
        self.word_links, self.rows = load_word_links(connection, layer_id(connection, gold), pairing)
        reviews = [[layer.reviews for layer in gold.layers(document)] for document in documents]
        self._absences = Absences(self.rows, self.word_links, reviews)
        self._stored = load_stored_links(connection, pairing, gold)
        self._linker = Linker(self.word_links)

    def couples(self, members: Sequence[Sequence[Member]] | None = None) -> list[Couple]:
        """Returns every relation with its counterpart, or with the reason why it has none.

        The relations are the gold's without its open disputes, unless `members` gives those of each side.
        """
        if members is None:
            members = [_members(document, self._gold) for document in self._documents]
        couples = self._linker.couples(members, self._stored, self._absences.is_finished)
        return self._absences.explained(couples)


def load_couples(
    connection: Connection,
    pairing: Pairing,
    gold: GoldPolicy,
    members: Sequence[Sequence[Member]] | None = None,
) -> list[Couple]:
    """Returns the `PairedDocuments.couples` of two documents that are not read yet."""
    return PairedDocuments(connection, _documents(connection, pairing), gold).couples(members)


def aligned_pairs(connection: Connection, pairing: Pairing) -> set[int]:
    """Returns the ids of the pairs that an aligner has been over, whether or not it found any link."""
    query = select(t.pairs.c.id).filter_by(source_id=pairing[0], target_id=pairing[1])
    return set(connection.scalars(query.where(t.pairs.c.aligner.is_not(None))))


def layer_id(connection: Connection, gold: GoldPolicy) -> int:
    """Returns the id of the annotator whose word links count under this policy."""
    if gold.only:
        return connection.execute(select(t.annotators.c.id).filter_by(name=gold.only)).scalar_one()
    return gold_id(connection) or EVERYBODY


def policy_of(connection: Connection, annotator: int) -> GoldPolicy:
    """Returns the policy that gives the layer of `annotator`, who may be the gold."""
    name = annotator_names(connection)[annotator]
    return GoldPolicy(only=None if name == GOLD else name)


def load_word_links(
    connection: Connection, annotator: int, pairing: Pairing, ids: Sequence[int] | None = None
) -> tuple[WordLinks, list[Row]]:
    """Returns the word links between two documents as `annotator` has them, and their pairs.

    `ids` limits them to those pairs.
    """
    if ids is None:
        ids = list(
            connection.scalars(select(t.pairs.c.id).filter_by(source_id=pairing[0], target_id=pairing[1]))
        )
    rows = load_rows(connection, annotator, pairing, ids)
    edits = link_edits(connection, annotator, [row.pair_id or 0 for row in rows])
    alone = without_counterpart(connection, annotator, pairing)
    word_links = WordLinks(
        links=[link for row in rows for link in row.links],
        drawn=frozenset(link for made in edits.values() for link in drawn_links(made)),
        alone=(frozenset(alone[pairing[0]]), frozenset(alone[pairing[1]])),
    )
    return word_links, rows


def load_stored_links(connection: Connection, pairing: Pairing, gold: GoldPolicy) -> list[RelationLink]:
    """Returns the stored links of the gold or of one annotator, the one that counts most first."""
    rows = list(_rows(connection, pairing))
    if gold.only or not rows:
        return [link for author, link in rows if author == gold.only]
    return _in_the_gold(rows, _documents(connection, pairing), gold.prefer)


def _documents(connection: Connection, pairing: Pairing) -> list[DocumentAnnotations]:
    by_id = {document.id: document for document in load_annotations(connection, pairing)}
    return [by_id[id_] for id_ in pairing]


def _members(document: DocumentAnnotations, gold: GoldPolicy) -> list[Member]:
    versions = gold.labels(document) if gold.only else document.gold(gold.prefer)[0]
    return [Member(version.relation, version.uuid, version.id) for version in versions]


def _rows(connection: Connection, pairing: Pairing) -> Iterator[tuple[str, RelationLink]]:
    """Yields each stored link with its author: confirmed ones first, and of those the newest first."""
    c = t.counterparts.c
    query = select(t.counterparts, t.annotators.c.name).join(t.annotators)
    between = query.where(c.document_id.in_(pairing), c.against_id.in_(pairing))
    for row in connection.execute(between.order_by(c.confirmed.desc(), c.id.desc())):
        uuids = (row.uuid, row.other_uuid) if row.document_id == pairing[0] else (row.other_uuid, row.uuid)
        yield row.name, RelationLink(uuids, row.confirmed)


def _in_the_gold(
    rows: Sequence[tuple[str, RelationLink]], documents: Sequence[DocumentAnnotations], prefer: str | None
) -> list[RelationLink]:
    """Moves everybody's links from their own relations to those that stand for them as gold."""
    source, target = (_standing(document, prefer) for document in documents)
    by_rank: dict[str | None, list[RelationLink]] = {GOLD: [], prefer: []}
    others = []
    for author, link in rows:
        first, second = link.uuids
        moved = link._replace(uuids=(source.get(first or "", first), target.get(second or "", second)))
        if link.confirmed and author in by_rank:
            by_rank[author].append(moved)
        else:
            others.append((author, moved))
    return [*chain.from_iterable(by_rank.values()), *_doubted_where_contested(others)]


def _standing(document: DocumentAnnotations, prefer: str | None) -> Mapping[str, str]:
    """By the uuid of any version of a relation, the uuid of the version that stands as gold."""
    if len(document.layers) < 2 and not document.rulings:
        return {}
    standing = {version.uuid for version in document.gold(prefer)[0]}
    found = {uuid: ruling.gold for uuid, ruling in document.rulings.items() if ruling.gold}
    for case in document.cases:
        if uuid := next((version.uuid for version in case.every if version.uuid in standing), None):
            found |= {version.uuid: uuid for version in case.every}
    return found


def _doubted_where_contested(links: Sequence[tuple[str, RelationLink]]) -> list[RelationLink]:
    """A link on which annotators disagree is unconfirmed until somebody confirms it in the gold."""
    opinions: dict[str, dict[str, RelationLink]] = {}
    for author, link in links:
        for uuid in filter(None, link.uuids if link.confirmed else ()):
            opinions.setdefault(uuid, {}).setdefault(author, link)
    contested = {uuid for uuid, by_author in opinions.items() if len(set(by_author.values())) > 1}
    return [
        link._replace(confirmed=False) if contested.intersection(link.uuids) else link for _, link in links
    ]
