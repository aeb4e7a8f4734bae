"""How much a simulated curator reads until a corpus has connective F1 95, and whether "stop" is true.

The curator mends each sentence to its gold, in a real project. The many runs of --stop replay the same
sentences in memory, with the product's own risks, order and estimate.
"""

import random
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from common import discotool, parser
from enter import talks

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs import quality, risk
from discotool.corpus.pairs.pair import Mark, Order, Pair, QueueFilter, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import CURATOR, State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, char_span
from discotool.corpus.training.examples import Label, sentence_labels
from discotool.corpus.training.scoring import Score, compare, total
from discotool.formats import pdtb
from discotool.models.encoder.catalog import EncoderInfo
from discotool.project.file.opening import ProjectFile, open_project
from discotool.project.pairs import browsing, curating, goals, suggesting
from discotool.project.runners import InProcess
from discotool.project.training import retraining

TARGET, RETRAIN_EVERY = 0.95, 30
LANGUAGES = ("en", "tr", "pt", "de", "ru")


def documents(corpora: Path, name: str) -> list[Document]:
    if name in LANGUAGES:
        return list(talks(corpora, name, "test").values())
    language = "zh" if name.startswith("ted-cdb") else "en"
    read = (pdtb.read(entry, language, default_scheme(), []) for entry in pdtb.list_entries(corpora / name))
    return [replace(one, text=one.text.replace("\ufeff", " ").replace("\r", " ")) for one in read]


class Curator:
    def __init__(self, project: ProjectFile, gold: list[Document]) -> None:
        self.project, self.language, self.read = project, gold[0].language, 0
        relations = {one.text: one.relations for one in gold}
        self.labels: dict[int, tuple[Label, ...]] = {}
        for pair in self.pairs():
            side = pair.sides[0]
            self.labels[pair.id] = sentence_labels(
                side.text, Sentence(*side.extent, side.tokens), relations[side.text]
            )
        self.rescore()

    def pairs(self) -> list[Pair]:
        return browsing.pairs(self.project, browsing.pair_ids(self.project, QueueFilter()))

    def gold(self, pair_id: int) -> set[Piece]:
        return {piece for label in self.labels[pair_id] for piece in label.ranges}

    def rescore(self) -> None:
        self.scores = {p.id: compare(self.gold(p.id), risk.outlooks(p)[0].pieces) for p in self.pairs()}

    @property
    def f_score(self) -> float:
        return total(self.scores.values()).f_score

    def review(self, pair_id: int) -> None:
        def now() -> Pair:
            return browsing.pairs(self.project, [pair_id])[0]

        pair = now()
        wanted = [gold_mark(pair.sides[0], label) for label in self.labels[pair_id]]
        spans = {mark.span for mark in wanted}
        if wrong := [m for match in match_pair(pair) for m in match.sure if m.span not in spans]:
            curating.reject(self.project, pair, wrong)
        if wanted:
            curating.accept(self.project, now(), wanted)
        curating.accept_pair(self.project, now())
        self.scores[pair_id] = compare(self.gold(pair_id), risk.outlooks(now())[0].pieces)
        self.read += 1

    def retrain_if_due(self) -> None:
        if self.read % RETRAIN_EVERY == 0:
            try:
                retraining.train(self.project, InProcess(), self.language)
            except DiscotoolError:
                return
            suggesting.suggest(self.project, InProcess())
            self.rescore()

    def read_to_target(self, order: Order, *, retrains: bool) -> float:
        """The share read when the true F1 first reaches the target."""
        while self.f_score < TARGET:
            self.review(
                browsing.pair_ids(self.project, QueueFilter(statuses=(Status.UNSEEN,), order=order))[0]
            )
            if retrains and self.f_score < TARGET:
                self.retrain_if_due()
        return self.read / len(self.scores)

    def read_until_told(self) -> str:
        """Retrains once before the target is set, since a later retrain would start the checks afresh."""
        riskiest = QueueFilter(statuses=(Status.UNSEEN,), order=Order.RISKIEST)
        while self.read < RETRAIN_EVERY:
            self.review(browsing.pair_ids(self.project, riskiest)[0])
        self.retrain_if_due()
        goal = quality.Goal(self.language, TARGET)
        goals.set_goal(self.project, goal)
        while (now := goals.standing(self.project)) and not now.quality.reached:
            self.review(goals.in_order(self.project, goals.to_review(self.project, goal), now)[0])
        assert now
        return f"stops at {self.read / len(self.scores):.0%}: {now.headline}, truly {self.f_score * 100:.1f}"


def gold_mark(side: Side, label: Label) -> Mark:
    sense = label.senses[0] if label.senses else None
    return Mark(
        side=0,
        span=char_span(label.ranges, side.tokens),
        state=State.SUGGESTED,
        type=label.type,
        sense=sense,
        origin=CURATOR,
    )


@contextmanager
def curator_of(gold: list[Document]) -> Iterator[Curator]:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.txt") for number in range(len(gold))]
        for path, document in zip(paths, gold, strict=True):
            path.write_text(document.text, encoding="utf-8")
        file = Path(folder, "p.discotool")
        discotool("import", file, *paths, "--lang", gold[0].language, "--split", "train", "--force")
        discotool("suggest", file)
        with closing(open_project(file)) as project:
            yield Curator(project, gold)


class Row(NamedTuple):
    expected: risk.Errors
    score: Score

    @property
    def found(self) -> risk.Errors:
        return risk.Errors(
            self.score.pred_count - self.score.correct, self.score.gold_count - self.score.correct
        )


def summed(errors: list[risk.Errors]) -> risk.Errors:
    return risk.Errors(sum(one.wrong for one in errors), sum(one.missed for one in errors))


def replay(rows: list[Row], seed: int) -> tuple[float, bool, bool]:
    """The share read at "stop", whether the interval then holds the true F1, and whether that is 95."""
    draws, unread = random.Random(seed), set(range(len(rows)))
    read: list[Row] = []
    checks: list[int] = []
    # A large corpus is estimated after every few sentences, as in the window under a quick curator.
    step = max(1, len(rows) // 250)
    while True:
        factors = risk.factors(summed([row.expected for row in read]), summed([row.found for row in read]))
        risks = {n: rows[n].expected.scaled(factors) for n in unread}
        done = [
            quality.Check(rows[n].expected.scaled(factors), sum(rows[n].found))
            for n in checks
            if n not in unread
        ]
        scores = [*(rows[n].score for n in unread), *(Score(*[row.score.gold_count] * 3) for row in read)]
        found = quality.estimate(list(risks.values()), done, total(scores).pred_count, TARGET)
        if found.reached and found.f_score:
            true = total(scores).f_score
            return len(read) / len(rows), found.f_score.low <= true <= found.f_score.high, true >= TARGET
        waiting, free = [n for n in checks if n in unread], sorted(unread.difference(checks))
        checks += draws.sample(free, min(len(free), 6 - len(waiting))) if len(waiting) <= 3 else []
        order = quality.mixed(
            sorted(risks, key=lambda n: -risks[n]), [n for n in checks if n in unread], len(read)
        )
        read += (rows[n] for n in order[:step])
        unread.difference_update(order[:step])


def stops(corpora: Path, runs: int) -> None:
    for name in (*LANGUAGES, "ted-cdb/test", "gdtb/dev", "gdtb/test"):
        with curator_of(documents(corpora, name)) as curator:
            rows = [Row(risk.outlooks(p)[0].expected, curator.scores[p.id]) for p in curator.pairs()]
            needed = round(curator.read_to_target(Order.RISKIEST, retrains=False) * len(rows))
        share, holds, on_target = map(mean, zip(*(replay(rows, seed) for seed in range(runs)), strict=True))
        print(
            f"{name}: {len(rows)} sentences, F1 95 after {needed}",
            f"and stop after {share * len(rows):.0f} ({share:.0%}).",
            f"The interval holds {holds:.1%} of {runs} times, the target {on_target:.1%}",
            flush=True,
        )


def orders(corpora: Path, names: tuple[str, ...]) -> None:
    ways = [(Order.RANDOM, False), (Order.CONFIDENCE, False), (Order.RISKIEST, False), (Order.RISKIEST, True)]
    for order, retrains in ways:
        shares = {}
        for name in names:
            with curator_of(documents(corpora, name)) as curator:
                shares[name] = curator.read_to_target(order, retrains=retrains)
        each = ", ".join(f"{name} {share:.1%}" for name, share in shares.items())
        print(
            f"{order}{', with retrains' if retrains else ''}: mean {mean(shares.values()):.1%}; {each}",
            flush=True,
        )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument(
        "--stop", type=int, metavar="RUNS", help="test the estimate, so often on each corpus"
    )
    arguments.add_argument("--stop-after-retrain", action="store_true", help="once in each language")
    arguments.add_argument("--heads", type=Path, help="only Turkish, from heads trained --without-ted-mdb")
    options = arguments.parse_args()
    with patch.object(EncoderInfo, "starter", options.heads) if options.heads else nullcontext():
        names = ("tr",) if options.heads else LANGUAGES
        if options.stop:
            stops(options.corpora, options.stop)
        elif options.stop_after_retrain:
            for name in names:
                with curator_of(documents(options.corpora, name)) as curator:
                    print(name, curator.read_until_told(), flush=True)
        else:
            orders(options.corpora, names)
            if not options.heads:
                orders(options.corpora, ("ted-cdb/test",))


if __name__ == "__main__":
    main()
