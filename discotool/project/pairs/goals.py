"""Tracks a target F1 for the corpus: draws the random checks, and reports the progress towards it."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs import quality, risk
from discotool.corpus.pairs.pair import Order, Pair, QueueFilter, Side
from discotool.corpus.pairs.quality import Check, Goal, Quality
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.languages import pick_language
from discotool.project.file.annotators import require_sighted
from discotool.project.file.opening import ProjectFile, get_setting, languages, set_setting
from discotool.project.models.encoders import STARTER, current_encoder
from discotool.project.pairs import browsing
from discotool.project.reports import Report, counted
from discotool.store.journal import journal
from discotool.store.pairs import checks, queue, risks
from discotool.store.pairs.checks import Drawn
from discotool.store.training import versions

_GOAL = "goal"
# The number of random checks to keep waiting in the queue.
_AHEAD = 6


@dataclass(frozen=True)
class Standing:
    """The curator's progress towards a goal."""

    goal: Goal
    reviewed: int
    unread: int
    # Rows that the models have yet to read. There is no estimate until this is zero.
    waiting: int
    quality: Quality
    # The pairs that were drawn and are not reviewed yet, in their order.
    to_check: tuple[int, ...] = ()

    @property
    def headline(self) -> str:
        if (f_score := self.quality.f_score) is None:
            return "No estimate yet"
        value, low, high = (f"{one * 100:.1f}" for one in f_score)
        return f"F1 {value} ({low} to {high})" if self.unread else "Every sentence is reviewed"

    @property
    def advice(self) -> str:
        if self.waiting:
            return f"The models have yet to read {counted(self.waiting, 'row')}."
        if not self.reviewed + self.unread:
            return "There are no sentences in this language or list."
        if not self.unread:
            return ""
        if self.quality.reached:
            return (
                f"You can stop. The rest ({self.unread:,} unread) will keep the model's labels, marked as "
                "such."
            )
        if self.quality.to_read is None:
            missing = quality.FIRST_FIGURE - self.quality.checks
            return (
                f"Keep reviewing: the estimate needs {counted(missing, 'more random check')}. Every third "
                "row is a check."
            )
        if self.quality.to_read >= self.unread:
            return (
                f"On the current estimate, you will need to read all that is left ({self.unread:,}) to "
                "reach the target."
            )
        return f"About {_rounded(self.quality.to_read, self.unread):,} more to read, of {self.unread:,}."

    @property
    def figures(self) -> dict[str, Any]:
        f_score = self.quality.f_score
        return {
            "language": self.goal.language,
            "list": self.goal.picked or None,
            "target": self.goal.target,
            "f_score": f_score and f_score.value,
            "interval": f_score and [f_score.low, f_score.high],
            **{key: getattr(self.quality, key) for key in ("checks", "reached", "to_read")},
            **{key: getattr(self, key) for key in ("reviewed", "unread", "waiting")},
        }


def current_goal(project: ProjectFile) -> Goal | None:
    return Goal(**stored) if (stored := get_setting(project, _GOAL)) else None


def set_goal(project: ProjectFile, goal: Goal | None) -> None:
    """Sets or clears the goal. Earlier checks are kept, and count again for the same language and list."""
    if goal:
        require_sighted(project)
        lists = {name.lower(): name for name in ("", *browsing.list_names(project))}
        if goal.picked.lower() not in lists:
            raise DiscotoolError(f"The queue has no list “{goal.picked}”. Send a build to the queue first.")
        goal = Goal(pick_language(goal.language, languages(project)), goal.target, lists[goal.picked.lower()])
        with project.store.read() as connection:
            found = risks.population(connection, goal)
            if not (
                found.unread or found.reviewed or queue.stale_count(connection, goal.language, goal.picked)
            ):
                raise DiscotoolError(f"“{goal.picked or 'The project'}” holds no {goal.language} sentence.")
    set_setting(project, _GOAL, goal and asdict(goal))


def to_review(project: ProjectFile, goal: Goal) -> QueueFilter:
    """Returns the queue filter to review with in order to reach the goal."""
    statuses, only = (Status.UNSEEN, Status.BULK_ACCEPTED), browsing.only_pair_with(project, goal.language)
    return QueueFilter(statuses, languages=only, picked=goal.picked, order=Order.RISKIEST)


def by_risk(project: ProjectFile, wanted: QueueFilter, now: Standing | None) -> list[int]:
    """Returns the filter's pair ids. If a goal is set, only the risk in its language affects their order."""
    with project.store.read() as connection:
        return queue.pair_ids(connection, wanted, now.goal.language if now else None)


def with_checks(ids: Sequence[int], now: Standing | None, *, after: int = 0) -> list[int]:
    """Moves the random checks among `ids` to every third place.

    `after` is the number of rows that will be reviewed before the first of `ids`.
    """
    if now is None:
        return list(ids)
    shown = set(ids)
    return quality.mixed(ids, [id_ for id_ in now.to_check if id_ in shown], now.reviewed + after)


def in_order(project: ProjectFile, wanted: QueueFilter, now: Standing | None) -> list[int]:
    if wanted.order != Order.RISKIEST:
        return browsing.pair_ids(project, wanted)
    return with_checks(by_risk(project, wanted, now), now)


def standing(project: ProjectFile) -> Standing | None:
    """Returns the progress towards the goal, or None without a goal. Draws more checks if few are waiting."""
    if (goal := current_goal(project)) is None:
        return None
    annotator, models = project.store.annotator, _trusted_models(project, goal.language)
    with project.store.read() as connection:
        population, recuts = risks.population(connection, goal), journal.recuts(connection)
        factors = risks.factors(connection).get(goal.language, risks.AS_STATED)
        waiting = queue.stale_count(connection, goal.language, goal.picked)
        all_drawn = checks.drawn(connection, annotator, goal)
    # A check is no evidence about sentences that were added later, or about a model that may be worse.
    valid = {
        one.pair_id: one for one in all_drawn if one.population >= population.number and one.model in models
    }
    done, to_check = [], []
    for pair in browsing.pairs(project, list(valid)):
        one, side = valid[pair.id], _side(pair, goal)
        if side and side.status == Status.REVIEWED and len(side.tokens) == one.words:
            errors = risk.errors_between(
                {(first, end) for first, end in one.pieces}, _outlook(pair, side).pieces
            )
            done.append(Check(risk.Errors(one.wrong, one.missed).scaled(factors), sum(errors)))
        elif pair.id in population.unread:
            to_check.append(pair.id)
    counts = population.reviewed, len(population.unread), waiting
    if waiting or not sum(counts):
        return Standing(goal, *counts, Quality(0), tuple(to_check))
    if len(to_check) <= _AHEAD // 2:
        free = [id_ for id_ in population.unread if id_ not in valid]
        draws = random.Random(f"0 {len(all_drawn)}")
        new = browsing.pairs(project, draws.sample(free, min(len(free), _AHEAD - len(to_check))))
        with project.store.write() as connection:
            if (
                journal.recuts(connection) == recuts
                and checks.drawn(connection, annotator, goal) == all_drawn
            ):
                checks.add(connection, annotator, goal, _noted(new, goal, population.number, models[0]))
                to_check += (pair.id for pair in new)
    found = quality.estimate(list(population.unread.values()), done, population.pieces, goal.target)
    return Standing(goal, *counts, found, tuple(to_check))


def report(
    project: ProjectFile, language: str | None = None, target: float | None = None, picked: str | None = None
) -> Report:
    """Reports the estimate. If any argument is given, sets the goal first. `target` runs from 50 to 100."""
    if (language, target, picked) != (None, None, None):
        present, goal = languages(project), current_goal(project)
        if not (language or goal or len(present) == 1):
            raise DiscotoolError(
                f"Name the language (--lang). The project holds: {', '.join(present) or 'no text'}."
            )
        goal = Goal(language, goal.target if goal else 0.95) if language else goal or Goal(present[0], 0.95)
        goal = replace(goal, target=goal.target if target is None else target / 100)
        set_goal(project, replace(goal, picked=goal.picked if picked is None else picked))
    if (now := standing(project)) is None:
        raise DiscotoolError("No target is set. Give one, such as --target 95.")
    about = f"{now.goal.picked or now.goal.language}, target {now.goal.target * 100:g}"
    return Report(f"{about}. {now.headline}. {now.advice}".strip(), now.figures)


def _side(pair: Pair, goal: Goal) -> Side | None:
    return next((side for side in pair.sides if side.language == goal.language), None)


def _outlook(pair: Pair, side: Side) -> risk.Outlook:
    return risk.outlooks(pair)[pair.sides.index(side)]


def _noted(pairs: Sequence[Pair], goal: Goal, population: int, model: str) -> list[Drawn]:
    return [
        Drawn(
            pair.id,
            population,
            model,
            len(side.tokens),
            sorted(map(list, _outlook(pair, side).pieces)),
            *_outlook(pair, side).expected,
        )
        for pair in pairs
        if (side := _side(pair, goal))
    ]


def _trusted_models(project: ProjectFile, language: str) -> list[str]:
    """Names the model in use, then each earlier model that it was shown to be no worse than."""
    encoder = current_encoder(project).name
    with project.store.read() as connection:
        own = {
            v.name: v for v in versions.versions(connection) if (v.language, v.encoder) == (language, encoder)
        }
    names = [next((name for name, version in own.items() if version.active), f"{STARTER} {encoder}")]
    while (version := own.get(names[-1])) and version.report.promoted and version.report.compared_with:
        names.append(version.report.compared_with)
    return names


def _rounded(count: int, most: int) -> int:
    """Rounds to two significant digits, since the count is only a forecast."""
    return min(most, int(float(f"{count:.2g}")))
