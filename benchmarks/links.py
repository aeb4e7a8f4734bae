"""The alignment error rate of word links, and how the weak-pair threshold parts true from false pairs."""

import random
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from common import discotool, parser

from discotool.corpus.text.segmentation import cut_words
from discotool.models.encoder.catalog import ENCODERS
from discotool.models.jobs import LINK_METHODS, Read
from discotool.project.runners import InProcess, Priority

PAIRS = 300


def error_rate(corpora: Path, encoder: str, method: str, folder: Path) -> float:
    pairs = (corpora / "word-links/zh-en.pairs").read_text(encoding="utf-8").splitlines()
    sides = [folder / "zh.txt", folder / "en.txt"]
    for path, lines in zip(sides, zip(*(pair.split(" ||| ") for pair in pairs), strict=True), strict=True):
        path.write_text("\n".join(lines), encoding="utf-8")
    project = folder / "links.discotool"
    discotool("import", project, *sides, "--lang", "zh,en", "--tokenized")
    discotool("suggest", project, "--encoder", encoder, "--links", method)
    discotool("export", project, folder / "found", "--format", "links")

    def read(path: Path, base: int, marks: str) -> set[tuple[int, ...]]:
        return {
            (number, *(int(index) - base for index in link.split(mark)))
            for number, line in enumerate(path.read_text().splitlines())
            for link in line.split()
            for mark in marks
            if mark in link
        }

    found = read(folder / "found", 0, "-")
    sure, possible = (read(corpora / "word-links/zh-en.links", 1, marks) for marks in ("-", "-p"))
    return 1 - (len(found & sure) + len(found & possible)) / (len(found) + len(sure))


def scores(corpora: Path, encoder: str, language: str, shift: int) -> list[float]:
    """With a `shift` of 1 each sentence faces its neighbour's translation, as after a lost line."""
    english, other = (
        (corpora / f"ntrex/{tag}.txt").read_text(encoding="utf-8").splitlines() for tag in ("en", language)
    )

    def words(line: str, tag: str) -> tuple[str, ...]:
        return tuple(line[start:end] for start, end in cut_words(line, (0, len(line)), tag))

    lines = random.Random(0).sample(range(len(english) - 1), PAIRS)
    job = Read(
        encoder=encoder,
        to_tag=[],
        to_align=[(words(english[n], "en"), words(other[n + shift], language)) for n in lines],
    )
    return [alignment.score for alignment in InProcess().run(job, Priority.BACKLOG).alignments]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--encoder", choices=ENCODERS, default="labse")
    arguments.add_argument("--default-only", action="store_true", help="only the default method's error rate")
    options = arguments.parse_args()
    for method in LINK_METHODS[:1] if options.default_only else LINK_METHODS:
        with TemporaryDirectory() as folder:
            print(f"{method}: AER {error_rate(options.corpora, options.encoder, method, Path(folder)):.1%}")
    if options.default_only:
        return
    threshold = ENCODERS[options.encoder].weak_below
    for language in ("tr", "zh"):
        for name, shift in (("true", 0), ("shifted", 1)):
            own = sorted(scores(options.corpora, options.encoder, language, shift))
            print(
                f"en-{language} {name:8} under {threshold}: {mean(s < threshold for s in own):.1%};",
                "percentiles",
                *(f"{share}: {own[PAIRS * share // 100]:.3f}" for share in (1, 5, 50, 95, 99)),
            )


if __name__ == "__main__":
    main()
