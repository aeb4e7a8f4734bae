"""Relations projected from English gold, against the Turkish and Chinese gold of the same talks."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, letters, parser

from discotool.corpus.relations.origins import PROJECTION
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import falls_under
from discotool.corpus.text.spans import Span
from discotool.project.documents.finding import titles
from discotool.project.file.opening import open_project
from discotool.project.talks import talk_views

TALKS = {"dev": ("1927", "1971"), "test": ("1976", "1978", "2009", "2150")}
GRADES = ("no edit", "a boundary edit", "another type or sense", "no such relation")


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
        falls_under(own, sense) for sense in proposal.senses[:1] for own in gold.senses
    )
    if proposal.type != gold.type or not same_sense or not same_way:
        return 2
    return int(any(a != b for a, b in spans))


def graded(corpora: Path, split: str, language: str, folder: Path) -> Iterator[int]:
    gold_path, work = folder / "gold.discotool", folder / "work.discotool"
    root = corpora / ("ted-cdb" if language == "zh" else f"ted-mdb/{language}")
    discotool("import", gold_path, root, "--lang", language)
    discotool("import", work, corpora / "ted-mdb/en" / split, "--lang", "en")
    with closing(open_project(gold_path)) as gold_db, closing(open_project(work)) as db:
        for number in TALKS[split]:
            if not (title := next((t for t in titles(gold_db) if number in t.name), None)):
                continue
            gold = talk_views.TalkView(gold_db, [title.id]).talk_side(0).talk
            # The text alone, so that nothing of its gold reaches the proposals. A BOM would shift it.
            (folder / "text.txt").write_text(gold.text.replace("\ufeff", " "), encoding="utf-8")
            discotool("import", work, folder / "text.txt", "--lang", language, "--split", split)
            both = next(t for t in titles(db) if number in t.name).id, titles(db)[-1].id
            discotool("pair", work, *both)
            discotool("suggest", work)
            for item in talk_views.TalkView(db, both).talk_side(1).items:
                if item.origin == PROJECTION:
                    yield min(grade(item.relation, own.relation, gold.text) for own in gold.relations)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=TALKS, default="test")
    options = arguments.parse_args()
    for language in ("tr", "zh"):
        with TemporaryDirectory() as folder:
            counts = Counter(graded(options.corpora, options.split, language, Path(folder)))
        shares = (f"{name} {counts[n]} ({counts[n] / counts.total():.0%})" for n, name in enumerate(GRADES))
        print(f"en-{language}, {counts.total()} proposals:", "; ".join(shares))


if __name__ == "__main__":
    main()
