"""What a reviewed English counterpart adds to a suggestion's sense and type, on TED-MDB talks.

With --heads, trained --without-ted-mdb, it tries several odds on the dev talks instead.
"""

from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from common import discotool, parser
from enter import LANGUAGES, add_pair, all_pairs, talks, with_gold_english

from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.evidence import ODDS, with_sense_of
from discotool.corpus.relations.senses import is_right
from discotool.corpus.text.spans import overlaps
from discotool.models.encoder.catalog import EncoderInfo


def count(corpora: Path, split: str, all_odds: tuple[float, ...], folder: Path) -> Counter[object]:
    english, tally = talks(corpora, "en", split), Counter[object]()
    for language in LANGUAGES:
        project, own = folder / f"{language}.discotool", talks(corpora, language, split)
        for number, talk in own.items():
            add_pair(project, [english[number], talk])
        discotool("suggest", project)
        gold = {talk.text: talk for talk in (*english.values(), *own.values())}
        for pair in (pair.as_tagged() for pair in all_pairs(project) if len(pair.sides) == 2):
            rankings = {mark.span: mark.ranking for mark in pair.sides[1].suggestions}
            for match in match_pair(with_gold_english(gold, pair)):
                if not (match.target and match.target.is_the_taggers):
                    continue
                source, target = (
                    next(
                        (
                            r
                            for r in gold[side.text].relations
                            if mark and r.senses and overlaps(r.signal, mark.span)
                        ),
                        None,
                    )
                    for side, mark in zip(pair.sides, (match.source, match.target), strict=True)
                )
                if target is None:
                    continue
                tally["senses"] += 1
                for odds in (1, *all_odds):
                    ranking = rankings[match.target.span]
                    ranking = with_sense_of(ranking, source.senses[0], odds) if source else ranking
                    tally[odds] += is_right(ranking[0][0], target.senses)
                if source and source.is_altlex != replace(source, type=match.target.type).is_altlex:
                    tally["types"] += 1
                    tally["counterpart's"] += source.is_altlex == target.is_altlex
    return tally


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--heads", type=Path)
    options = arguments.parse_args()
    split, all_odds = ("dev", (2, 4, 8, 16, 32, 100)) if options.heads else ("test", (ODDS,))
    starter = patch.object(EncoderInfo, "starter", options.heads) if options.heads else nullcontext()
    with TemporaryDirectory() as folder, starter:
        tally = count(options.corpora, split, all_odds, Path(folder))
    for odds in (1, *all_odds):
        print(
            f"Odds {odds:g}: {tally[odds] / tally['senses']:.1%} of {tally['senses']} senses right at level 2"
        )
    print(
        "Where the types differ, the counterpart's is right",
        tally["counterpart's"],
        "of",
        tally["types"],
        "times",
    )


if __name__ == "__main__":
    main()
