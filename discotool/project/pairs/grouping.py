"""Grouped review: decides similar suggestions together. Each decision is one undo step."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from discotool.corpus.changes import Changes
from discotool.corpus.pairs.groups import SET_ASIDE, Group, Verdict, likeness
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.concordance import Hit, Line
from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.corpus.relations.origins import PROJECTION, State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Piece, Span, char_span, overlaps
from discotool.corpus.text.spelling import lower_case
from discotool.project.file.backing_up import before_bulk_edit
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.models.encoders import current_encoder, locate
from discotool.project.pairs import browsing
from discotool.project.pairs.connective_lists import connective_list, list_edits
from discotool.project.reports import counted
from discotool.store.edits.annotations import Edit
from discotool.store.edits.writes import keeping_hits, rejecting_hits
from discotool.store.journal import journal
from discotool.store.pairs import groups
from discotool.store.pairs.groups import Member
from discotool.store.team.disputes import require_undisputed

__all__ = ["Member"]

_BATCH, _SCREENFUL = 50, 10
_VERBS = {Verdict.ACCEPT: "Accept", Verdict.REJECT: "Reject", Verdict.ALONE: "Accept without counterpart"}

# A side's number, a word from its language's list of connectives, and the word's offsets.
_Candidate = tuple[int, str, Piece]


@dataclass(frozen=True, kw_only=True)
class GroupCase:
    """A member of a group, as one concordance line per side. A side with no connective has the state None."""

    member: Member
    lines: tuple[Line, ...]
    states: tuple[State | None, ...]
    # The type that each side's connective would be accepted with.
    types: tuple[str | None, ...]
    confidence: float | None = None
    # The side whose connective is tentative, and so is shown but not decided.
    tentative: int | None = None


class GroupedReview:
    """Lists and decides the groups. If `picked` names a list in the queue, only its pairs are included."""

    def __init__(self, project: ProjectFile, picked: str = "") -> None:
        self._project, self.picked = project, picked
        # The list edits and re-segmentations that the cached candidates were found with.
        self._conditions: object = None
        self._candidates: dict[int, tuple[tuple[str, ...], list[_Candidate]]] = {}
        self._negatives: dict[Group, list[int]] = {}

    def groups(self) -> list[tuple[Group, int]]:
        """Returns the groups with their sizes, largest first."""
        with self._project.store.read() as connection:
            sizes = groups.group_sizes(connection, self.picked)
        return [(Group.of(key), size) for key, size in Counter(sizes).most_common()]

    def negative_groups(self, progress: Progress = silent) -> list[tuple[Group, int]]:
        """Groups the pairs that have no suggestion by a word in them from the list of connectives.

        If a pair has several such words, the one that is left untagged least often is used, since it is the
        likeliest to be a missed connective.
        """
        edits = [list_edits(self._project, language) for language in languages(self._project)]
        with self._project.store.read() as connection:
            ids, recuts = groups.without_suggestions(connection, self.picked), journal.recuts(connection)
        if self._conditions != (edits, recuts):
            self._conditions, self._candidates = (edits, recuts), {}
        self._find_candidates([id_ for id_ in ids if id_ not in self._candidates], progress)
        found = {id_: self._candidates[id_] for id_ in ids if id_ in self._candidates}
        uses = Counter(
            (tags[side], word) for tags, candidates in found.values() for side, word, _ in candidates
        )
        by_word = defaultdict(list)
        for id_, (tags, candidates) in found.items():
            candidates.sort(key=lambda candidate: uses[tags[candidate[0]], candidate[1]])
            by_word[tags, *(candidates[0][:2] if candidates else (0, ""))].append(id_)
        self._negatives = {
            Group(
                tags, tuple(word if n == side else "" for n in range(len(tags))), (), negative=True
            ): pair_ids
            for (tags, side, word), pair_ids in by_word.items()
        }
        return Counter({group: len(pair_ids) for group, pair_ids in self._negatives.items()}).most_common()

    def members(self, group: Group) -> list[Member]:
        """Returns the group's undecided members, the least confident first."""
        with self._project.store.read() as connection:
            if not group.negative:
                return groups.members(connection, group, self.picked)
            ids = groups.without_suggestions(connection, self.picked, self._negatives.get(group, ()))
        return [(id_, 0) for id_ in ids]

    def cases(self, group: Group, members: Sequence[Member]) -> list[GroupCase]:
        pairs = {pair.id: pair for pair in browsing.pairs(self._project, list(dict(members)))}
        made = (self._case(group, pairs[member[0]], member) for member in members if member[0] in pairs)
        return list(filter(None, made))

    def decide(
        self,
        group: Group,
        chosen: Sequence[Member],
        unticked: Sequence[Member] = (),
        *,
        verdict: Verdict = Verdict.ACCEPT,
        sense: str | None = None,
    ) -> Changes | None:
        """Decides those of `chosen` that are still in the group, and returns the step's changes.

        The pairs of the `unticked` are set aside for the queue. A connective that is accepted already
        is never rejected here, and keeps a sense that a curator gave it. Accepting the last sure
        proposal of a pair makes it bulk-accepted. A rejection says nothing of the rest of the sentence.
        """
        aside = {pair_id for pair_id, _ in unticked}
        has_models = locate(current_encoder(self._project)) is not None
        if len(chosen) > _SCREENFUL:
            before_bulk_edit(self._project)
        with self._project.store.gesture() as connection:
            edit = Edit(connection, self._project.store.annotator)
            if group.negative:
                done = set(groups.without_suggestions(connection, self.picked, dict(chosen)))
                decided = [member for member in chosen if member[0] in done]
            else:
                still = set(groups.members(connection, group, self.picked))
                decided = [member for member in chosen if member in still]
                hits, done = groups.connectives(connection, decided)
                spans = [(hit.document_id, hit.span) for hit in hits if not hit.relation_id]
                require_undisputed(connection, edit.annotator, spans)
                _carry_out(edit, hits, verdict, sense)
                if verdict == Verdict.REJECT:
                    done = set()
                elif has_models:
                    done -= groups.unread_among(connection, self._project.store.annotator, done)
            sides = groups.sides_of(connection, dict(decided))
            edit.accept_in_bulk(place for id_ in sorted(done - aside) for place in sides[id_])
            edit.pick(SET_ASIDE, sorted(aside))
            name = f"{_VERBS[verdict]} {len(decided):,} like {group.title}"
            return edit.record(
                name if decided else f"Set {counted(len(aside), 'pair')} aside",
                [place for places in sides.values() for place in places],
                pair_id=min([*sides, *aside], default=None),
            )

    def _case(self, group: Group, pair: Pair, member: Member) -> GroupCase | None:
        spans: list[Span] = [()] * len(pair.sides)
        states: list[State | None] = [None] * len(pair.sides)
        types: list[str | None] = [None] * len(pair.sides)
        sure, tentative = [], None
        if group.negative:
            for side, _, piece in self._candidates.get(pair.id, ((), []))[1][:1]:
                spans[side] = (piece,)
        else:
            match = next(iter(match_pair(pair)[member[1] :]), None)
            if match is None or likeness(pair, match) != group.key:
                return None
            for mark in match.marks:
                if mark.faint:
                    continue
                spans[mark.side] = mark.span
                states[mark.side] = mark.state
                if mark.tentative:
                    tentative = mark.side
                    continue
                types[mark.side] = mark.type
                if mark.confidence is not None:
                    sure.append(mark.confidence)
        if len(spans) > 1 and any(spans) and not all(spans):
            side = int(not spans[0])
            spans[1 - side] = (_facing(pair, side, spans[side]),)
        lines = (
            Line.cut(s.language, s.text, s.extent, span) for s, span in zip(pair.sides, spans, strict=True)
        )
        return GroupCase(
            member=member,
            lines=tuple(lines),
            states=tuple(states),
            types=tuple(types),
            confidence=min(sure, default=None),
            tentative=tentative,
        )

    def _find_candidates(self, ids: Sequence[int], progress: Progress) -> None:
        lists: dict[str, ConnectiveList] = {}
        for start in range(0, len(ids), _BATCH):
            progress("Looking for candidate words", start, len(ids))
            for pair in browsing.pairs(self._project, ids[start : start + _BATCH]):
                found = []
                for number, side in enumerate(pair.sides):
                    if side.language not in lists:
                        lists[side.language] = ConnectiveList(connective_list(self._project, side.language))
                    ranges = (
                        lists[side.language].candidates(side.words) if side.status == Status.UNSEEN else ()
                    )
                    found += [
                        (number, " ".join(lower_case(side.text_of((piece,))).split()), piece)
                        for piece in char_span(ranges, side.tokens)
                        if not any(overlaps((piece,), mark.span) for mark in side.accepted)
                    ]
                self._candidates[pair.id] = tuple(side.language for side in pair.sides), found


def _carry_out(edit: Edit, hits: Sequence[Hit], verdict: Verdict, sense: str | None) -> None:
    settled, kept = groups.with_a_sense(edit.connection, hits), []
    refused: list[Hit] = []
    for hit in hits:
        if verdict == Verdict.REJECT or (verdict == Verdict.ALONE and hit.origin == PROJECTION):
            if not hit.relation_id:
                refused.append(hit)
        elif hit.relation_id not in settled:
            kept.append(hit._replace(sense=sense) if sense else hit)
    edit.write([*keeping_hits(edit.connection, kept), *rejecting_hits(refused)])


def _facing(pair: Pair, side: int, span: Span) -> Piece:
    """Returns an empty piece on the other side, about where a counterpart of `span` would be.

    That is the start of the word linked to the first linked word from `span` onward.
    """
    later = [link for link in pair.links if link[side][0] >= span[0][0]]
    at = (
        min(later, key=lambda link: (link[side], link))[1 - side][0]
        if later
        else pair.sides[1 - side].extent[0]
    )
    return at, at
