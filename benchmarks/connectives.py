"""Connective F1 of the starter heads, by `discotool tag` and then `discotool score`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser, tagged_score


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--encoder", default="labse")
    arguments.add_argument("--heads", type=Path)
    options = arguments.parse_args()
    model = ["--encoder", options.encoder, *(["--heads", options.heads] if options.heads else [])]

    def report(name: str, gold: Path, language: str, *more: str) -> None:
        score = tagged_score(gold, language, folder, *model, *more)
        print(
            f"{name:34} P {score['precision']:.1%}  R {score['recall']:.1%}  F1 {score['f_score']:.2%}",
            f" of {score['gold_count']}",
        )

    with TemporaryDirectory() as name:
        folder = Path(name)
        for language in ("eng", "tur", "por"):
            for suffix in (".conllu", ".tok"):
                gold = options.corpora / "disrpt/2025" / f"{language}.pdtb.tedm_{options.split}{suffix}"
                report(gold.name, gold, language)
        for corpus, language, more in (
            ("ted-mdb/de", "de", []),
            ("ted-mdb/ru", "ru", []),
            ("ted-cdb", "zh", ["--no-altlex"]),
            ("gdtb", "en", ["--no-altlex"]),
        ):
            project = folder / f"{language}.discotool"
            discotool("import", project, options.corpora / corpus / options.split, "--lang", language)
            gold = Path(discotool("export", project, folder, *more)["files"][1])
            report(" ".join([f"{corpus}/{options.split}", *more]), gold, language, *more)


if __name__ == "__main__":
    main()
