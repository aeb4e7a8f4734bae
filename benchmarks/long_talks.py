"""How the time to import and to merge one talk grows with its relations, in seconds of CPU."""

import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool

SENSES = "Contingency.Cause.Result", "Comparison.Contrast"
TIMES, RUNS = 12, 3


def write_talk(folder: Path, size: int, sense: str) -> Path:
    """A relation to a sentence, every other one explicit."""
    text, records, last = "It began.\n", [], "0..8"
    for number in range(size):
        start, fields = len(text), [""] * 34
        text += f"So we counted {number} bees.\n"
        own = f"{start + 3}..{len(text) - 2}"
        fields[:2] = ("Explicit", f"{start}..{start + 2}") if number % 2 else ("Implicit", "")
        fields[8], fields[14], fields[20], last = sense, last, own, own
        records.append("|".join(fields))
    for part, content in (("raw", text), ("ann", "\n".join(records))):
        (folder / part).mkdir(parents=True)
        (folder / part / "talk.txt").write_text(content, encoding="utf-8")
    return folder


def measure(size: int) -> dict[str, float]:
    seconds = {}

    def timed(name: str, *command: object) -> None:
        start = time.process_time()
        discotool(*command)
        seconds[name] = time.process_time() - start

    with TemporaryDirectory() as name:
        first, second = (
            write_talk(Path(name, who), size, sense) for who, sense in zip("ab", SENSES, strict=True)
        )
        p, q = Path(name, "p.discotool"), Path(name, "q.discotool")
        timed("import a PDTB folder", "import", p, first, "--lang", "en", "--annotator", "Ida")
        discotool("export", p, Path(name, "out"))
        timed("import DISRPT", "import", q, Path(name, "out"), "--lang", "en", "--annotator", "Uwe")
        timed("import it onto the talk", "import", q, second, "--lang", "en")
        timed("merge a PDTB folder", "merge", p, second)
        timed("merge a project", "merge", p, q)
        timed("merge over other reviews", "merge", p, second, "--annotator", "Ida")
    return seconds


def main() -> None:
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("--relations", type=int, default=500, help="in the shorter talk")
    size = arguments.parse_args().relations
    # Loads the modules and the language check.
    measure(30)
    short, long = ([measure(relations) for _ in range(RUNS)] for relations in (size, TIMES * size))
    for name in short[0]:
        few, many = (min(run[name] for run in runs) for runs in (short, long))
        print(f"{name}: {few:.2f} s for {size:,}, {many:.2f} s for {TIMES * size:,}, {many / few:.1f} times")


if __name__ == "__main__":
    main()
