"""Gathers the licences of everything in an installer into one text."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from runtime import HERE, System, conda_records

from discotool import __version__

_COMMON = Path("/usr/share/common-licenses")
_LICENCE_NAME = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
# These wheels have no text of their own.
_NAMED_ONLY = {
    "kernels": "Apache License 2.0, whose text is below. Copyright Hugging Face.",
    "tokenizers": "Apache License 2.0, whose text is below. Copyright Hugging Face.",
    "sentencex": 'MIT License, as worded under "tabulate". Copyright Santhosh Thottingal.',
    "libsqlite": "SQLite is in the public domain.",
    "pyside6_essentials": "GNU Lesser General Public License, version 3, whose text is below.",
    "shiboken6": "GNU Lesser General Public License, version 3, whose text is below.",
}


def notices(system: System, python: Path, tools: Path, encoder: Path) -> str:
    """Must be called before the Python is trimmed, which removes the single licence files."""
    parts = [(HERE / "notices.txt").read_text(encoding="utf-8").format(version=__version__)]
    parts.append(_section("LaBSE", "compact copy", [encoder / "NOTICE.txt"]))
    for record in conda_records(python):
        files = Path(record["extracted_package_dir"]).glob("info/licenses/**/*")
        texts = [path for path in files if path.is_file() and path.suffix.lower() not in (".docx", ".rtf")]
        parts.append(_section(record["name"], record["version"], texts))
    wheels = distributions(path=[str(python / system.site_packages), str(tools)])
    for wheel in sorted(wheels, key=lambda wheel: wheel.name.lower()):
        parts.append(_section(wheel.name, wheel.version, _licence_files(wheel, tools)))
    parts += [_section(name, "", [_COMMON / name]) for name in ("Apache-2.0", "LGPL-3", "GPL-3")]
    return "\n\n".join(parts)


def _licence_files(wheel: Distribution, tools: Path) -> Iterator[Path]:
    for file in wheel.files or ():
        folder, *within = file.parts
        if folder.endswith(".dist-info") and _LICENCE_NAME.search("/".join(within)):
            yield Path(str(file.locate()))
    if wheel.name == "onemkl-license":
        for name in ("third-party-programs.txt", "third-party-programs-openmp.txt"):
            yield tools / "share" / "doc" / "mkl" / "licensing" / name


def _section(name: str, version: str, files: Iterable[Path]) -> str:
    # One package may hold the same licence many times.
    texts = dict.fromkeys(
        path.read_text(encoding="utf-8", errors="replace").strip() for path in sorted(files)
    )
    body = _NAMED_ONLY.get(name.lower()) or "\n\n----\n\n".join(texts)
    if not body:
        raise SystemExit(f"{name} has no licence file. Look its terms up, and add them to {__file__}.")
    return f"{'=' * 100}\n{name} {version}\n{'=' * 100}\n\n{body}"
