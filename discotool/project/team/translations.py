"""What the translations of a document have at each of its cases, for whoever adjudicates them."""

from dataclasses import dataclass

from discotool.corpus.relations.counterparts import Absence, Couple, Member
from discotool.corpus.team.layers import Case, DocumentAnnotations, GoldPolicy
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.spans import Piece, overlaps
from discotool.project.file.opening import ProjectFile
from discotool.store.pairs.loading import extent_in, pairs_of_document
from discotool.store.talks.counterparts import load_couples
from discotool.store.talks.loading import pairings
from discotool.store.team.layers import load_annotations


@dataclass(frozen=True, kw_only=True)
class Translation:
    """The sentences that translate a case, and the case that is its counterpart there."""

    document: DocumentAnnotations
    extent: Piece
    counterpart: Case | None
    # Why it has no counterpart, if that is known.
    absence: Absence | None


@dataclass(frozen=True, kw_only=True)
class _Paired:
    other: DocumentAnnotations
    # The other document's side in their pairs.
    side: int
    # Each pair's extent in this document, and in the other.
    extents: list[tuple[Piece, Piece]]
    # By the id of each version of each of this document's cases.
    couples: dict[int, Couple]


class Translations:
    """Links a document's cases to those of each translation, an open case by its fullest version."""

    def __init__(self, project: ProjectFile, document: DocumentAnnotations) -> None:
        self.document_id = document.id
        self._paired: list[_Paired] = []
        with project.store.read() as connection:
            found = pairings(connection, document.id)
            rows = pairs_of_document(connection, document.id) if found else ()
            for pairing in found:
                side = 1 - pairing.index(document.id)
                (other,) = load_annotations(connection, [pairing[side]])
                members = [_members(document), _members(other)]
                couples = load_couples(connection, pairing, GoldPolicy(), members if side else members[::-1])
                by_id = {
                    version.id: couple
                    for couple in couples
                    if (member := couple.members[1 - side])
                    for version in document.case_of[member.id or 0].every
                }
                extents = [
                    (extent_in(row, document.id), extent_in(row, other.id))
                    for row in rows
                    if (row.source_id, row.target_id) == pairing
                ]
                self._paired.append(_Paired(other=other, side=side, extents=extents, couples=by_id))

    def of(self, case: Case) -> list[Translation]:
        """Returns what each translation has at the case. One that leaves its sentences out is not listed."""
        relations = [version.relation for version in case.every]
        pieces = tuple(
            piece for relation in relations for piece in relation.signal + relation.arg1 + relation.arg2
        )
        translations = []
        for paired in self._paired:
            couples = (paired.couples[version.id] for version in case.every if version.id in paired.couples)
            couple = next(couples, None)
            member = couple.members[paired.side] if couple else None
            facing = [there for here, there in paired.extents if overlaps((here,), pieces)]
            if member:
                facing += member.relation.signal + member.relation.arg1 + member.relation.arg2
            if extent := hull(facing):
                translations.append(
                    Translation(
                        document=paired.other,
                        extent=extent,
                        counterpart=paired.other.case_of[member.id or 0] if member else None,
                        absence=couple.absence if couple else None,
                    )
                )
        return translations


def _members(document: DocumentAnnotations) -> list[Member]:
    """Returns a version of each case that is not ruled out."""
    standing = (case.gold or case.fullest for case in document.cases if case.gold or not case.settled)
    by_id = {version.id: version for version in standing}
    return [Member(version.relation, version.uuid, version.id) for version in by_id.values()]
