"""How many true pairs sentence alignment recovers, with 5% of the sentences dropped on each side."""

import json
import random
import time
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from breaks import ended
from common import discotool, parser

DROPPED = 0.05


@dataclass(frozen=True, kw_only=True)
class Recovery:
    pairs: int
    recovered: float
    # Lines without a translation, and the share of them that stay so.
    alone: int
    unmatched: float
    seconds: float

    def __str__(self) -> str:
        return (
            f"{self.recovered:.1%} of {self.pairs:,} pairs; {self.unmatched:.0%} of {self.alone} lines "
            f"without a translation left unmatched; {self.seconds:.0f} s"
        )


def ntrex_pairs(corpora: Path) -> dict[str, list[tuple[str, str]]]:
    en, tr, zh = (
        (corpora / f"ntrex/{tag}.txt").read_text("utf-8").splitlines() for tag in ("en", "tr", "zh")
    )
    return {"en,tr": list(zip(en, tr, strict=True)), "en,zh": list(zip(en, zh, strict=True))}


def recovered(lines: list[tuple[str, str]], languages: str, folder: Path, *, run_together: bool) -> Recovery:
    """The import cuts the lines into sentences of its own. News leaves many quotations open."""
    draws, paths, owners = random.Random(0), [folder / "source.txt", folder / "target.txt"], []
    kept = [[n for n in range(len(lines)) if draws.random() >= DROPPED] for _ in paths]
    for side, path in enumerate(paths):
        texts = [lines[n][side].strip() for n in kept[side]]
        # A headline has no mark, and keeps its line.
        language = languages.split(",")[side]
        gap = "" if language == "zh" else " "
        texts = [text + (gap if run_together and ended(language).search(text) else "\n") for text in texts]
        path.write_text("".join(texts), encoding="utf-8")
        extents = pairwise(accumulate(map(len, texts), initial=0))
        owners.append(
            [n for n, (start, end) in zip(kept[side], extents, strict=True) for _ in range(start, end)]
        )
    project, start = folder / f"{languages}.discotool", time.perf_counter()
    discotool("import", project, *paths, "--lang", languages, "--align-sentences")
    seconds = time.perf_counter() - start
    found = [
        [set(owners[side][slice(*extent)]) for side, extent in enumerate(extents)]
        for extents in pairs_in(project)
    ]
    true = set(kept[0]) & set(kept[1])
    # A line counts if every pair that holds any of it holds that line alone, on both sides.
    spoiled = {n for left, right in found if len(left | right) > 1 for n in left | right}
    right = {n for left, _ in found for n in left} - spoiled
    alone = set(kept[0]) ^ set(kept[1])
    return Recovery(
        pairs=len(true),
        recovered=len(right) / len(true),
        alone=len(alone),
        unmatched=len(alone - spoiled) / len(alone),
        seconds=seconds,
    )


def pairs_in(project: Path) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    discotool("export", project, project.with_suffix(".jsonl"), "--format", "jsonl")
    source = json.loads(project.with_suffix(".jsonl").read_bytes().splitlines()[1])
    return [
        ((p["source_start"], p["source_end"]), (p["target_start"], p["target_end"])) for p in source["pairs"]
    ]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--dev", action="store_true", help="TICO-19, on which the settings were chosen")
    arguments.add_argument(
        "--run-together", action="store_true", help="as paragraphs, not a sentence to a line"
    )
    arguments.add_argument("--lang", help="only these two, such as en,tr")
    options = arguments.parse_args()
    if options.dev:
        # The first units are chat fragments without punctuation, which no splitter finds again.
        units = list(ElementTree.parse(options.corpora / "tmx/tico19.en-zh.tmx").iter("tu"))[200:1200]
        texts = {"en,zh": [tuple(seg.text or "" for seg in unit.iter("seg")) for unit in units]}
    else:
        texts = ntrex_pairs(options.corpora)
    for languages, lines in texts.items():
        if options.lang in (None, languages):
            with TemporaryDirectory() as folder:
                print(languages, recovered(lines, languages, Path(folder), run_together=options.run_together))


if __name__ == "__main__":
    main()
