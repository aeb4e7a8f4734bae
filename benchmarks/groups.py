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


def measure(name: str, curated: list[Document], others: list[Document]) -> None:
    language = curated[0].language
    with TemporaryDirectory() as scratch, curator_of(curated) as curator:
        folder = Path(scratch)
        gold = write(folder / "gold.conllu", [e for document in others for e in document_examples(document)])

        def f_score() -> float:
            return 100 * tagged_score(gold, language, folder, "--project", curator.project.path)["f_score"]

        before = f_score()
        decided = decide_groups(curator)
        trained = retraining.train(curator.project, InProcess(), language)
        versions.use(curator.project, language, trained.number)
        outcome = "in use" if trained.training.promoted else f"held back: {trained.training.objections[0]}"
        print(f"{name}: {decided} decisions; F1 {before:.1f}, then {f_score():.1f}; {outcome}", flush=True)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--heads", type=Path, help="only Turkish, from heads trained --without-ted-mdb")
    arguments.add_argument("--dev", action="store_true", help="read no test talk")
    options = arguments.parse_args()
    corpora = options.corpora
    with patch.object(EncoderInfo, "starter", options.heads) if options.heads else nullcontext():
        if options.heads:
            dev, test = (list(talks(corpora, "tr", split).values()) for split in ("dev", "test"))
            measure("tr", *((dev[:1], dev[1:]) if options.dev else (dev, test)))
            return
        for name in ("gdtb/dev", "ted-cdb/dev") if options.dev else ("en", "tr", "pt", "de", "ru"):
            texts = documents(corpora, name)[:8]
            measure(name, texts[::2], texts[1::2])


if __name__ == "__main__":
    main()
