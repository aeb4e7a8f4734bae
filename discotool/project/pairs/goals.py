"""Tracks a target F1 for the corpus: draws the random checks, and reports the progress towards it."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.figures import Figure, Scope
from discotool.corpus.pairs import quality
from discotool.corpus.pairs.pair import Order, QueueFilter
from discotool.corpus.pairs.quality import Check, Goal, Quality
from discotool.corpus.pairs.recipes import method_of
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.languages import pick_language
from discotool.project.file.annotators import require_sighted
from discotool.project.file.opening import ProjectFile, get_setting, languages, set_setting
from discotool.project.pairs import browsing, checking, curated
from discotool.project.pairs.checking import Findings
from discotool.project.reports import Report, counted
from discotool.store.journal import journal
from discotool.store.pairs import checks, queue, risks
from discotool.store.pairs.checks import Drawn

CHECKS_TITLE = "Checks for the target"
_GOAL = "goal"


@dataclass(frozen=True, kw_only=True)
class Standing:
    """The curator's progress towards a goal."""

    goal: Goal
    reviewed: int
    unread: int
    reviewed_words: int
    unread_words: int
    # Rows that the models have yet to read. There is no estimate until this is zero.
    waiting: int
    quality: Quality
    findings: Findings
    # The checks that were drawn from other labels or fewer sentences, and so do not count.
    lapsed: Sequence[Drawn] = ()
    # The pairs of the checks that count towards the estimate, or will once they are reviewed.
    counting: frozenset[int] = frozenset()

    @property
    def to_check(self) -> tuple[int, ...]:
        """The pairs that were drawn and are not reviewed yet, in their order."""
        return self.findings.to_check

    @property
    def estimate(self) -> Figure:
        f_score = self.quality.f_score
        among = f" of “{self.goal.picked}”" if self.goal.picked else ""
        whole = counted(self.reviewed + self.unread, f"{self.goal.language} sentence")
        return Figure(
            name="F1",
            value=f_score.value * 100 if f_score else None,
            interval=(f_score.low * 100, f_score.high * 100) if f_score else None,
            scope=Scope(
                cases=self.quality.checks,
                unit="random check",
                sentences=f"the {whole}{among}, of which {self.unread:,} unread",
            ),
            least_cases=quality.ENOUGH,
            widest_interval=None if self.quality.reached else quality.WIDEST_INTERVAL * 100,
        )

    @property
    def is_all_read(self) -> bool:
        return self.quality.reached and not self.unread

    @property
    def headline(self) -> str:
        if self.is_all_read:
            return "Every sentence is reviewed"
        if self.waiting and self.findings.checked:
            return "The estimate is being renewed"
        return str(self.estimate) if self.quality.checks else "No estimate yet"

    @property
    def shares_read(self) -> str:
        sentences = self.reviewed / (self.reviewed + self.unread or 1)
        words = self.reviewed_words / (self.reviewed_words + self.unread_words or 1)
        return f"Reviewed: {sentences:.0%} of the sentences, {words:.0%} of the words."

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
        if self.quality.to_read is None or not self.estimate.is_known:
            return self._what_is_missing()
        if self.quality.to_read >= self.unread:
            return (
                f"On the current estimate, you will need to read all that is left ({self.unread:,}) to "
                "reach the target."
            )
        return f"About {_rounded(self.quality.to_read, self.unread):,} more to read, of {self.unread:,}."

    @property
    def figures(self) -> dict[str, Any]:
        f_score = self.quality.f_score if self.estimate.is_known or self.is_all_read else None
        return {
            "language": self.goal.language,
            "list": self.goal.picked or None,
            "target": self.goal.target,
            "f_score": f_score and f_score.value,
            "interval": f_score and [f_score.low, f_score.high],
            "checks": self.quality.checks,
            "reached": self.quality.reached,
            "to_read": f_score and self.quality.to_read,
            "reviewed": self.reviewed,
            "unread": self.unread,
            "waiting": self.waiting,
            "reviewed_words": self.reviewed_words,
            "unread_words": self.unread_words,
            **self.findings.as_dict(),
        }

    def _what_is_missing(self) -> str:
        if self.quality.check_every != quality.CHECK_EVERY:
            return "Keep reviewing: the target is still too far off for an estimate."
        missing = quality.ENOUGH - self.quality.checks
        needed = f"at least {counted(missing, 'more random check')}" if missing > 0 else "more random checks"
        advice = f"Keep reviewing: the estimate needs {needed}. Every third row is one."
        if self.lapsed and self.findings.checked < quality.ENOUGH:
            return f"The unread labels have changed, so the checks start afresh. {advice}"
        return advice


def current_goal(project: ProjectFile) -> Goal | None:
    """Returns the goal, which is about the curated language while one is chosen."""
    if not (stored := get_setting(project, _GOAL)):
        return None
    goal = Goal(**stored)
    language = curated.curated_language(project)
    if language in (None, goal.language):
        return goal
    return replace(goal, language=language, picked="" if checking.is_build(goal.picked) else goal.picked)


def set_goal(project: ProjectFile, goal: Goal | None) -> None:
    """Sets or clears the goal. Earlier checks are kept, and count again for the same language and list.

    If one language is curated alone, the goal's takes its place, since no check could be done otherwise.
    """
    if goal:
        require_sighted(project)
        lists = {name.lower(): name for name in ("", *browsing.list_names(project))}
        if goal.picked.lower() not in lists:
            raise DiscotoolError(f"The queue has no list “{goal.picked}”. Send a build to the queue first.")
        goal = Goal(pick_language(goal.language, languages(project)), goal.target, lists[goal.picked.lower()])
        with project.store.read() as connection:
            found = risks.population(connection, goal)
            waiting = queue.stale_count(connection, goal.language, goal.picked)
            if not (found.unread_ids or found.reviewed or waiting):
                raise DiscotoolError(f"“{goal.picked or 'The project'}” holds no {goal.language} sentence.")
    set_setting(project, _GOAL, goal and asdict(goal))
    if goal and curated.curated_language(project):
        curated.choose(project, goal.language)


def to_review(project: ProjectFile, goal: Goal) -> QueueFilter:
    """Returns the queue filter to review with in order to reach the goal."""
    return QueueFilter(
        statuses=(Status.UNSEEN, Status.BULK_ACCEPTED),
        languages=browsing.only_pair_with(project, goal.language),
        picked=goal.picked,
        order=Order.RISKIEST,
        curated_language=curated.curated_language(project),
    )


def by_risk(project: ProjectFile, wanted: QueueFilter, now: Standing | None) -> list[int]:
    """Returns the filter's pair ids. If a goal is set, only the risk in its language affects their order."""
    with project.store.read() as connection:
        return queue.pair_ids(connection, wanted, now.goal.language if now else None)


def with_checks(ids: Sequence[int], now: Standing | None, *, after: int = 0) -> list[int]:
    """Spreads the random checks among `ids` over their places in the queue.

    `after` is the number of rows that will be reviewed before the first of `ids`.
    """
    if now is None:
        return list(ids)
    shown = set(ids)
    checks = [id_ for id_ in now.to_check if id_ in shown]
    return quality.mixed(ids, checks, now.reviewed + after, now.quality.check_every)


def in_order(project: ProjectFile, wanted: QueueFilter, now: Standing | None) -> list[int]:
    if wanted.order != Order.RISKIEST:
        return browsing.pair_ids(project, wanted)
    return with_checks(by_risk(project, wanted, now), now)


def standing(project: ProjectFile, *, draws: bool = True) -> Standing | None:
    """Returns the progress towards the goal, or None without a goal.

    With `draws`, it draws more checks if few are waiting.
    """
    if (goal := current_goal(project)) is None:
        return None
    annotator = project.store.annotator
    with project.store.read() as connection:
        population = risks.population(connection, goal)
        recuts = journal.recuts(connection)
        factors = risks.factors(connection).get(goal.language, risks.AS_STATED)
        waiting = queue.stale_count(connection, goal.language, goal.picked)
        all_drawn = checks.drawn(connection, annotator, goal)
    built = checking.is_build(goal.picked)
    unread = set(population.unread_ids)
    basis = checking.present_basis(project, goal.language, unread, is_read=True)
    # A check is no evidence about sentences that were added later.
    of_these = [check for check in all_drawn if check.population >= population.number]
    valid = {check.pair_id: check for check in checking.still_valid(project, of_these, basis, built=built)}
    findings = checking.score(
        project, list(valid.values()), goal.language, drawn_from=_unread(goal), now=basis, built=built
    )
    to_check = [id_ for id_ in findings.to_check if id_ in unread]
    done = {
        outcome.pair_id: Check(outcome.expected.scaled(factors), outcome.words, outcome.errors)
        for outcome in findings.outcomes
    }
    highest = max(population.unread.per_word, default=0)
    counting = valid.keys() - {id_ for id_, check in done.items() if not check.counts_under(highest)}
    found = Quality(0)
    if not waiting and (population.reviewed or unread):
        found = quality.estimate(population.unread, list(done.values()), population.pieces, goal.target)
    if draws and not waiting and unread and len(to_check) <= quality.CHECKS_AHEAD // 2:
        free = [id_ for id_ in population.unread_ids if id_ not in valid]
        ids = random.Random(f"0 {len(all_drawn)}").sample(
            free, min(len(free), quality.CHECKS_AHEAD - len(to_check))
        )
        pairs = browsing.pairs(project, ids)
        method = method_of(goal.picked)
        new = checking.noted(pairs, goal.language, basis, method=method, population=population.number)
        with project.store.write() as connection:
            is_unchanged = len(checks.drawn(connection, annotator, goal)) == len(all_drawn)
            if is_unchanged and journal.recuts(connection) == recuts:
                checks.add(connection, annotator, goal, new)
                to_check += (check.pair_id for check in new)
    return Standing(
        goal=goal,
        reviewed=population.reviewed,
        unread=len(unread),
        reviewed_words=population.reviewed_words,
        unread_words=sum(population.unread.words),
        waiting=waiting,
        quality=found,
        findings=replace(findings, to_check=tuple(to_check)),
        lapsed=[check for check in all_drawn if check.pair_id not in valid],
        counting=frozenset(counting) if unread else frozenset(),
    )


def lapsed_findings(project: ProjectFile, now: Standing) -> Findings:
    """Returns what the lapsed checks found in the labels as they were when each was drawn."""
    first_draws = {check.pair_id: check for check in reversed(now.lapsed)}
    drawn_from = f"{_unread(now.goal)}, with their earlier labels"
    return checking.score(
        project,
        list(first_draws.values()),
        now.goal.language,
        drawn_from=drawn_from,
        now=None,
        built=checking.is_build(now.goal.picked),
    )


def report(
    project: ProjectFile, language: str | None = None, target: float | None = None, picked: str | None = None
) -> Report:
    """Reports the estimate. If any argument is given, sets the goal first. `target` runs from 50 to 100."""
    if (language, target, picked) != (None, None, None):
        present = languages(project)
        goal = current_goal(project)
        if not (language or goal or len(present) == 1):
            raise DiscotoolError(f"The project holds: {', '.join(present) or 'no text'}.", Remedy.LANGUAGE)
        goal = Goal(language, goal.target if goal else 0.95) if language else goal or Goal(present[0], 0.95)
        goal = replace(goal, target=goal.target if target is None else target / 100)
        set_goal(project, replace(goal, picked=goal.picked if picked is None else picked))
    if (now := standing(project)) is None:
        raise DiscotoolError("No target is set.", Remedy.TARGET)
    about = f"{now.goal.picked or now.goal.language}, target {now.goal.target * 100:g}"
    lines = [f"{about}. {now.headline}. {now.advice}".strip(), now.shares_read]
    lines += (f"  {figure}" for figure in now.findings.figures.values())
    return Report("\n".join(lines), now.figures)


def _unread(goal: Goal) -> str:
    among = f" of “{goal.picked}”" if goal.picked else ""
    return f"the unread {goal.language} sentences{among}"


def _rounded(count: int, most: int) -> int:
    """Rounds to two significant digits, since the count is only a forecast."""
    return min(most, int(float(f"{count:.2g}")))
