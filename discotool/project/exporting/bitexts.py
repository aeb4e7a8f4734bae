"""Reads a published text with its translation: their pairs, and which relation translates which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discotool.corpus.pairs.pair import Pair
from discotool.corpus.publishing import PublishedText
from discotool.corpus.relations.counterparts import Couple
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.store.talks.counterparts import load_couples
from discotool.store.team.gold_pairs import pairs_between


@dataclass(frozen=True, kw_only=True)
class Bitext:
    # The source, then the target.
    texts: Sequence[PublishedText]
    pairs: Sequence[Pair]
    couples: Sequence[Couple]

    def is_labelled(self, pair: Pair) -> bool:
        """Whether both sides of the pair are in the subset."""
        sides = zip(self.texts, pair.sides, strict=True)
        return all(text.provenance_at(side.extent).is_labelled for text, side in sides)


def load_bitext(project: ProjectFile, request: ExportRequest, texts: Sequence[PublishedText]) -> Bitext:
    source, target = texts
    with project.store.read() as connection:
        pairs = pairs_between(connection, source.id, target.id, request.gold.only)
    return Bitext(texts=texts, pairs=pairs, couples=published_couples(project, request, texts))


def published_couples(
    project: ProjectFile, request: ExportRequest, texts: Sequence[PublishedText]
) -> list[Couple]:
    """Returns each published relation of a source and its target with its counterpart.

    A relation whose counterpart is not published stands alone, with no `absence`. It takes no other instead.
    """
    source, target = texts
    uuids = {published.uuid for text in texts for published in text.relations}
    if not uuids:
        return []
    with project.store.read() as connection:
        found = load_couples(
            connection, (source.id, target.id), request.gold, [source.members, target.members]
        )
    couples = []
    for couple in found:
        first, second = (member if member and member.uuid in uuids else None for member in couple.members)
        if (first, second) == couple.members:
            couples.append(couple)
        elif first or second:
            couples.append(replace(couple, members=(first, second), confirmed=False))
    return couples
