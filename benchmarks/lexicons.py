"""How much of each published DiMLex lexicon is read.

With --cases, it also prints a seeded sample of each lexicon's connectives to read.
"""

import random
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

from common import parser

from discotool.corpus.lexicon.entries import Entry
from discotool.corpus.relations.senses import default_scheme
from discotool.formats.dimlex import reading
from discotool.formats.dimlex.senses import SenseReader


def coverage(path: Path) -> str:
    """Counts the entries that name a sense, those that get one, and those that get more than a class."""
    reader = SenseReader(default_scheme())
    entries = list(ElementTree.parse(path).iter("entry"))
    naming = [entry for entry in entries if any(child.get("sense") for child in entry.iter())]
    read = [reader.read(entry).read for entry in naming]
    with_senses = sum(map(bool, read))
    with_level_2 = sum(any("." in sense for sense in senses) for senses in read)
    return (
        f"{len(entries)} entries, {len(naming)} name a sense, {with_senses} get one "
        f"({with_senses / len(naming):.0%}), {with_level_2} at level 2 or 3"
    )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--cases", type=int, default=0, help="how many connectives of each to print")
    options = arguments.parse_args()
    for path in sorted((options.corpora / "lexicons").glob("*.xml")):
        file = reading.read(path, default_scheme())
        print(f"{path.name}: {coverage(path)}; {len(file.spellings)} spellings", *file.warnings, sep="\n  ")
        by_word: dict[str, list[Entry]] = defaultdict(list)
        for spelling in file.spellings:
            by_word[spelling.word].append(spelling)
        for word in random.Random(0).sample(sorted(by_word), min(options.cases, len(by_word))):
            spellings = by_word[word]
            print("   ", " | ".join(spelling.text for spelling in spellings), "=", *spellings[0].senses)


if __name__ == "__main__":
    main()
