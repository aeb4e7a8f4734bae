"""Builds a synthetic corpus by a recipe, counting what each step removes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.pairs.pair import Pair, QueueFilter
from discotool.corpus.pairs.recipes import METHODS, PAPER_THRESHOLD, Recipe, qualifies
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Piece, token_indices, touches
from discotool.corpus.text.spelling import entry_key
from discotool.models.jobs import AlignAsPaper
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import active_model, current_encoder, prepare_encoder
from discotool.project.pairs import browsing
from discotool.project.pairs.connective_lists import connective_list
from discotool.project.reports import counted
from discotool.project.runners import Priority, Runner
from discotool.store.pairs import queue
from discotool.store.pairs.loading import edited_links, link_edits

_BATCH = 200


@dataclass(frozen=True, slots=True)
class Kept:
    pair_id: int
    document_id: int
    extent: Piece
    projections: tuple[Relation, ...]
    connectives: tuple[str, ...]
    tokens: int
    connective_tokens: int


@dataclass(frozen=True)
class RecipeStep:
    name: str
    setting: str
    removed: int


@dataclass(frozen=True)
class Build:
    method: str
    language: str
    recipe: Recipe
    pairs: int
    steps: list[RecipeStep]
    kept: list[Kept] = field(repr=False)
    models: dict[str, Any]
    # How many of the kept pairs the current models have yet to read.
    stale: int
    connective_list: list[str] = field(repr=False)

    @property
    def name(self) -> str:
        return f"{self.method.upper()} {self.language}"

    @cached_property
    def by_document(self) -> dict[int, list[Kept]]:
        groups = defaultdict(list)
        for kept in self.kept:
            groups[kept.document_id].append(kept)
        return dict(groups)

    def at(self, document_id: int, piece: Piece) -> Kept | None:
        return next(
            (kept for kept in self.by_document.get(document_id, ()) if touches(kept.extent, piece)), None
        )

    @cached_property
    def figures(self) -> dict[str, Any]:
        tokens = sum(kept.tokens for kept in self.kept)
        return {
            "pairs": self.pairs,
            "steps": list(map(asdict, self.steps)),
            "kept": len(self.kept),
            "connective_types": len({text for kept in self.kept for text in kept.connectives}),
            "connective_token_share": sum(kept.connective_tokens for kept in self.kept) / max(tokens, 1),
            "stale": self.stale,
        }

    @property
    def record(self) -> dict[str, Any]:
        """Everything needed to build the same corpus again."""
        about = {"method": self.method, "language": self.language, "recipe": asdict(self.recipe)}
        return {**about, "models": self.models, **self.figures, "connective_list": self.connective_list}

    @property
    def summary(self) -> str:
        figures = self.figures
        return (
            f"{self.name}: {counted(len(self.kept), 'sentence')} of {self.pairs:,}, "
            f"{counted(figures['connective_types'], 'connective type')}, "
            f"{figures['connective_token_share']:.1%} of tokens in connectives."
        )

    @property
    def warnings(self) -> list[str]:
        unread, stale = counted(self.steps[0].removed, "pair"), counted(self.stale, "pair")
        notes = (
            (
                self.steps[0].removed,
                Advised(f"{unread} had no suggestions yet.", Remedy.SUGGEST),
            ),
            (
                self.stale,
                Advised(f"{stale} in this corpus had an earlier model's suggestions.", Remedy.SUGGEST),
            ),
            (
                not self.connective_list,
                "The list of connectives is empty, so the steps that use the list removed nothing.",
            ),
        )
        return [note for applies, note in notes if applies]


def build(
    project: ProjectFile,
    runner: Runner,
    method: str,
    language: str,
    recipe: Recipe,
    progress: Progress = silent,
) -> Build:
    wanted = [both for both in browsing.language_pairs(project) if len(both) == 2 and language in both]
    if not wanted:
        raise DiscotoolError(f"A recipe needs parallel text, and the project has none in {language}.")
    statuses, encoder = (Status.UNSEEN, Status.REVIEWED, Status.BULK_ACCEPTED), current_encoder(project)
    ids = sorted(
        id_
        for both in wanted
        for id_ in browsing.pair_ids(project, QueueFilter(statuses=statuses, flags=(), languages=both))
    )
    default = PAPER_THRESHOLD if recipe.paper else encoder.weak_below
    threshold = default if recipe.threshold is None else recipe.threshold
    entries = connective_list(project, language)
    sieve = _Sieve(method, language, replace(recipe, threshold=threshold), entries)
    for pair in _pairs(project, runner, ids, recipe, progress):
        sieve.see(pair)
    models = {
        "encoder": encoder.repository,
        "links": "mbert layer 8, itermax" if recipe.paper else "the project's",
        "current": {tag: active_model(project, tag, encoder).name for both in wanted for tag in both},
        "suggestions": dict(sorted(sieve.origins.items())),
    }
    kept = sieve.finish()
    stale = sum(sentence.pair_id in sieve.stale for sentence in kept)
    return Build(method, language, sieve.recipe, len(ids), sieve.steps, kept, models, stale, entries)


def send_to_queue(project: ProjectFile, built: Build) -> QueueFilter:
    """Stores the build's pairs as a list in the queue, and returns the filter that shows that list."""
    with project.store.write() as connection:
        queue.set_picks(connection, built.name, [kept.pair_id for kept in built.kept])
    return QueueFilter(statuses=(Status.UNSEEN,), picked=built.name)


class _Sieve:
    def __init__(self, method: str, language: str, recipe: Recipe, entries: Sequence[str]) -> None:
        self.recipe = recipe
        self.origins: Counter[str] = Counter()
        self.stale: set[int] = set()
        self._method, self._language, self._entries = method, language, entries
        self._list = ConnectiveList(entries)
        self._removed: Counter[str] = Counter()
        self._kept: dict[tuple[int, Piece], Kept] = {}
        self._lots: list[tuple[bytes, tuple[int, Piece]]] = []

    def see(self, pair: Pair) -> None:
        if reason := self._sift(pair.as_tagged()):
            self._removed[reason] += 1

    def finish(self) -> list[Kept]:
        for _, place in sorted(self._lots)[: round(len(self._lots) * self.recipe.drop_share)]:
            del self._kept[place]
            self._removed["lot"] += 1
        return list(self._kept.values())

    @property
    def steps(self) -> list[RecipeStep]:
        recipe, listed = self.recipe, counted(len(self._entries), "connective")
        steps = {
            "unread": ("Not yet read by the models", ""),
            "score": ("Pair score under the threshold", f"{recipe.threshold:g}"),
            "method": (f"No {METHODS[self._method]}", self._method.upper()),
            "twice": ("Sentence taken already, with another translation", ""),
            "candidate": ("No candidate from the list", listed if recipe.need_candidate else "off"),
            "lot": ("A candidate in non-discourse use", f"{recipe.drop_share:.0%}, seed {recipe.seed}"),
        }
        return [
            RecipeStep(*steps[key], self._removed[key])
            for key in steps
            if key != "twice" or self._removed[key]
        ]

    def _sift(self, pair: Pair) -> str | None:
        """Keeps the pair and returns None, or returns the name of the step that removes it."""
        number = [side.language for side in pair.sides].index(self._language)
        side, matches = pair.sides[number], match_pair(pair)
        if pair.score is None:
            return "unread"
        # A curator who accepted the pair has overruled its score.
        if pair.score < (self.recipe.threshold or 0) and not pair.status.curated:
            return "score"
        if not qualifies(self._method, matches, number):
            return "method"
        if (side.document_id, side.extent) in self._kept:
            return "twice"
        marks = [mark for match in matches for mark in match.marks if mark.side == number]
        tagged = set(token_indices(sum((mark.span for mark in marks), ()), side.tokens))
        candidates = list(self._list.candidates(side.words))
        if self.recipe.need_candidate and self._entries and not (candidates or marks):
            return "candidate"
        if any(tagged.isdisjoint(range(*candidate)) for candidate in candidates):
            self._lots.append((self.recipe.lot(side.words), (side.document_id, side.extent)))
        projected = (mark for mark in marks if mark.state == State.PROJECTED)
        self._kept[side.document_id, side.extent] = Kept(
            pair.id,
            side.document_id,
            side.extent,
            tuple(Relation(mark.type, mark.span, (mark.sense,) if mark.sense else ()) for mark in projected),
            tuple(entry_key(side.text_of(mark.span)) for mark in marks),
            len(side.tokens),
            len(tagged),
        )
        self.origins.update(mark.origin for match in matches for mark in match.marks if not mark.accepted)
        self.stale |= {pair.id} if pair.stale and not pair.status.curated else set()
        return None


def _pairs(
    project: ProjectFile, runner: Runner, ids: Sequence[int], recipe: Recipe, progress: Progress
) -> Iterator[Pair]:
    if recipe.paper:
        prepare_encoder(None, AlignAsPaper.ENCODER, progress)
    for start in range(0, len(ids), _BATCH):
        progress("Building", start, len(ids))
        some = browsing.pairs(project, ids[start : start + _BATCH])
        yield from _as_in_the_paper(project, runner, some) if recipe.paper else some


def _as_in_the_paper(project: ProjectFile, runner: Runner, pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Yields the pairs aligned by the paper's method, with the curator's link edits applied.

    The links stored in the project do not change.
    """
    read = [pair for pair in pairs if pair.score is not None]
    found = runner.run(AlignAsPaper([(p.sides[0].words, p.sides[1].words) for p in read]), Priority.RETRAIN)
    with project.store.read() as connection:
        edits = link_edits(connection, project.store.annotator, [pair.id for pair in read])
    yield from (pair for pair in pairs if pair.score is None)
    for pair, alignment in zip(read, found, strict=True):
        links = [(*pair.sides[0].tokens[i], *pair.sides[1].tokens[j]) for i, j in alignment.links]
        yield replace(pair, links=edited_links(links, edits[pair.id]), score=alignment.score)
