"""Replays a curator's way to a target in memory, with the product's own risks, order and estimate."""

import random
from collections.abc import Collection, Mapping, Sequence
from statistics import mean
from typing import NamedTuple

from discotool.corpus.pairs import quality, risk
from discotool.corpus.training.scoring import Score, total

TARGET = 0.95


class Row(NamedTuple):
    """How a model's suggestions do in one sentence."""

    expected: risk.Errors
    score: Score
    words: int

    @property
    def found(self) -> risk.Errors:
        score = self.score
        return risk.Errors(score.pred_count - score.correct, score.gold_count - score.correct)


class Shares(NamedTuple):
    sentences: float
    words: float

    def __str__(self) -> str:
        return f"{self.sentences:.1%} of the sentences, {self.words:.1%} of the words"


class Run(NamedTuple):
    # What was read when the true F1 reached the target, or at "stop" if that came first.
    reached: Shares
    stop: Shares
    interval_holds: bool
    is_on_target: bool


def shares(read: Collection[Row], unread: Collection[Row]) -> Shares:
    words = sum(row.words for row in read)
    return Shares(len(read) / (len(read) + len(unread)), words / (words + sum(row.words for row in unread)))


def mean_shares(several: Sequence[Shares]) -> Shares:
    return Shares(*map(mean, zip(*several, strict=True)))


def read_in_order(rows: Sequence[Row]) -> Shares:
    """Returns what is read in this order, without any checks, until the true F1 reaches the target."""
    count = next(n for n in range(len(rows) + 1) if _score(rows[:n], rows[n:]).f_score >= TARGET)
    return shares(rows[:count], rows[count:])


def replay(models: Mapping[int, Mapping[int, Row]], seed: int) -> Run:
    """Reads until "stop". `models` has each model's rows, by the count of reviews at which it takes over."""
    draws, later = random.Random(seed), dict(models)
    rows = dict(later.pop(0))
    unread = set(rows)
    # The sentences whose errors scale the risks: those that the present model has read, and not learnt.
    scaling: list[int] = []
    checks: list[int] = []
    reached = None
    # A large corpus is estimated after every few sentences, as in the window under a quick curator.
    step = max(1, len(rows) // 200)
    while True:
        expected = _summed([rows[n].expected for n in scaling])
        factors = risk.factors(expected, _summed([rows[n].found for n in scaling]))
        ids = sorted(unread)
        left = quality.Unread([rows[n].expected.scaled(factors) for n in ids], [rows[n].words for n in ids])
        per_word = dict(zip(ids, left.per_word, strict=True))
        done = {
            n: quality.Check(rows[n].expected.scaled(factors), rows[n].words, sum(rows[n].found))
            for n in checks
            if n not in unread
        }
        if later and len(rows) - len(unread) >= min(later):
            highest = max(per_word.values(), default=0)
            scaling = [n for n, check in done.items() if check.counts_under(highest)]
            checks = [n for n in checks if n in unread or n in scaling]
            rows |= later.pop(min(later))
            continue
        both = [row for n, row in rows.items() if n not in unread], [rows[n] for n in ids]
        true = _score(*both)
        if true.f_score >= TARGET:
            reached = reached or shares(*both)
        found = quality.estimate(left, list(done.values()), true.pred_count, TARGET)
        if found.reached and found.f_score:
            holds = found.f_score.low <= true.f_score <= found.f_score.high
            return Run(reached or shares(*both), shares(*both), holds, true.f_score >= TARGET)
        waiting = [n for n in checks if n in unread]
        if len(waiting) <= quality.CHECKS_AHEAD // 2:
            free = sorted(unread.difference(checks))
            new = draws.sample(free, min(len(free), max(quality.CHECKS_AHEAD, step) - len(waiting)))
            checks += new
            waiting += new
        riskiest = sorted(ids, key=per_word.__getitem__, reverse=True)
        order = quality.mixed(riskiest, waiting, len(rows) - len(unread), found.check_every)
        scaling += order[:step]
        unread.difference_update(order[:step])


def summary(runs: Sequence[Run]) -> str:
    return (
        f"With checks, {len(runs)} replays: target after {mean_shares([run.reached for run in runs])}; "
        f"stop after {mean_shares([run.stop for run in runs])}. "
        f"The interval then holds in {mean(run.interval_holds for run in runs):.1%}, "
        f"the target in {mean(run.is_on_target for run in runs):.1%}"
    )


def _score(read: Collection[Row], unread: Collection[Row]) -> Score:
    right = sum(row.score.gold_count for row in read)
    return total([Score(right, right, right), *(row.score for row in unread)])


def _summed(errors: Sequence[risk.Errors]) -> risk.Errors:
    return risk.Errors(sum(each.wrong for each in errors), sum(each.missed for each in errors))
