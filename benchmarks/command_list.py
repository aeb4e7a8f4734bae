"""The command lines that commands.py times.

In a line, PROJECT is a fresh copy of the series' project, NEW a project that does not exist yet, INPUT the
folder of the inputs, and LANG the language of the gold or of the translation. A path with * stands for its
largest match. Other paths are in an empty folder.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inputs import rule_on_disputes

from discotool.formats.registry import EXPORTS

# They need a display, and window.py times them until the first pair is painted.
WINDOW_COMMANDS = {"open", "demo"}
_ONLY_FOR_PAIRS = {"links", "tmx", "bilingual"}
_IMPORT_GOLD = "INPUT/corpus --lang LANG --annotator first"
_IMPORT_PAIRS = "INPUT/en.txt INPUT/LANG.txt --lang en,LANG --documents INPUT/ids.txt --annotator first"


@dataclass(frozen=True)
class Series:
    """Command lines by their titles, which run in this order on one copy of a project."""

    lines: dict[str, str]
    project: str = "solo"
    # Does to the copy, untimed, what only the window can do.
    prepare: Callable[[Path], None] | None = None


def _each(lines: dict[str, str], project: str = "solo") -> list[Series]:
    return [Series({title: line}, project) for title, line in lines.items()]


def _imports(files: str) -> list[Series]:
    return [
        Series({"--version": "--version"}),
        Series(
            {"import": f"import NEW {files}", "undo, of the import": "undo NEW", "redo, of it": "redo NEW"}
        ),
        Series({"import, of known texts": f"import PROJECT {files}"}),
    ]


def _exports(formats: list[str]) -> list[Series]:
    series = []
    for name in formats:
        suffix = "xlsx" if name == "bilingual" else name
        lines = {f"export {name}": f"export PROJECT out.{suffix} --format {name}"}
        if name in ("disrpt", "pdtb", "conll16", "xlsx"):
            lines[f"export {name}"] += " --lang LANG"
        if name == "disrpt":
            lines["score"] = "score out.disrpt/*.tok out.disrpt/*.tok"
        series.append(Series(lines))
    return series


_FOR_BOTH = [
    *_each(
        {
            "scheme": "scheme PROJECT",
            "annotator": "annotator PROJECT",
            "guidelines": "guidelines PROJECT",
            "model": "model PROJECT",
            "documents": "documents PROJECT",
            "documents --remove": "documents PROJECT 1 --remove",
            "split": "split PROJECT --seed 1",
            "stats": "stats PROJECT",
            "stats --by": "stats PROJECT --by split",
            "search, a common word": "search PROJECT WORD",
            "search --sense": "search PROJECT --sense Cause",
            "validate": "validate PROJECT",
            "queue": "queue PROJECT",
            "lexicon": "lexicon PROJECT --lang LANG",
            "lexicon --read": "lexicon PROJECT --lang LANG --read LEXICON",
            "connectives": "connectives PROJECT --lang LANG",
            "quality": "quality PROJECT --lang LANG --target 95",
            "audit --draw": "audit PROJECT --draw 200 --lang LANG",
            "check": "check PROJECT",
            "handout --check": "handout PROJECT out.discotool --annotator third --check",
        }
    ),
    Series({"backup": "backup PROJECT", "backup --restore": "backup PROJECT --restore 1"}),
    Series(
        {
            "handout": "handout PROJECT out.discotool --annotator third",
            "merge, of that hand-out": "merge PROJECT out.discotool",
        }
    ),
    Series(
        {
            "assign": "assign PROJECT out --annotators A,B,C --overlap 2",
            "progress": "progress PROJECT",
            "withdraw": "withdraw PROJECT A",
        }
    ),
    Series(
        {
            "handout --documents": "handout PROJECT out.discotool --annotator third --documents 1",
            "finish": "finish PROJECT 1 --annotator third",
        }
    ),
]

GOLD = [
    *_imports(_IMPORT_GOLD),
    *_FOR_BOTH,
    *_exports([name for name in EXPORTS if name not in _ONLY_FOR_PAIRS]),
    Series({"merge, of a PDTB folder": "merge PROJECT INPUT/second --annotator second"}),
    *_each(
        {
            "stats, of a team": "stats PROJECT",
            "agreement": "agreement PROJECT",
            "adjudicate": "adjudicate PROJECT",
            "adjudicate --agreed": "adjudicate PROJECT --agreed",
        },
        "team",
    ),
    Series({"feedback": "feedback PROJECT out.discotool --annotator second"}, "team", rule_on_disputes),
]

PAIRS = [
    *_imports(_IMPORT_PAIRS),
    *_FOR_BOTH,
    *_exports(list(EXPORTS)),
    *_each(
        {
            f"export --subset {subset}": f"export PROJECT out --lang LANG --subset {subset}"
            for subset in ("suggested", "ag", "pj")
        }
    ),
    Series({"queue --order": "queue PROJECT --order riskiest"}),
    Series({"queue --curate": "queue PROJECT --curate LANG"}),
]

# Their time is the encoder's, so they run on a few documents only.
ENCODER = [
    Series({"import": f"import NEW {_IMPORT_PAIRS}", "suggest": "suggest NEW"}),
    *_each(
        {
            "pair": "pair PROJECT 1 2",
            "tag": "tag INPUT/LANG.txt -o out.tok --lang LANG",
            "train": "train PROJECT --lang LANG",
            "experiment": "experiment PROJECT --lang LANG --train curated --seeds 1",
        }
    ),
]
