"""What Enter alone writes on TED-MDB talks beside English, and how true the confidences of projections are.

--fit HEADS prints the weights of odds.py. It reads the dev talks alone, with heads that were trained
--without-ted-mdb: first as they are, and then retrained on the other dev talk.
"""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from common import discotool, parser

from discotool.corpus.pairs.pair import Mark, Pair, QueueFilter, Side
from discotool.corpus.pairs.projection import clues
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.spans import Piece, Span, clipped, tidy, token_range
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.training.scoring import Score, compare, total
from discotool.formats import pdtb
from discotool.models.encoder.catalog import EncoderInfo
from discotool.project.documents.finding import titles
from discotool.project.file.opening import open_project
from discotool.project.pairs import browsing, curating

LANGUAGES = ("tr", "pt", "de", "ru")
BANDS = (0.1, 0.3, 0.5, 1.01)

# By a talk's text.
Gold = dict[str, Document]


def talks(corpora: Path, language: str, split: str) -> dict[str, Document]:
    """By number. A talk with several annotation files has the relations of all."""
    found: dict[str, Document] = {}
    for entry in pdtb.list_entries(corpora / "ted-mdb" / language / split):
        talk = pdtb.read(entry, language, default_scheme(), [])
        # A BOM would shift the offsets.
        talk.text = talk.text.replace("\ufeff", " ")
        known = found.setdefault(talk.name[5:9], replace(talk, relations=[]))
        known.relations += talk.relations if talk.text == known.text else []
    return found


def add_pair(project: Path, both: list[Document]) -> None:
    for talk in both:
        (path := project.with_name("text.txt")).write_text(talk.text, encoding="utf-8")
        discotool("import", project, path, "--lang", talk.language)
    with closing(open_project(project)) as db:
        discotool("pair", project, *(title.id for title in titles(db)[-2:]))


def pieces(side: Side, spans: Iterator[Span]) -> set[Piece]:
    own = (tidy(clipped(span, side.extent), side.text) for span in spans)
    return {token_range(piece, side.tokens) for span in own for piece in span}


def gold_pieces(gold: Gold, side: Side) -> set[Piece]:
    return pieces(side, (one.signal for one in gold[side.text].relations if one.is_connective))


def projections(gold: Gold, pair: Pair) -> Iterator[tuple[Mark, Mark, bool]]:
    """Each with the connective that it comes from, and whether it is right."""
    for match in match_pair(pair):
        for mark in (mark for mark in match.marks if mark.state == State.PROJECTED):
            side, source = pair.sides[mark.side], match.on(1 - mark.side)
            assert source
            yield mark, source, pieces(side, iter([mark.span])) <= gold_pieces(gold, side)


def with_gold_english(gold: Gold, pair: Pair) -> Pair:
    side = pair.sides[0]
    signals = (one.signal for one in gold[side.text].relations if one.is_connective)
    spans = dict.fromkeys(tidy(clipped(signal, side.extent), side.text) for signal in signals)
    accepted = tuple(Mark(side=0, span=span, state=State.ACCEPTED) for span in spans if span)
    return replace(pair, sides=(replace(side, accepted=accepted, suggestions=()), *pair.sides[1:]))


def all_pairs(project: Path) -> list[Pair]:
    with closing(open_project(project)) as db:
        return browsing.pairs(db, browsing.pair_ids(db, QueueFilter()))


def enter_alone(project: Path, gold: Gold, language: str) -> None:
    scores: dict[tuple[str, str], list[Score]] = {}
    with closing(open_project(project)) as db:
        for id_ in browsing.pair_ids(db, QueueFilter()):
            (shown,) = browsing.pairs(db, [id_])
            curating.accept_pair(db, shown)
            everything = [mark for match in match_pair(shown.as_tagged()) for mark in match.marks]
            for number, side in enumerate(browsing.pairs(db, [id_])[0].sides):
                for way, marks in (
                    ("tagger", [mark for mark in side.suggestions if mark.is_the_taggers]),
                    ("Enter", side.accepted),
                    ("every proposal", [mark for mark in everything if mark.side == number]),
                ):
                    found = pieces(side, (mark.span for mark in marks))
                    scores.setdefault((side.language, way), []).append(
                        compare(gold_pieces(gold, side), found)
                    )
    for tag in ("en", language):
        figures = (f"{way} {total(own).f_score * 100:.1f}" for (at, way), own in scores.items() if at == tag)
        print(f"en-{language}, {tag} side:", ", ".join(figures), flush=True)


def measure(corpora: Path, folder: Path) -> None:
    english, cases = talks(corpora, "en", "test"), {"suggested English": [], "gold English": []}
    for language in LANGUAGES:
        project, own = folder / f"{language}.discotool", talks(corpora, language, "test")
        for number, talk in own.items():
            add_pair(project, [english[number], talk])
        discotool("suggest", project)
        gold = {talk.text: talk for talk in (*english.values(), *own.values())}
        for pair in all_pairs(project):
            cases["suggested English"] += projections(gold, pair)
            if pair.sides[0].language == "en":
                cases["gold English"] += (
                    one for one in projections(gold, with_gold_english(gold, pair)) if one[0].side
                )
        enter_alone(project, gold, language)
    for name, own in cases.items():
        for low, high in zip((0, *BANDS), BANDS, strict=False):
            if band := [(mark.confidence, right) for mark, _, right in own if low <= mark.confidence < high]:
                stated, right = (sum(column) / len(band) for column in zip(*band, strict=True))
                print(f"{name}, {low} to {min(1, high)}: {len(band)}, stated {stated:.0%}, right {right:.0%}")


def retrain(corpora: Path, project: Path, language: str, number: str) -> None:
    """On one dev talk."""
    root = project.parent / language / number
    for entry in pdtb.list_entries(corpora / "ted-mdb" / language / "dev"):
        if number not in entry.raw.name:
            continue
        for name, path in (("raw", entry.raw), ("ann", entry.annotations)):
            (root / name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, root / name / path.name)
    discotool("import", project, root, "--lang", language)
    version = discotool("train", project, "--lang", language)["version"]
    discotool("model", project, "--lang", language, "--use", version)


def fitting_cases(corpora: Path, folder: Path) -> Iterator[tuple[tuple[float, ...], bool]]:
    """The last clue is for the fit alone: in a language that a tagger never saw, it misses more."""
    english = talks(corpora, "en", "dev")
    for language in LANGUAGES:
        own = talks(corpora, language, "dev")
        gold = {talk.text: talk for talk in (*english.values(), *own.values())}
        for number, other in zip(own, reversed(own), strict=True):
            project = folder / f"{language}{number}.discotool"
            add_pair(project, [english[number], own[number]])
            for retrained in (False, True):
                if retrained:
                    retrain(corpora, project, language, other)
                discotool("suggest", project)
                pairs = [pair for pair in all_pairs(project) if len(pair.sides) == 2]
                # The shipped list has seen both talks, so this one is made of the other and of the findings.
                found = (
                    p.sides[1].text_of((x,)) for p in pairs for m in p.sides[1].suggestions for x in m.span
                )
                known = (own[other].text[slice(*x)] for one in own[other].relations for x in one.signal)
                twice = (key for key, count in Counter(map(entry_key, found)).items() if count > 1)
                listed = frozenset([*twice, *map(entry_key, known if retrained else ())])
                for pair in pairs:
                    pair = replace(pair, sides=(pair.sides[0], replace(pair.sides[1], listed=listed)))
                    for one, sides in ((pair, (0, 1)), (with_gold_english(gold, pair), (1,))):
                        for mark, source, right in projections(gold, one):
                            if mark.side in sides:
                                yield (*clues(one, source, mark.span), mark.side and not retrained), right


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--fit", type=Path, metavar="HEADS")
    options = arguments.parse_args()
    with TemporaryDirectory() as name:
        if not options.fit:
            measure(options.corpora, Path(name))
            return
        from sklearn.linear_model import LogisticRegression

        with patch.object(EncoderInfo, "starter", options.fit):
            cases = list(fitting_cases(options.corpora, Path(name)))
    # With a weaker penalty, the few projections that it calls sure are mostly wrong in cross-validation.
    model = LogisticRegression(C=0.1).fit(*zip(*cases, strict=True))
    print(len(cases), "projections,", sum(right for _, right in cases), "right")
    print("Weights", model.coef_[0][:-1].round(2).tolist(), "intercept", model.intercept_[0].round(2))


if __name__ == "__main__":
    main()
