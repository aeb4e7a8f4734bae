"""How PDTB files spell a scheme's senses. The Annotator changes any sense that its list spells otherwise."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.relations.senses import Scheme, default_scheme, falls_under

# An alias that begins with this gives the spelling to write. As an alias, it is shown in the scheme's editor,
# follows a renamed sense, and is undone and handed out with the scheme.
_MARK = "Options.cfg: "


class Spellings:
    """Converts between a scheme's senses and the spellings of its Options.cfg, or else the Annotator's."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        loaded = {
            sense: alias.removeprefix(_MARK)
            for alias, sense in scheme.aliases.items()
            if alias.startswith(_MARK)
        }
        self._written: dict[str, str] = _annotator()["spellings"] | loaded
        self._read = {
            spelling.lower(): sense
            for sense, spelling in (*_annotator()["spellings"].items(), *loaded.items())
        }

    def write(self, sense: str) -> str:
        return self._written.get(sense, sense)

    def read(self, spelling: str) -> str:
        """Returns the sense that a record's spelling stands for, or "" for none."""
        sense = self.scheme.read(spelling)
        return sense if sense in self.scheme.definitions else self._read.get(sense.lower(), sense)


def scheme_spelled_as(listed: Iterable[str]) -> Scheme:
    """Returns the scheme with the senses that an Options.cfg lists, set to write them in the same way."""
    usual = Spellings(default_scheme())
    found: dict[str, list[str]] = {}
    for spelling in listed:
        found.setdefault(usual.read(spelling), []).append(spelling)
    scheme = default_scheme().with_senses(found)
    unusual = {
        _MARK + spellings[-1]: sense
        for sense, spellings in found.items()
        if sense and usual.write(sense) not in spellings
    }
    return replace(scheme, aliases=scheme.aliases | unusual)


@cache
def annotator_senses() -> frozenset[str]:
    """Returns the senses in the list that comes with the Annotator, as it spells them."""
    usual = Spellings(default_scheme())
    shared = (
        usual.write(sense)
        for sense in default_scheme().definitions
        if not any(falls_under(sense, lacking) for lacking in _annotator()["without"])
    )
    return frozenset([*shared, *_annotator()["besides"]])


@cache
def _annotator() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "schemes" / "pdtb_annotator.toml").read_text(encoding="utf-8"))
