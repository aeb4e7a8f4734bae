"""AG and PJ from NTREX with the real models: the counts at each step, and whether a seed repeats."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser


def files(project: Path, out: Path, language: str, method: str, seed: int) -> tuple[dict, list[bytes]]:
    report = discotool("export", project, out, "--lang", language, "--subset", method, "--seed", seed)
    return report["build"], [Path(name).read_bytes() for name in report["files"]]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--keep", type=Path, help="a folder to leave the projects in")
    options = arguments.parse_args()
    ntrex = options.corpora / "ntrex"
    with TemporaryDirectory() as name:
        folder = options.keep or Path(name)
        for language in ("tr", "zh"):
            project, texts = folder / f"{language}.discotool", (ntrex / "en.txt", ntrex / f"{language}.txt")
            discotool(
                "import", project, *texts, "--lang", f"en,{language}", "--documents", ntrex / "documents.txt"
            )
            discotool("suggest", project)
            for method in ("ag", "pj"):
                (build, first), (_, again), (_, other) = (
                    files(project, folder / "out", language, method, seed) for seed in (0, 0, 1)
                )
                print(
                    language, method, [(step["name"], step["removed"]) for step in build.pop("steps")], build
                )
                print("The same seed repeats:", first == again, "Another differs:", first[0] != other[0])


if __name__ == "__main__":
    main()
