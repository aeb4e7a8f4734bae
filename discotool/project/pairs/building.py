"""Builds a synthetic corpus by a recipe, counting what each step removes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.pairs import recipes
from discotool.corpus.pairs.corpus_labels import AG, labels
from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Mark, Pair, QueueFilter, Side
from discotool.corpus.pairs.recipes import METHODS, PAPER_THRESHOLD, Recipe, list_name, qualifies
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import Piece, Place, token_indices, touches
from discotool.corpus.text.spelling import entry_key
from discotool.models.jobs import AlignAsPaper
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import active_model, current_encoder, has_used_compact, prepare_encoder
from discotool.project.pairs import browsing
from discotool.project.pairs.connective_lists import connective_list
from discotool.project.reports import counted
from discotool.project.runners import Priority, Runner
from discotool.store.pairs import queue
from discotool.store.pairs.loading import drawn_links, edited_links, link_edits, place_of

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
    translation: Place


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
    # Of the kept sentences, those that a step would remove: the ones that a person corrected, and the others,
    # which stay because they are in the list.
    corrected: int
    listed: int
    # The sentences that the paper's recipe removes although a person corrected them.
    corrected_and_removed: int

    @property
    def name(self) -> str:
        return list_name(self.method, self.language)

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

    def is_translation(self, document_id: int, piece: Piece) -> bool:
        """Whether the text there translates a kept sentence."""
        return any(touches(extent, piece) for extent in self._translations.get(document_id, ()))

    @cached_property
    def _translations(self) -> dict[int, list[Piece]]:
        extents = defaultdict(list)
        for kept in self.kept:
            document_id, start, end = kept.translation
            extents[document_id].append((start, end))
        return dict(extents)

    @property
    def spared(self) -> dict[str, int]:
        """By the reason, how many kept sentences a step would remove. The steps do not count them."""
        counts = {
            "Kept, because a person corrected it": self.corrected,
            "Kept, because it is in the list": self.listed,
        }
        return {reason: count for reason, count in counts.items() if count}

    @cached_property
    def figures(self) -> dict[str, Any]:
        tokens = sum(kept.tokens for kept in self.kept)
        return {
            "pairs": self.pairs,
            "steps": list(map(asdict, self.steps)),
            "kept": len(self.kept),
            "corrected": self.corrected,
            "listed": self.listed,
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
        corrected = counted(self.corrected_and_removed, "sentence")
        notes = (
            (
                self.corrected_and_removed,
                f"The paper's recipe leaves out {corrected} that a person corrected.",
            ),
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
    name = list_name(method, language)
    listed = set(browsing.pair_ids(project, QueueFilter(picked=name)))
    if recipe.as_listed and not listed:
        raise DiscotoolError(f"The queue has no list “{name}”. Send a build to the queue first.")
    sieve = _Sieve(method, language, replace(recipe, threshold=threshold), entries, listed)
    for pair, edits in _pairs(project, runner, ids, recipe, progress):
        sieve.see(pair.as_tagged(), edits)
    kept = sieve.finish()
    models = {
        "encoder": encoder.repository,
        "compact_encoder": has_used_compact(project, encoder),
        "links": "mbert layer 8, itermax" if recipe.paper else "the project's",
        "current": {tag: active_model(project, tag, encoder).name for both in wanted for tag in both},
        "suggestions": dict(sorted(sieve.origins.items())),
    }
    return Build(
        method=method,
        language=language,
        recipe=sieve.recipe,
        pairs=len(ids),
        steps=sieve.steps,
        kept=kept,
        models=models,
        stale=sum(sentence.pair_id in sieve.stale for sentence in kept),
        connective_list=entries,
        corrected=sieve.corrected,
        listed=sieve.listed,
        corrected_and_removed=sieve.corrected_and_removed,
    )


def send_to_queue(project: ProjectFile, built: Build) -> QueueFilter:
    """Stores the build's pairs as a list in the queue, and returns the filter that shows that list."""
    with project.store.write() as connection:
        queue.set_picks(connection, built.name, [kept.pair_id for kept in built.kept])
    return QueueFilter(statuses=(Status.UNSEEN,), picked=built.name)


class _Removal(NamedTuple):
    step: str
    sentence: Kept


class _Sieve:
    def __init__(
        self, method: str, language: str, recipe: Recipe, entries: Sequence[str], listed: Collection[int]
    ) -> None:
        """`listed` are the pairs that were last sent to the queue as this corpus."""
        self.recipe = recipe
        self.origins: Counter[str] = Counter()
        self.stale: set[int] = set()
        self.corrected = 0
        self.listed = 0
        self.corrected_and_removed = 0
        self._method = method
        self._language = language
        self._entries = entries
        self._list = ConnectiveList(entries, language)
        self._listed_ids = listed
        # The pairs that belonged to the corpus when a person corrected them.
        self._corrected_ids: set[int] = set()
        self._removed: Counter[str] = Counter()
        self._kept: dict[tuple[int, Piece], Kept] = {}
        self._lots: list[tuple[bytes, tuple[int, Piece]]] = []
        self._to_spare: list[_Removal] = []

    def see(self, pair: Pair, edits: Sequence[Any]) -> None:
        if pair.score is None:
            self._removed["unread"] += 1
            return
        number = [side.language for side in pair.sides].index(self._language)
        side = pair.sides[number]
        matches = match_pair(pair)
        # A curator who accepted the sentence has overruled its score.
        is_weak = pair.score < (self.recipe.threshold or 0) and not side.status.curated
        if not is_weak and self._was_corrected(pair, matches, number, edits):
            self._corrected_ids.add(pair.id)
        marks = labels(self._method, matches, number)
        step = "score" if is_weak else self._removing_step(side, matches, number, marks)
        if step and not self._is_protected(pair.id):
            self._removed[step] += 1
            return
        sentence = _as_kept(pair, number, marks)
        self.origins.update(mark.origin for match in matches for mark in match.marks if not mark.accepted)
        if pair.stale and not side.status.curated:
            self.stale.add(pair.id)
        if step:
            self._remove(sentence, step)
            return
        self._kept[side.document_id, side.extent] = sentence
        tagged = _tagged_words(side, marks)
        if any(tagged.isdisjoint(range(*candidate)) for candidate in self._list.candidates(side.words)):
            self._lots.append((self.recipe.lot(side.words), (side.document_id, side.extent)))

    def finish(self) -> list[Kept]:
        for _, place in sorted(self._lots)[: round(len(self._lots) * self.recipe.drop_share)]:
            self._remove(self._kept.pop(place), "lot")
        if self.recipe.as_listed:
            for place, sentence in list(self._kept.items()):
                if sentence.pair_id not in self._listed_ids:
                    self._remove(self._kept.pop(place), "unlisted")
        # Last, so that a sentence with several translations comes with one that the steps keep, if any.
        for removal in self._to_spare:
            self._spare(removal)
        return sorted(self._kept.values(), key=lambda sentence: sentence.pair_id)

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
            "unlisted": ("Not sent to the queue", list_name(self._method, self._language)),
        }
        return [
            RecipeStep(*steps[key], self._removed[key])
            for key in steps
            if key not in ("twice", "unlisted") or self._removed[key]
        ]

    def _removing_step(self, side: Side, matches: Sequence[Match], number: int, marks: Sequence[Mark]) -> str:
        if not qualifies(self._method, matches, number):
            return "method"
        if (side.document_id, side.extent) in self._kept:
            return "twice"
        return "" if marks or self._passes_without_labels(side) else "candidate"

    def _passes_without_labels(self, side: Side) -> bool:
        if not (self.recipe.need_candidate and self._entries):
            return True
        return any(self._list.candidates(side.words))

    def _was_corrected(self, pair: Pair, matches: Sequence[Match], number: int, edits: Sequence[Any]) -> bool:
        """Whether a person has corrected the pair, and the steps would keep it without the corrections."""
        if not (edits or any(side.accepted or side.rejected or side.closed for side in pair.sides)):
            return False
        proposed = match_pair(recipes.as_proposed(pair, _without_edits(pair.links, edits)))
        if not recipes.has_corrections(pair, matches, proposed):
            return False
        if pair.id in self._listed_ids:
            return True
        side = pair.sides[number]
        had_labels = side.rejected or side.accepted or labels(self._method, proposed, number)
        if not (had_labels or self._passes_without_labels(side)):
            return False
        if qualifies(self._method, proposed, number):
            return True
        return self._method == AG and recipes.agrees_but_for_corrections(pair, matches)

    def _is_protected(self, pair_id: int) -> bool:
        return pair_id in (self._listed_ids if self.recipe.as_listed else self._corrected_ids)

    def _remove(self, sentence: Kept, step: str) -> None:
        self._removed[step] += 1
        if self._is_protected(sentence.pair_id):
            self._to_spare.append(_Removal(step, sentence))

    def _spare(self, removal: _Removal) -> None:
        sentence = removal.sentence
        if (sentence.document_id, sentence.extent) in self._kept:
            return
        if self.recipe.paper and not self.recipe.as_listed:
            self.corrected_and_removed += 1
            return
        self._kept[sentence.document_id, sentence.extent] = sentence
        self._removed[removal.step] -= 1
        if sentence.pair_id in self._corrected_ids:
            self.corrected += 1
        else:
            self.listed += 1


def _as_kept(pair: Pair, number: int, marks: Sequence[Mark]) -> Kept:
    side = pair.sides[number]
    projected = (mark for mark in marks if mark.state == State.PROJECTED)
    return Kept(
        pair_id=pair.id,
        document_id=side.document_id,
        extent=side.extent,
        projections=tuple(
            Relation(mark.type, mark.span, (mark.sense,) if mark.sense else ()) for mark in projected
        ),
        connectives=tuple(entry_key(side.text_of(mark.span), side.language) for mark in marks),
        tokens=len(side.tokens),
        connective_tokens=len(_tagged_words(side, marks)),
        translation=place_of(pair.sides[1 - number]),
    )


def _tagged_words(side: Side, marks: Sequence[Mark]) -> set[int]:
    return set(token_indices(sum((mark.span for mark in marks), ()), side.tokens))


def _without_edits(links: frozenset[Link], edits: Sequence[Any]) -> frozenset[Link]:
    removed = edited_links([edit.link for edit in edits if not edit.present], ())
    return (links - drawn_links(edits)) | removed


def _pairs(
    project: ProjectFile, runner: Runner, ids: Sequence[int], recipe: Recipe, progress: Progress
) -> Iterator[tuple[Pair, Sequence[Any]]]:
    """Yields each pair with the curator's edits of its links."""
    if recipe.paper:
        prepare_encoder(None, AlignAsPaper.ENCODER, progress)
    for start in range(0, len(ids), _BATCH):
        progress("Building", start, len(ids))
        batch = ids[start : start + _BATCH]
        pairs = browsing.pairs(project, batch)
        with project.store.read() as connection:
            edits = link_edits(connection, project.store.annotator, batch)
        for pair in _as_in_the_paper(runner, pairs, edits) if recipe.paper else pairs:
            yield pair, edits[pair.id]


def _as_in_the_paper(runner: Runner, pairs: Sequence[Pair], edits: Mapping[int, list[Any]]) -> Iterator[Pair]:
    """Yields the pairs aligned by the paper's method, with the curator's link edits applied.

    The links stored in the project do not change.
    """
    read = [pair for pair in pairs if pair.score is not None]
    found = runner.run(AlignAsPaper([(p.sides[0].words, p.sides[1].words) for p in read]), Priority.RETRAIN)
    yield from (pair for pair in pairs if pair.score is None)
    for pair, alignment in zip(read, found, strict=True):
        links = [(*pair.sides[0].tokens[i], *pair.sides[1].tokens[j]) for i, j in alignment.links]
        yield replace(pair, links=edited_links(links, edits[pair.id]), score=alignment.score)
