"""Connective F1 of the starter heads, by `discotool tag` and then `discotool score`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common import discotool, parser, tagged_score


def scores(
    corpora: Path, split: str, *model: object, suffixes: tuple[str, ...] = (".conllu", ".tok")
) -> Iterator[tuple[str, Any]]:
    """Yields each test set's name, and the JSON of its score. `model` has options for `tag`."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for language in ("eng", "tur", "por"):
            for suffix in suffixes:
                gold = corpora / "disrpt/2025" / f"{language}.pdtb.tedm_{split}{suffix}"
                yield gold.name, tagged_score(gold, language, folder, *model)
        for corpus, language, more in (
            ("ted-mdb/de", "de", []),
            ("ted-mdb/ru", "ru", []),
            ("ted-cdb", "zh", ["--no-altlex"]),
            ("gdtb", "en", ["--no-altlex"]),
        ):
            project = folder / f"{language}.discotool"
            discotool("import", project, corpora / corpus / split, "--lang", language)
            gold = Path(discotool("export", project, folder, *more)["files"][1])
            yield " ".join([f"{corpus}/{split}", *more]), tagged_score(gold, language, folder, *model, *more)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--encoder", default="labse")
    arguments.add_argument("--heads", type=Path)
    options = arguments.parse_args()
    model = ["--encoder", options.encoder, *(["--heads", options.heads] if options.heads else [])]
    for name, score in scores(options.corpora, options.split, *model):
        print(
            f"{name:34} P {score['precision']:.1%}  R {score['recall']:.1%}  F1 {score['f_score']:.2%}",
            f" of {score['gold_count']}",
        )


if __name__ == "__main__":
    main()
