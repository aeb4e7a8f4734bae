"""`train --full` for Chinese on TED-CDB's training talks, beside quick heads trained on those alone."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser, tagged_score

from discotool.corpus.relations.senses import default_scheme
from discotool.formats import pdtb
from discotool.models.jobs import Dataset, TrainStarter
from discotool.project.runners import InProcess, Priority
from discotool.project.starters import material_of


def quick_heads(corpus: Path) -> bytes:
    train, dev = (
        Dataset(
            material_of(
                pdtb.read(e, "zh", default_scheme(), []) for e in pdtb.list_entries(corpus / split)
            ).examples
        )
        for split in ("train", "dev")
    )
    return InProcess().run(
        TrainStarter(encoder="labse", train=train, dev=dev, senses=default_scheme().leaves, seed=0),
        Priority.BACKLOG,
    )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--keep", type=Path, help="a folder to leave the project in")
    arguments.add_argument("--epochs", type=int, default=3, help="three fit in an hour on two cores")
    options = arguments.parse_args()
    corpus = options.corpora / "ted-cdb"
    with TemporaryDirectory() as name:
        # So that the quick heads' time includes reading every sentence.
        os.environ["DISCOTOOL_HOME"] = name
        folder = options.keep or Path(name)
        folder.mkdir(parents=True, exist_ok=True)
        project, heads = folder / "zh.discotool", folder / "quick.safetensors"
        discotool("import", project, *(corpus / split for split in ("train", "dev", "test")), "--lang", "zh")

        def report(title: str, seconds: float, *model: object) -> None:
            for more in (["--no-altlex"], []):
                gold = Path(
                    discotool("export", project, folder / "gold", "--split", "test", *more)["files"][1]
                )
                score = tagged_score(gold, "zh", folder, *model, *more)
                print(
                    title,
                    *more,
                    f"{seconds:.0f} s, F1 {score['f_score']:.2%} of {score['gold_count']}",
                    flush=True,
                )

        start = time.perf_counter()
        heads.write_bytes(quick_heads(corpus))
        report("Quick heads", time.perf_counter() - start, "--encoder", "labse", "--heads", heads)
        start = time.perf_counter()
        outcome = discotool(
            "train", project, "--lang", "zh", "--full", "--encoder", "labse", "--epochs", options.epochs
        )
        seconds = time.perf_counter() - start
        print({key: outcome[key] for key in ("before", "after", "promoted", "epochs", "trained_on")})
        print("On dev:", [(epoch, score) for epoch, _, score in outcome["curve"] if score])
        discotool("model", project, "--use", outcome["version"])
        report("Fine-tuned", seconds, "--project", project)


if __name__ == "__main__":
    main()
