"""Sorts the annotators' relations into groups, one for each case, and finds each group's gold relation."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.matching import is_closer, likeness, match, possible_matches
from discotool.corpus.team.versions import RelationVersion, Ruling


@dataclass(eq=False, kw_only=True)
class Group:
    """The versions of one relation, at most one by each annotator, and what was decided about them."""

    versions: dict[str, RelationVersion]
    ruling: Ruling | None = None
    gold: RelationVersion | None = None
    is_decided: bool = False
    # Whether it has a version that nobody has weighed against its gold relation.
    is_contested: bool = False


def grouped(layers: Sequence[Sequence[RelationVersion]]) -> list[Group]:
    """Returns the groups of the annotators' relations, whatever was decided about them."""
    return _united(_closely_matched(layers), len(layers))


def grouped_with_gold(
    layers: Sequence[Sequence[RelationVersion]],
    gold: Sequence[RelationVersion],
    rulings: Mapping[str, Ruling],
    is_reviewed_in_gold: Callable[[Relation], bool],
) -> list[Group]:
    """Returns the groups of the annotators' relations, each with its ruling and its gold relation.

    A decision holds for the versions that it names, and for those that match them closely. It never takes in
    a version that shares only one argument, since that may be a second relation.
    """
    groups = _closely_matched(layers)
    by_uuid = {version.uuid: version for version in gold}
    for group in groups:
        group.ruling = _ruling_on(group, rulings, by_uuid)
        if group.ruling and group.ruling.gold:
            group.gold = by_uuid.get(group.ruling.gold)
    ruled = {group.gold.uuid for group in groups if group.gold}
    loose = [version for version in gold if version.uuid not in ruled]
    unruled = [group for group in groups if not group.ruling]
    for group, version in _paired(unruled, [version for version in loose if version.uuid not in rulings]):
        group.gold = version
    for group in groups:
        relations = (version.relation for version in group.versions.values())
        group.is_decided = bool(group.ruling or group.gold) or any(map(is_reviewed_in_gold, relations))
    groups = _united(groups, len(layers))
    # A ruling under a gold relation's own uuid says that the annotators lack that relation.
    groups += [
        Group(versions={}, ruling=rulings[version.uuid], gold=version, is_decided=True)
        for version in loose
        if version.uuid in rulings
    ]
    if _share_gold(groups, gold):
        return _united(groups, len(layers))
    return groups


def is_another_relation(
    gold: RelationVersion, its_versions: Iterable[RelationVersion], versions: Collection[RelationVersion]
) -> bool:
    """Whether `gold` is another relation than `versions`, since one annotator has both.

    That annotator's version among `its_versions` must match `gold` at least as well as their other one.
    """
    relations = {version.author: version.relation for version in versions}
    return any(
        version.author in relations
        and likeness(gold.relation, version.relation)
        and not is_closer(gold.relation, relations[version.author], than=version.relation)
        for version in its_versions
    )


def _closely_matched(layers: Iterable[Sequence[RelationVersion]]) -> list[Group]:
    groups: list[Group] = []
    for versions in layers:
        pairs = _paired(groups, versions)
        for group, version in pairs:
            group.versions[version.author] = version
        placed = {version.id for _, version in pairs}
        groups += [Group(versions={new.author: new}) for new in versions if new.id not in placed]
    return groups


def _paired(
    groups: Sequence[Group], versions: Sequence[RelationVersion]
) -> list[tuple[Group, RelationVersion]]:
    """Pairs one layer's relations with the groups that they match closely, each at most once."""
    paired: dict[Group, RelationVersion] = {}
    left = list(versions)
    for name in sorted({name for group in groups for name in group.versions}):
        if not left:
            break
        free = [group for group in groups if name in group.versions and group not in paired]
        pairs = match([group.versions[name].relation for group in free], [new.relation for new in left])
        paired |= {free[i]: left[j] for i, j in pairs}
        taken = {j for _, j in pairs}
        left = [version for j, version in enumerate(left) if j not in taken]
    return list(paired.items())


def _ruling_on(
    group: Group, rulings: Mapping[str, Ruling], gold: Mapping[str, RelationVersion]
) -> Ruling | None:
    """Returns the group's ruling.

    A version that was moved here brings the ruling on its old place along, so a ruling whose gold relation
    lies here comes first.
    """
    found = [rulings[version.uuid] for version in group.versions.values() if version.uuid in rulings]
    if len(set(found)) > 1:
        for ruling in found:
            taken = gold.get(ruling.gold or "")
            if taken and any(likeness(taken.relation, given.relation) for given in group.versions.values()):
                return ruling
    return found[0] if found else None


def _united(groups: Sequence[Group], annotators: int) -> list[Group]:
    """Unites the groups of different annotators whose relations match in any way, the best match first."""
    incomplete = [group for group in groups if len(group.versions) < annotators]
    homes = [group for group in incomplete for _ in group.versions]
    relations = [version.relation for group in incomplete for version in group.versions.values()]
    # By each group that was united with another, the one that took it in.
    absorbed: dict[Group, Group] = {}

    def home_of(index: int) -> Group:
        home = homes[index]
        while home in absorbed:
            home = absorbed[home]
        return home

    for _, i, j in possible_matches(relations, relations):
        first = home_of(i)
        second = home_of(j)
        if not _may_unite(first, second):
            continue
        first.versions |= second.versions
        first.ruling = first.ruling or second.ruling
        first.is_decided |= second.is_decided
        first.is_contested |= second.is_contested
        absorbed[second] = first
    return [group for group in groups if group not in absorbed]


def _may_unite(first: Group, second: Group) -> bool:
    """Whether the groups have no annotator in common, and uniting them would change no decision."""
    if first.versions.keys() & second.versions.keys() or first.gold != second.gold:
        return False
    if first.gold and not (first.ruling and second.ruling):
        return True
    return first.ruling == second.ruling and first.is_decided == second.is_decided


def _share_gold(groups: Sequence[Group], gold: Sequence[RelationVersion]) -> bool:
    """Gives each group without a gold relation the one that lies at its place, so that none gets a second.

    Returns whether any group got one.
    """
    versions_of: dict[int, list[RelationVersion]] = defaultdict(list)
    for group in groups:
        if group.gold:
            versions_of[group.gold.id] += group.versions.values()
    missed = {group.gold for group in groups if not group.versions}
    waiting = [group for group in groups if not group.gold]
    homes = [group for group in waiting for _ in group.versions]
    relations = [version.relation for group in waiting for version in group.versions.values()]
    for alike, i, j in possible_matches(relations, [version.relation for version in gold]):
        group = homes[i]
        found = gold[j]
        if group.gold or (found in missed and not alike.is_close):
            continue
        if not is_another_relation(found, versions_of[found.id], group.versions.values()):
            group.gold = found
            group.is_contested = not group.is_decided
            group.is_decided = True
            versions_of[found.id] += group.versions.values()
    return any(group.gold for group in waiting)
