"""`train --full --senses` for Chinese on TED-CDB's training talks, beside the starter heads."""

import re
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser
from senses import Case, described, gold_of, sense_cases

from discotool.models.jobs import Examine
from discotool.project.file.opening import open_project
from discotool.project.models.encoders import active_model, prepare_encoder, starter_model
from discotool.project.runners import InProcess, Priority


def as_in_paper(case: Case) -> Case:
    """The paper's 18 senses at level 2 count Cause+Belief as Cause, and so on."""
    gold, ranking = case

    def plain(sense: str) -> str:
        return re.sub(r"\+(Belief|SpeechAct)", "", sense)

    return [plain(sense) for sense in gold], tuple((plain(sense), chance) for sense, chance in ranking)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--keep", type=Path, help="a folder to leave the project in")
    arguments.add_argument("--epochs", type=int, default=1, help="one takes about 80 minutes of a core")
    options = arguments.parse_args()
    corpus, encoder = options.corpora / "ted-cdb", prepare_encoder(None, "labse")
    with TemporaryDirectory() as name:
        folder = options.keep or Path(name)
        folder.mkdir(parents=True, exist_ok=True)
        project = folder / "zh.discotool"
        discotool("import", project, *(corpus / split for split in ("train", "dev", "test")), "--lang", "zh")
        start = time.process_time()
        outcome = discotool(
            "train", project, "--lang", "zh", "--full", "--senses", "--epochs", options.epochs
        )
        print(f"{time.process_time() - start:.0f} s of processor time", flush=True)
        print({key: outcome[key] for key in ("promoted", "objections", "epochs", "trained_on")})
        print("On dev:", [(epoch, score) for epoch, _, score in outcome["curve"] if score])
        discotool("model", project, "--use", outcome["version"])
        test = gold_of(corpus / "test", "zh")
        with closing(open_project(project)) as db:
            models = {"Starter heads": starter_model(encoder), "Fine-tuned": active_model(db, "zh", encoder)}
        for title, model in models.items():
            answers = InProcess().run(Examine(model, test), Priority.BACKLOG)
            for kind, cases in sense_cases(test, answers).items():
                print(title, kind, described(cases))
                print("  with the paper's senses", described(list(map(as_in_paper, cases))), flush=True)


if __name__ == "__main__":
    main()
