"""Keeps a target's random checks out of a retrain, so that the new model can be scored on them too."""

from dataclasses import dataclass, replace

from discotool.corpus.pairs.quality import Goal
from discotool.corpus.text.sentences import Words
from discotool.corpus.training.examples import sentence_hashes
from discotool.models.jobs import MINIMUM_SENTENCES, TrainingSplits
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing, checking, goals
from discotool.project.training.leaks import hashes_at
from discotool.store.pairs.loading import place_of


@dataclass(frozen=True, kw_only=True)
class Withheld:
    goal: Goal
    # How many reviewed sentences the retrain leaves out.
    sentences: int
    # The pairs of the checks that it does learn, since they no longer count towards the estimate.
    learnt: frozenset[int]


def without_checks(project: ProjectFile, splits: TrainingSplits) -> tuple[TrainingSplits, Withheld | None]:
    """Returns the data without the checks that count, unless too little would be left to train on.

    A retrain changes which sentences a build has, so a build's checks start afresh in any case.
    """
    now = goals.standing(project, draws=False)
    if now is None or checking.is_build(now.goal.picked):
        return splits, None
    sides = (side for pair in browsing.pairs(project, sorted(now.counting)) for side in pair.sides)
    hashes = hashes_at(project, [place_of(side) for side in sides if side.language == splits.language])

    def is_free(words: Words) -> bool:
        return hashes.isdisjoint(sentence_hashes(words))

    rest = replace(
        splits,
        train=splits.train.where(is_free),
        dev=splits.dev.where(is_free),
        bulk_accepted=splits.bulk_accepted.where(is_free),
        decided=splits.decided.where(is_free),
        for_a_target=now.goal.language == splits.language and now.findings.checked > 0,
    )
    if _size(rest) < min(MINIMUM_SENTENCES, _size(splits)):
        return splits, None
    earlier = {check.pair_id for check in now.lapsed} | {outcome.pair_id for outcome in now.findings.outcomes}
    learnt = frozenset(earlier - now.counting)
    return rest, Withheld(goal=now.goal, sentences=_size(splits) - _size(rest), learnt=learnt)


def _size(splits: TrainingSplits) -> int:
    return sum(
        len(part.examples) for part in (splits.train, splits.dev, splits.bulk_accepted, splits.decided)
    )
