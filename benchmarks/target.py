"""A simulated curator sets the target F1 95 and reads until "stop", with the default retrains and checks.

The corpora are new to the starter heads. Each run is in a real project, and is then replayed with other
checks. A replay's sentences keep the output of the last model that had not learnt them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from common import parser
from reading import Curator
from replaying import TARGET, Row, Run, mean_shares, replay, shares, summary

from discotool.corpus.pairs.quality import Goal
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.senses import default_scheme
from discotool.formats import disrpt, pcc
from discotool.project.file.opening import creating
from discotool.project.pairs import goals, suggesting
from discotool.project.runners import InProcess
from discotool.project.training import retraining
from discotool.store.imports.imports import Import, ImportSettings

CORPORA = {"tdtb": "th", "pcc": "de", "luna": "it"}


def gold_of(corpora: Path, name: str) -> list[Document]:
    language, scheme = CORPORA[name.partition("/")[0]], default_scheme()
    folder = corpora / name
    commentaries = (pcc.read(path, language, scheme, []) for path in sorted(folder.rglob("*.xml")))
    tagged = (disrpt.read(path, language, scheme, []) for path in sorted(folder.glob("*.conllu")))
    return [*commentaries, *(document for documents in tagged for document in documents)]


@contextmanager
def curator_of(gold: list[Document]) -> Iterator[Curator]:
    """The project has the corpus's own sentences and words, and none of its labels."""
    with TemporaryDirectory() as folder, creating(Path(folder, "p.discotool")) as project:
        settings = ImportSettings(name="Corpus", paths=[], languages=[gold[0].language], split="train")
        with Import(project.store, settings, []) as adding:
            for document in gold:
                adding.add_document(replace(document, relations=[], covers=None, reviews=None, split="train"))
        suggesting.suggest(project, InProcess())
        yield Curator(project, gold)


def curate(curator: Curator) -> tuple[Run, dict[int, dict[int, Row]]]:
    """Returns the run, and each model's rows by the count of reviews at which it took over."""
    project, goal = curator.project, Goal(curator.language, TARGET)
    goals.set_goal(project, goal)
    models = {0: curator.rows()}
    unread, read, reached = dict(models[0]), list[Row](), None
    # A large corpus is estimated after every few sentences, as in the window under a quick curator.
    step = max(1, len(unread) // 600)
    while (now := goals.standing(project)) and not now.quality.reached:
        if retraining.is_due(retraining.readiness(project, goal.language), now):
            trained = retraining.train(project, InProcess(), goal.language, automatic=True)
            before = curator.f_score
            if trained.training.promoted:
                suggesting.suggest(project, InProcess())
                curator.rescore()
                models[curator.read] = curator.rows()
            change = f"true F1 {before:.1%} to {curator.f_score:.1%}"
            outcome = " ".join(trained.training.objections) or change
            print(f"  Retrain after {curator.read}, at {now.estimate.number}: {outcome}", flush=True)
            continue
        for id_ in goals.in_order(project, goals.to_review(project, goal), now)[:step]:
            curator.review(id_)
            read.append(unread.pop(id_))
            if not reached and curator.f_score >= TARGET:
                reached = shares(read, unread.values())
    assert now and now.quality.f_score
    stop, true = shares(read, unread.values()), curator.f_score
    print(f"  Stop at {now.headline}, truly {true:.1%}")
    holds = now.quality.f_score.low <= true <= now.quality.f_score.high
    return Run(reached or stop, stop, holds, true >= TARGET), models


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", default=list(CORPORA), help="folders, such as pcc/dev")
    arguments.add_argument("--runs", type=int, default=100, help="how often to replay with other checks")
    options = arguments.parse_args()
    real = []
    for name in options.only:
        with curator_of(gold_of(options.corpora, name)) as curator:
            print(f"{name}: {len(curator.scores)} sentences, F1 {curator.f_score:.1%}", flush=True)
            run, models = curate(curator)
        real.append(run)
        print(f"  Target after {run.reached}; stop after {run.stop}", flush=True)
        print(f"  {summary([replay(models, seed) for seed in range(options.runs)])}", flush=True)
    print(f"Mean: target after {mean_shares([run.reached for run in real])};", end=" ")
    print(f"stop after {mean_shares([run.stop for run in real])}")


if __name__ == "__main__":
    main()
