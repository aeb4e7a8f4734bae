"""Gold relations carried to the translation, against its own gold, and how true their confidences are.

--fit prints the weights of corpus/talks/carrying.py, from the dev talks in five languages, both ways.
"""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from common import discotool, letters, parser
from enter import add_pair, talks

from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import CURATOR, State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import default_scheme, falls_under
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import Span
from discotool.formats import pdtb
from discotool.project.file.opening import open_project
from discotool.project.talks.talk_views import TalkView
from discotool.store.edits.annotations import Edit
from discotool.store.edits.writes import keeping_item, places_of

GRADES = ("no edit", "a boundary edit", "another type or sense", "no such relation")
BANDS = (0, 0.25, 0.5, 0.75, 1.01)

# A talk in English and its translation, each with its gold.
Bitext = tuple[Document, Document]


class Case(NamedTuple):
    item: Item
    grade: int
    # Whether the gold has a relation of its type there, which is what its confidence is about.
    is_right: bool


def bitexts(corpora: Path, split: str, language: str) -> dict[str, Bitext]:
    """By the talk's number. TED-CDB has one of the dev talks, and three of the test talks."""
    if language == "zh":
        translations = {}
        for entry in pdtb.list_entries(corpora / "ted-cdb" / ("train" if split == "dev" else split)):
            if entry.raw.stem.startswith("token"):
                talk = pdtb.read(entry, language, default_scheme(), [])
                # A BOM would shift the offsets.
                talk.text = talk.text.replace("\ufeff", " ")
                translations[entry.raw.stem.removeprefix("token")] = talk
    else:
        translations = talks(corpora, language, split)
    english = talks(corpora, "en", split)
    return {
        number: (talk, translations[number]) for number, talk in english.items() if number in translations
    }


def pair_up(project: Path, both: Sequence[Bitext]) -> None:
    """Imports the texts alone, so that nothing of their gold reaches the proposals."""
    for bitext in both:
        add_pair(project, list(bitext))
    discotool("suggest", project)


def finish(project: Path, both: Sequence[Bitext], side: int) -> None:
    """Stores the gold of one side of each talk as the annotator's."""
    with closing(open_project(project)) as db:
        for number, bitext in enumerate(both):
            id_ = 2 * number + 1 + side
            whole = (replace(gold, source_line=None) for gold in bitext[side].relations if not gold.lacks)
            relations = list(dict.fromkeys(whole))
            with db.store.gesture() as connection:
                edit = Edit(connection, db.store.annotator)
                edit.write(
                    [keeping_item(id_, Item(gold, State.SUGGESTED, CURATOR), gold) for gold in relations]
                )
                edit.record("Annotate", places_of(id_, *relations))


def grade(proposal: Relation, gold: Relation, text: str) -> int:
    def covered(span: Span) -> set[int]:
        return letters(span, text) or {at for piece in span for at in range(*piece)}

    spans = [
        (covered(getattr(proposal, role)), covered(getattr(gold, role)))
        for role in ("signal", "arg1", "arg2")
    ]
    ordered = zip(proposal.arguments, gold.arguments, strict=True)
    same_way = all(a & b for a, b in spans[1:])
    if not (same_way or all(covered(a) & covered(b) for a, b in ordered)):
        return 3
    # TED-MDB has no third level under Instantiation.
    same_sense = proposal.senses[:1] == gold.senses[:1] or any(
        falls_under(proposed, sense) for proposed in proposal.senses[:1] for sense in gold.senses
    )
    if proposal.type != gold.type or not same_sense or not same_way:
        return 2
    return int(any(a != b for a, b in spans))


def cases(bare: Path, both: Sequence[Bitext], onto: int) -> Iterator[Case]:
    """Grades what is carried onto one side. The gaps are left out, so that they hide no proposal."""
    project = Path(shutil.copy(bare, bare.with_name("finished.discotool")))
    finish(project, both, 1 - onto)
    with closing(open_project(project)) as db, patch("discotool.corpus.talks.proposals.open_gaps") as gaps:
        gaps.return_value = []
        for number, bitext in enumerate(both):
            side = TalkView(db, (2 * number + 1, 2 * number + 2)).talk_side(onto)
            for item in (item for item in side.items if item.carried):
                shown = side.shown(item)
                near = (
                    gold for gold in bitext[onto].relations if abs(gold.anchor[0] - shown.anchor[0]) < 999
                )
                grades = [(grade(shown, gold, side.talk.text), gold.type) for gold in near]
                is_right = any(found < 3 and kind == shown.type for found, kind in grades)
                yield Case(item, min((found for found, _ in grades), default=3), is_right)


def report(name: str, found: Sequence[Case]) -> None:
    for kind, is_tentative in (("sure", False), ("tentative", True)):
        counts = Counter(case.grade for case in found if case.item.tentative == is_tentative)
        shares = (
            f"{title} {counts[n]} ({counts[n] / (counts.total() or 1):.0%})" for n, title in enumerate(GRADES)
        )
        print(f"{name}, {counts.total()} {kind}:", "; ".join(shares))


def report_confidences(found: Sequence[Case]) -> None:
    """A connective has the confidence that it has in Pairs, so only the others are counted."""
    alone = [(case.item.confidence or 1, case) for case in found if not case.item.relation.signal]
    for low, high in pairwise(BANDS):
        if band := [(confidence, case) for confidence, case in alone if low <= confidence < high]:
            mean = sum(confidence for confidence, _ in band) / len(band)
            right = sum(case.is_right for _, case in band) / len(band)
            with_sense = sum(case.grade < 2 for _, case in band) / len(band)
            print(f"  {len(band)} at {mean:.2f}: {right:.0%} right, {with_sense:.0%} with the sense too")


def fit(prepared: Sequence[tuple[Path, Sequence[Bitext]]]) -> None:
    from sklearn.linear_model import LogisticRegression

    from discotool.corpus.talks.carrying import Clues

    class Chance(float):
        """An even chance, which hides no proposal, with the clues that it stands for."""

        clues: Clues

    def chance(clues: Clues) -> Chance:
        even = Chance(0.5)
        even.clues = clues
        return even

    with patch.object(Clues, "chance", property(chance)):
        found = [case for bare, both in prepared for onto in (0, 1) for case in cases(bare, both, onto)]
    known = [
        (case.item.confidence.clues, case.is_right)
        for case in found
        if isinstance(case.item.confidence, Chance)
    ]
    model = LogisticRegression().fit(*zip(*known, strict=True))
    print(f"{len(known)} cases:", Clues(*model.coef_[0].round(2).tolist()), model.intercept_.round(2))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--fit", action="store_true")
    options = arguments.parse_args()
    with TemporaryDirectory() as folder:
        prepared = {}
        for language in ("tr", "zh", "de", "pt", "ru") if options.fit else ("tr", "zh"):
            both = list(bitexts(options.corpora, "dev" if options.fit else options.split, language).values())
            bare = Path(folder) / f"{language}.discotool"
            pair_up(bare, both)
            prepared[language] = bare, both
        if options.fit:
            fit(list(prepared.values()))
            return
        everything = []
        for language, (bare, both) in prepared.items():
            for onto, name in ((1, f"en-{language}"), (0, f"{language}-en")):
                found = list(cases(bare, both, onto))
                report(name, found)
                report_confidences(found)
                everything += found
        print("All:")
        report_confidences(everything)


if __name__ == "__main__":
    main()
