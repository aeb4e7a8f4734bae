"""The counterparts that keep another sense than a connective in Pairs, and the edit that mends them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discotool.corpus.changes import Changes
from discotool.corpus.pairs.pair import Mark, Pair
from discotool.corpus.relations.counterparts import Member, reversed_sense
from discotool.corpus.text.spans import span_text
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import counted
from discotool.project.talks.insertions import insertions
from discotool.store.core.rows import relation_fields
from discotool.store.core.settings import load_scheme
from discotool.store.documents import documents
from discotool.store.edits.annotations import Edit, Write
from discotool.store.edits.writes import places_of
from discotool.store.talks.nearby import counterparts_of, members_at


@dataclass(frozen=True, kw_only=True)
class OtherSense:
    """A counterpart whose sense is not that of the relation which it translates."""

    document_id: int
    language: str
    member: Member
    # Its connective, which is empty if it has none.
    words: str
    # The sense that would make it agree.
    sense: str


def other_senses(project: ProjectFile, pair: Pair, mark: Mark) -> list[OtherSense]:
    """Returns the counterparts of an accepted connective that have another sense.

    They include implicit relations, and those in the translations that the pair does not show.
    """
    if not (mark.relation_id and mark.sense):
        return []
    annotator = project.store.annotator
    first_id = pair.sides[mark.side].document_id
    found = []
    with project.store.read() as connection:
        scheme = load_scheme(connection)
        here = members_at(connection, annotator, (first_id, *mark.span[0]))
        waiting = [(first_id, member, mark.sense) for member in here if member.id == mark.relation_id]
        reached = {first_id}
        while waiting:
            document_id, member, sense = waiting.pop(0)
            for other in list(counterparts_of(connection, annotator, document_id, member, reached)):
                relation = other.member.relation
                wanted = reversed_sense(sense, scheme) if other.is_swapped else sense
                reached.add(other.document_id)
                waiting.append((other.document_id, other.member, wanted))
                if relation.senses and wanted not in relation.senses:
                    text = documents.texts(connection, [other.document_id])[other.document_id]
                    found.append(
                        OtherSense(
                            document_id=other.document_id,
                            language=documents.language_of(connection, other.document_id),
                            member=other.member,
                            words=span_text(relation.signal, text),
                            sense=wanted,
                        )
                    )
    return found


def give_senses(project: ProjectFile, pair: Pair, others: Sequence[OtherSense]) -> Changes | None:
    """Replaces the first sense of these counterparts, as one undo step. An inserted connective follows it."""
    writes = []
    places = []
    for other in others:
        relation = other.member.relation
        changed = replace(relation, senses=(other.sense, *relation.senses[1:]))
        changed = insertions(project, other.language, project_scheme(project)).fitted(changed)
        writes.append(Write(other.document_id, (relation.anchor,), other.member.id, relation_fields(changed)))
        places += places_of(other.document_id, relation)
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        edit.write(writes)
        return edit.record(f"Give {counted(len(others), 'counterpart')} the sense", places, pair_id=pair.id)
