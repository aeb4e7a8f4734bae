"""What a retrain learns from decisions that were made only in Groups.

A simulated curator takes each group as the gold says. If most of its cases are right, they untick the others
and accept it. Otherwise they untick the right ones and reject it. The scores are on text outside the project.
"""

from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from common import parser, tagged_score
from enter import talks
from reading import Curator, curator_of, documents
from retrains import write

from discotool.corpus.pairs.groups import Verdict
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.spans import token_range
from discotool.corpus.training.examples import document_examples
from discotool.corpus.training.scoring import Score, total
from discotool.models.encoder.catalog import EncoderInfo
from discotool.project.models import versions
from discotool.project.pairs import browsing
from discotool.project.pairs.grouping import GroupedReview, Member
from discotool.project.runners import InProcess
from discotool.project.training import retraining


def is_right(curator: Curator, member: Member) -> bool:
    (pair,) = browsing.pairs(curator.project, [member[0]])
    (mark,) = match_pair(pair)[member[1]].marks
    return {token_range(piece, pair.sides[0].tokens) for piece in mark.span} <= curator.gold(pair.id)


def decide_groups(curator: Curator) -> int:
    """Returns the number of cases that were decided."""
    review = GroupedReview(curator.project)
    decided = 0
    while groups := review.groups():
        group, _ = groups[0]
        members = review.members(group)
        right = [member for member in members if is_right(curator, member)]
        wrong = [member for member in members if member not in right]
        if len(right) >= len(wrong):
            review.decide(group, right, wrong)
        else:
            review.decide(group, wrong, right, verdict=Verdict.REJECT)
        decided += max(len(right), len(wrong))
    return decided


def measure(name: str, folds: list[tuple[list[Document], list[Document]]]) -> None:
    """Each fold has the documents to curate, and those to score on. A held-back model is scored too."""
    before, after = [], []
    decided = in_use = 0
    for curated, others in folds:
        language = curated[0].language
        with TemporaryDirectory() as folder, curator_of(curated) as curator:
            before.append(score(curator, others, Path(folder)))
            decided += decide_groups(curator)
            trained = retraining.train(curator.project, InProcess(), language)
            in_use += trained.training.promoted
            versions.use(curator.project, language, trained.number)
            after.append(score(curator, others, Path(folder)))
    print(
        f"{name}: {decided} decisions; F1 {total(before).f_score:.1%}, then {total(after).f_score:.1%}",
        f"on {total(after).gold_count} connectives; {in_use} of {len(folds)} came into use",
        flush=True,
    )


def score(curator: Curator, gold: list[Document], folder: Path) -> Score:
    file = write(folder / "gold.conllu", [e for document in gold for e in document_examples(document)])
    found = tagged_score(file, curator.language, folder, "--project", curator.project.path)
    correct = round(found["recall"] * found["gold_count"])
    return Score(correct, gold_count=found["gold_count"], pred_count=found["pred_count"])


def halves(texts: list[Document]) -> list[tuple[list[Document], list[Document]]]:
    return [(texts[::2], texts[1::2]), (texts[1::2], texts[::2])]


def main() -> None:
    arguments = parser(__doc__)
    choice = arguments.add_mutually_exclusive_group()
    choice.add_argument("--heads", type=Path, help="only Turkish, from heads trained --without-ted-mdb")
    choice.add_argument("--dev", action="store_true", help="read no test talk")
    options = arguments.parse_args()
    corpora = options.corpora
    with patch.object(EncoderInfo, "starter", options.heads) if options.heads else nullcontext():
        if options.heads:
            dev, test = (list(talks(corpora, "tr", split).values()) for split in ("dev", "test"))
            measure("tr", [(dev, test)])
            return
        for name in ("gdtb/dev", "ted-cdb/dev") if options.dev else ("en", "tr", "pt", "de", "ru"):
            measure(name, halves(documents(corpora, name)))


if __name__ == "__main__":
    main()
