"""Whether a retrain can wreck the model: F1 of the model in use after one-sided, tiny or careless reviews.

Each set of reviews is tried in a project with unreviewed text, and in one without. The reviews are cut from
gold by script. With --dev, no test talk is read.
"""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser, tagged_score

from discotool.corpus.relations.reviews import Covers
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.spans import overlaps
from discotool.corpus.training.examples import Example, Label, document_examples
from discotool.formats import disrpt, pdtb

# "but", "and" and "when".
WORDS = {"en": ("but", "and", "when"), "tr": ("ama", "ve", "için"), "zh": ("但是", "和", "如果")}
# By language, the folder and the talks to review, and those to score on.
Part = tuple[str, slice]
ALL, EVEN, ODD = slice(None), slice(0, None, 2), slice(1, None, 2)
TEST: dict[str, tuple[Part, Part]] = {
    "en": (("gdtb/dev", ALL), ("ted-mdb/en/test", ALL)),
    "tr": (("ted-mdb/tr/test", slice(0, 3, 2)), ("ted-mdb/tr/test", slice(1, 4, 2))),
    "zh": (("ted-cdb/dev", ALL), ("ted-cdb/test", ALL)),
}
DEV: dict[str, tuple[Part, Part]] = {
    "en": (("gdtb/dev", EVEN), ("gdtb/dev", slice(1, None, 4))),
    "zh": (("ted-cdb/dev", ODD), ("ted-cdb/dev", EVEN)),
}


def examples(corpora: Path, part: Part, language: str) -> list[Example]:
    """A talk with several annotation files has the relations of all."""
    talks = {}
    for entry in pdtb.list_entries(corpora / part[0]):
        talk = pdtb.read(entry, language, default_scheme(), [])
        number = entry.raw.name[:9] if entry.raw.name.startswith("talk_") else talk.name
        known = talks.setdefault(number, replace(talk, relations=[]))
        known.relations += talk.relations if talk.text == known.text else []
    chosen = list(talks.values())[part[1]]
    return [replace(one, covers=Covers.ALTLEX) for talk in chosen for one in document_examples(talk)]


def text_of(example: Example, label: Label) -> str:
    return "".join(example.words[slice(*label.ranges[0])]).lower()


def review_sets(pool: list[Example], language: str, seed: int) -> Iterator[tuple[str, list[Example]]]:
    draws, (but, and_, _) = random.Random(seed), WORDS[language]
    pool = draws.sample(pool, len(pool))
    full, empty = [one for one in pool if one.labels], [one for one in pool if not one.labels]

    def keeping(some: list[Example], wanted: Callable[[Example, Label], bool]) -> list[Example]:
        return [replace(one, labels=tuple(x for x in one.labels if wanted(one, x))) for one in some]

    def with_word(word: str) -> list[Example]:
        return sorted(pool, key=lambda one: not any(text_of(one, x) == word for x in one.labels))

    def marking_every(one: Example, word: str) -> Example:
        spans = (((n, n + 1),) for n, own in enumerate(one.words) if own.lower() == word)
        new = (Label(s, "Explicit") for s in spans if not any(overlaps(s, x.ranges) for x in one.labels))
        return replace(one, labels=(*one.labels, *new))

    def grown(one: Example, label: Label) -> Label:
        first, end = label.ranges[0]
        free = end < len(one.words) and not any(overlaps(((end, end + 1),), x.ranges) for x in one.labels)
        return replace(label, ranges=((first, end + 1),)) if free and draws.random() < 0.5 else label

    yield "28 without a connective, 2 with", empty[:28] + full[:2]
    yield "20 with “but”", with_word(but)[:20]
    yield "20 at random", pool[:20]
    yield "30 with the most connectives", sorted(pool, key=lambda one: -len(one.labels))[:30]
    yield "the 20 shortest", sorted(pool, key=lambda one: len(one.words))[:19] + full[:1]
    with_and = sorted(empty, key=lambda one: and_ not in one.words)
    yield "22 where “and” is none, 2 others", with_and[:22] + with_word(but)[:2]
    yield "24 with only “but” marked", keeping(with_word(but)[:24], lambda one, x: text_of(one, x) == but)
    yield "30 with a third missed", keeping(pool[:30], lambda *_: draws.random() > 1 / 3)
    yield "100 with a fifth missed", keeping(pool[:100], lambda *_: draws.random() > 0.2)
    yield "60 with all but 5 left blank", full[:5] + keeping(full[5:60], lambda *_: False)
    chosen = sorted(pool, key=lambda one: and_ not in one.words)[:30]
    yield "30 with every “and” marked", [marking_every(one, and_) for one in chosen]
    yield (
        "30 with half the spans too long",
        [replace(one, labels=tuple(grown(one, x) for x in one.labels)) for one in full[:30]],
    )


def write(path: Path, some: list[Example]) -> Path:
    lines = [f"# newdoc id = {path.stem}"]
    for one in some:
        tags = disrpt.range_tags([piece for label in one.labels for piece in label.ranges], len(one.words))
        values = [{"B": "Conn=B-conn", "I": "Conn=I-conn", "O": "Conn=O"}[tag] for tag in tags]
        for label in one.labels:
            values[label.ranges[0][0]] += f"|ConnType={label.type}|ConnSense={';'.join(label.senses)}"
        rows = enumerate(zip(one.words, values, strict=True), start=1)
        lines += [*("\t".join([str(n), word, *"_" * 7, value]) for n, (word, value) in rows), ""]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def retrained(
    folder: Path, language: str, reviews: list[Example], unreviewed: list[Example]
) -> tuple[Path, dict]:
    project = folder / "p.discotool"
    project.unlink(missing_ok=True)
    discotool("import", project, write(folder / "reviews.conllu", reviews), "--lang", language)
    if unreviewed:
        (folder / "more.txt").write_text(
            "\n".join(" ".join(one.words) for one in unreviewed), encoding="utf-8"
        )
        discotool("import", project, folder / "more.txt", "--lang", language, "--tokenized")
    return project, discotool("train", project, "--lang", language)


def careless(folder: Path, language: str, pool: list[Example], gold: Path, seed: int) -> None:
    starter, worst, used, runs = tagged_score(gold, language, folder)["f_score"] * 100, 100.0, 0, 0
    for name, reviews in review_sets(pool, language, seed):
        seen, cells = {one.words for one in reviews}, []
        for unreviewed in ([one for one in pool if one.words not in seen][:300], []):
            project, report = retrained(folder, language, reviews, unreviewed)
            in_use = tagged_score(gold, language, folder, "--project", project)["f_score"] * 100
            cells.append(f"{in_use:5.1f} {'new' if report['promoted'] else 'held back':9}")
            worst, used, runs = min(worst, in_use), used + report["promoted"], runs + 1
        print(f"{language}  {name:36}", *cells, flush=True)
    print(f"{language}: starter {starter:.1f}, lowest in use {worst:.1f}; {used} of {runs} were put in use")


def policy(folder: Path, language: str, pool: list[Example], tested: list[Example]) -> None:
    word = WORDS[language][2]
    has_it = [one for one in pool if any(text_of(one, x) == word for x in one.labels)]
    taught = [
        replace(one, labels=tuple(x for x in one.labels if text_of(one, x) != word)) for one in has_it[:6]
    ]
    others = random.Random(0).sample([one for one in pool if word not in map(str.lower, one.words)], 24)
    project, report = retrained(folder, language, taught + others, [])
    gold, counts = write(folder / "gold.conllu", tested), []
    for options in ((), ("--project", project)):
        tagged_score(gold, language, folder, *options)
        file = disrpt.parse(folder / "predicted.conllu")
        counts.append(sum(a.lower() == word and b == "B" for a, b in zip(file.forms, file.tags, strict=True)))
    print(
        f"{language}: “never {word}” in use: {report['promoted']}; tagged {counts[0]} times, then {counts[1]}"
    )


def speed(folder: Path, pool: list[Example]) -> None:
    """The second run has its vectors cached, as they are for text that the window has shown."""
    some = random.Random(1).sample(pool, min(450, len(pool)))
    for _ in range(2):
        start = time.perf_counter()
        report = retrained(folder, "en", some[:150], some[150:])[1]
    print(f"150 sentences: {report['seconds']} s ({time.perf_counter() - start:.1f} s with the import)")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--dev", action="store_true")
    arguments.add_argument("--seed", type=int, default=0, help="draws other sets of reviews")
    arguments.add_argument("--only", choices=("careless", "policy", "speed"))
    options = arguments.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for language, parts in (DEV if options.dev else TEST).items():
            pool, tested = (examples(options.corpora, part, language) for part in parts)
            if options.only in (None, "careless"):
                careless(folder, language, pool, write(folder / "gold.conllu", tested), options.seed)
            if options.only in (None, "policy"):
                policy(folder, language, pool, tested)
            if options.only in (None, "speed") and language == "en":
                speed(folder, pool)


if __name__ == "__main__":
    main()
