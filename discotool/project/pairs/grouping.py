"""Grouped review: decides similar suggestions together. Each decision is one undo step."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from typing import NamedTuple

from discotool.corpus.changes import Changes
from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.pairs.groups import SET_ASIDE, Group, Verdict, decided_sides, gathered, likeness
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.concordance import Hit, Line
from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.corpus.relations.origins import PROJECTION, State
from discotool.corpus.text.spans import Piece, Span, char_span, overlaps
from discotool.project.file.backing_up import before_bulk_edit
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.models.encoders import current_encoder, locate
from discotool.project.pairs import browsing
from discotool.project.pairs.connective_lists import connective_list, list_edits
from discotool.project.reports import counted
from discotool.store.edits.annotations import Edit
from discotool.store.edits.writes import keeping_hits, rejecting_hits
from discotool.store.journal import journal
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.pairs import groups
from discotool.store.pairs.curated import curated_language
from discotool.store.pairs.groups import Member, UnseenSide
from discotool.store.team.disputes import require_undisputed

__all__ = ["Member"]

_BATCH, _SCREENFUL = 200, 10
_VERBS = {Verdict.ACCEPT: "Accept", Verdict.REJECT: "Reject", Verdict.ALONE: "Accept without counterpart"}
# How many letters of the text before a sentence are shown.
_CONTEXT = 160


class _Candidate(NamedTuple):
    """A word from a language's list of connectives, in a sentence that has no suggestion for it."""

    side: int
    language: str
    text: str
    piece: Piece


@dataclass(frozen=True, kw_only=True)
class CaseSide:
    """One side of a case, as a concordance line."""

    line: Line
    # The end of the text before the sentence, if the line shows where the sentence begins.
    context: str
    # None if the side has no connective.
    state: State | None = None
    # Whether a verdict decides the connective. One that is tentative or only evidence is just shown.
    is_decided: bool = False
    # What it would be accepted with.
    type: str | None = None
    sense: str | None = None
    # Whether a curator gave the sense, so that it stays whatever is chosen for the group.
    is_confirmed: bool = False


@dataclass(frozen=True, kw_only=True)
class GroupCase:
    member: Member
    sides: tuple[CaseSide, ...]
    confidence: float | None = None

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(side.line for side in self.sides)


class GroupedReview:
    """Lists and decides the groups. If `picked` names a list in the queue, only its pairs are included.

    If the curator works on one language, a verdict decides only the sides in that language.
    """

    def __init__(self, project: ProjectFile, picked: str = "") -> None:
        self._project, self.picked = project, picked
        # The list edits and re-segmentations that the cached candidates were found with.
        self._conditions: object = None
        # By pair, its languages and its candidates.
        self._candidates: dict[int, tuple[tuple[str, ...], list[_Candidate]]] = {}
        # By group, its pairs with the candidate that each is grouped by.
        self._negatives: dict[Group, dict[int, _Candidate | None]] = {}
        # The likeness that each member had when it was listed last.
        self._listed: dict[Member, str] = {}

    def curated_language(self) -> str | None:
        with self._project.store.read() as connection:
            return curated_language(connection)

    def groups(self, under_review: Group | None = None) -> list[tuple[Group, int]]:
        """Returns the groups with their sizes, largest first. The one `under_review` joins no other."""
        with self._project.store.read() as connection:
            sizes = groups.likeness_sizes(connection, self.picked)
        return gathered(sizes, self.curated_language(), under_review)

    def negative_groups(self, progress: Progress = silent) -> list[tuple[Group, int]]:
        """Groups the pairs that have no suggestion by a word in them from the list of connectives.

        If a pair has several such words, the one that is left untagged least often is used, since it is the
        likeliest to be a missed connective.
        """
        tags = languages(self._project)
        edits = [list_edits(self._project, language) for language in tags]
        curated = self.curated_language()
        with self._project.store.read() as connection:
            ids = groups.without_suggestions(connection, self.picked, curated)
            recuts = journal.recuts(connection)
            lexicons = load_lexicons(connection, tags)
        if self._conditions != (edits, recuts):
            self._conditions, self._candidates = (edits, recuts), {}
        self._find_candidates([id_ for id_ in ids if id_ not in self._candidates], progress)
        words = [word for _, candidates in self._candidates.values() for word in candidates]
        namers = {
            tag: lexicon.namer(word.text for word in words if word.language == tag)
            for tag, lexicon in lexicons.items()
        }
        found = {
            id_: self._open_candidates(id_, curated, lexicons, namers)
            for id_ in ids
            if id_ in self._candidates
        }
        uses = Counter((word.language, word.text) for candidates in found.values() for word in candidates)
        by_words: dict[tuple[tuple[str, ...], ...], dict[int, _Candidate | None]] = defaultdict(dict)
        for id_, candidates in found.items():
            both, _ = self._candidates[id_]
            rarest = min(candidates, key=lambda word: uses[word.language, word.text], default=None)
            texts = tuple(rarest.text if rarest and rarest.side == side else "" for side in range(len(both)))
            by_words[both, texts][id_] = rarest
        self._negatives = {
            Group(
                languages=both,
                decided=decided_sides(both, curated),
                identity=texts,
                texts=texts,
                negative=True,
            ): pairs
            for (both, texts), pairs in by_words.items()
        }
        return Counter({group: len(pairs) for group, pairs in self._negatives.items()}).most_common()

    def members(self, group: Group) -> list[Member]:
        """Returns the group's undecided members, the least confident first."""
        with self._project.store.read() as connection:
            if not group.negative:
                self._listed = groups.members(connection, group, self.picked)
                return list(self._listed)
            pairs = self._negatives.get(group, ())
            ids = groups.without_suggestions(connection, self.picked, group.only_language, pairs)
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
        proposal of the decided sides makes them bulk-accepted. A rejection says nothing of the rest of
        the sentence.
        """
        aside = {pair_id for pair_id, _ in unticked}
        has_models = locate(current_encoder(self._project)) is not None
        if len(chosen) > _SCREENFUL:
            before_bulk_edit(self._project)
        with self._project.store.gesture() as connection:
            edit = Edit(connection, self._project.store.annotator)
            if group.negative:
                done = set(
                    groups.without_suggestions(connection, self.picked, group.only_language, dict(chosen))
                )
                decided = [member for member in chosen if member[0] in done]
            else:
                still = groups.members(connection, group, self.picked, dict(chosen))
                decided = [
                    member for member in chosen if self._is_as_listed(group, member, still.get(member))
                ]
                hits, done = groups.connectives(connection, group, decided)
                spans = [(hit.document_id, hit.span) for hit in hits if not hit.relation_id]
                require_undisputed(connection, edit.annotator, spans)
                _carry_out(edit, hits, verdict, sense)
                if verdict == Verdict.REJECT:
                    done = set()
                elif has_models:
                    done -= groups.unread_among(connection, self._project.store.annotator, done)
            sides = groups.sides_of(connection, dict(decided))
            edit.accept_in_bulk(
                place for id_ in sorted(done - aside) for place in compress(sides[id_], group.decided)
            )
            edit.pick(SET_ASIDE, sorted(aside))
            name = f"{_VERBS[verdict]} {len(decided):,} like {group.title}"
            return edit.record(
                name if decided else f"Set {counted(len(aside), 'pair')} aside",
                [place for places in sides.values() for place in places],
                pair_id=min([*sides, *aside], default=None),
            )

    def _is_as_listed(self, group: Group, member: Member, key: str | None) -> bool:
        """A case whose words or sense have changed may still be in its group, but was not seen like that."""
        return key in group.keys and key == self._listed.get(member, key)

    def _case(self, group: Group, pair: Pair, member: Member) -> GroupCase | None:
        spans: list[Span] = [()] * len(pair.sides)
        marks: list[Mark] = []
        if not group.negative:
            match = next(iter(match_pair(pair)[member[1] :]), None)
            if match is None or not self._is_as_listed(group, member, likeness(pair, match)):
                return None
            marks = [mark for mark in match.marks if not mark.faint]
        elif candidate := self._negatives.get(group, {}).get(pair.id):
            spans[candidate.side] = (candidate.piece,)
        for mark in marks:
            spans[mark.side] = mark.span
        if len(spans) > 1 and any(spans) and not all(spans):
            side = int(not spans[0])
            spans[1 - side] = (_facing(pair, side, spans[side]),)
        sides = [_case_side(side, span) for side, span in zip(pair.sides, spans, strict=True)]
        confidences = []
        for mark in marks:
            sides[mark.side] = replace(sides[mark.side], state=mark.state)
            if group.decided[mark.side] and not mark.tentative:
                sides[mark.side] = replace(
                    sides[mark.side],
                    is_decided=True,
                    type=mark.type,
                    sense=mark.sense,
                    is_confirmed=mark.confirmed,
                )
                if mark.confidence is not None:
                    confidences.append(mark.confidence)
        return GroupCase(member=member, sides=tuple(sides), confidence=min(confidences, default=None))

    def _open_candidates(
        self,
        pair_id: int,
        curated: str | None,
        lexicons: Mapping[str, Lexicon],
        namers: Mapping[str, Callable[[str], str]],
    ) -> list[_Candidate]:
        """Returns the candidates that a verdict would deny, each under the name of its connective."""
        _, candidates = self._candidates[pair_id]
        return [
            word._replace(text=namers[word.language](word.text))
            for word in candidates
            if curated in (None, word.language) and not lexicons[word.language].forbids(word.text)
        ]

    def _find_candidates(self, ids: Sequence[int], progress: Progress) -> None:
        @cache
        def list_of(language: str) -> ConnectiveList:
            return ConnectiveList(connective_list(self._project, language), language)

        for start in range(0, len(ids), _BATCH):
            progress("Looking for candidate words", start, len(ids))
            with self._project.store.read() as connection:
                pairs = groups.unseen_sides(connection, ids[start : start + _BATCH])
            for pair_id, pair in pairs.items():
                found = [word for side in pair.sides for word in _listed(side, list_of(side.words.language))]
                self._candidates[pair_id] = pair.languages, found


def _listed(side: UnseenSide, connectives: ConnectiveList) -> Iterator[_Candidate]:
    """Yields the words from the list that are not part of an accepted connective."""
    language, text, tokens = side.words
    ranges = connectives.candidates([text[start:end] for start, end in tokens])
    for start, end in char_span(ranges, tokens):
        if not overlaps(((start, end),), side.accepted):
            yield _Candidate(side.number, language, text[start:end], (start, end))


def _case_side(side: Side, span: Span) -> CaseSide:
    line = Line.cut(side.language, side.text, side.extent, span)
    start, _ = side.extent
    before = side.text[max(0, start - _CONTEXT) : start] if span and line.start == start else ""
    return CaseSide(line=line, context=" ".join(before.split()))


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
