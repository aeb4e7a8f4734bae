"""The starter heads' senses for gold connectives and gold implicit arguments, and their calibration."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from common import discotool, parser

from discotool.corpus.progress import silent
from discotool.corpus.relations.passages import NOTHING, GapGuess
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import Ranking, is_right, likeliest
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.training.examples import counted_pieces
from discotool.corpus.training.results import sense_figures
from discotool.corpus.training.scoring import Share
from discotool.models.jobs import Answers, Dataset, Examine
from discotool.project.file.opening import open_project
from discotool.project.models.encoders import prepare_encoder, starter_model
from discotool.project.runners import InProcess, Priority
from discotool.project.training.reviewed import reviewed_documents

CORPORA = {"ted-cdb": "zh", "gdtb": "en", **{f"ted-mdb/{tag}": tag for tag in ("en", "tr", "pt", "de", "ru")}}
BANDS = (0, 0.5, 0.7, 0.9, 1.01)
# A relation's gold senses, and the model's ranking.
Case = tuple[Sequence[str], Ranking]


def gold_of(root: Path, language: str) -> Dataset:
    """Through a project, which joins the two files that annotate talk 2150."""
    with TemporaryDirectory() as folder:
        discotool("import", Path(folder, "p"), root, "--lang", language)
        with closing(open_project(Path(folder, "p"))) as db:
            return sum(
                (
                    one.dataset(Status.REVIEWED)
                    for one in reviewed_documents(db, language, GoldPolicy(), silent)
                ),
                Dataset(),
            )


def sense_cases(dataset: Dataset, answers: Answers) -> dict[str, list[Case]]:
    explicit: list[Case] = [
        (label.senses, ranking)
        for example, rankings in zip(dataset.examples, answers.senses, strict=True)
        for label, ranking in zip(example.labels, rankings, strict=True)
        if label.type == EXPLICIT and label.senses
    ]
    implicit: list[Case] = [
        (example.senses, guess.senses)
        for example, guess in zip(dataset.relation_examples, answers.relations, strict=True)
        if isinstance(guess, GapGuess) and example.type == IMPLICIT and example.as_annotated
    ]
    return {EXPLICIT: explicit, IMPLICIT: implicit}


def at_level(cases: Sequence[Case], level: int) -> tuple[float, float]:
    """Returns the accuracy and the macro F1."""
    return sense_figures([(gold, likeliest(ranking, level)[0]) for gold, ranking in cases], level)


def described(cases: Sequence[Case]) -> str:
    levels = (at_level(cases, level) for level in (1, 2))
    three = fmean(any(is_right(sense, gold) for sense, _ in own[:3]) for gold, own in cases)
    figures = (
        f"level {n} {accuracy:.1%} (macro F1 {macro:.1%})" for n, (accuracy, macro) in enumerate(levels, 1)
    )
    return f"{len(cases)}: {', '.join(figures)}, among the three offered {three:.1%}"


def confidences(dataset: Dataset, answers: Answers) -> Iterator[tuple[float, bool]]:
    """A suggestion is right if every piece of it is exactly a gold one."""
    for example, found in zip(dataset.examples, answers.predictions, strict=True):
        gold = set(counted_pieces(example, example.labels))
        yield from ((one.confidence, gold.issuperset(one.ranges)) for one in found)


def share(cases: Sequence[tuple[float, bool]], low: float, high: float = BANDS[-1]) -> Share:
    own = [right for chance, right in cases if low <= chance < high]
    return Share(sum(own), len(own))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--encoder", default="labse")
    options = arguments.parse_args()
    model, spans, senses = starter_model(prepare_encoder(None, options.encoder)), [], []
    for corpus, language in CORPORA.items():
        dataset = gold_of(options.corpora / corpus / options.split, language)
        answers = InProcess().run(Examine(model, dataset), Priority.BACKLOG)
        cases = sense_cases(dataset, answers)
        both = zip(dataset.relation_examples, answers.relations, strict=True)
        gaps = [(one, guess) for one, guess in both if isinstance(guess, GapGuess)]
        implicit = [(one, guess) for one, guess in gaps if one.type == IMPLICIT and one.as_annotated]
        own = list(confidences(dataset, answers))
        print(corpus, "\n  explicit", described(cases[EXPLICIT]))
        print("  implicit", described(cases[IMPLICIT]))
        print(f"  inserted word {fmean(g.inserted[0] == one.inserted.lower() for one, g in implicit):.1%}")
        typed = [
            guess.types[0][0] == one.type for one, guess in gaps if one.as_annotated or one.type == NOTHING
        ]
        print(f"  type {fmean(typed):.1%} of {len(typed)}\n  connectives given 0.9 or more", share(own, 0.9))
        if corpus != "gdtb":
            spans += own
            senses += [(ranking[0][1], is_right(ranking[0][0], gold)) for gold, ranking in cases[EXPLICIT]]
    for name, given in (("connectives", spans), ("explicit senses", senses)):
        for low, high in pairwise(BANDS):
            print(f"All talks, {name} given {low} or more, up to the next band:", share(given, low, high))


if __name__ == "__main__":
    main()
