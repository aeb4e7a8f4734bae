"""A trained model as one zip file: its description, its heads, and a folder for each fine-tuned part."""

import json
import re
import shutil
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import ZIP_STORED, BadZipFile, ZipFile

from discotool.corpus.disk.paths import children
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.version import VERSION
from discotool.formats.atomic_write import draft_of

_ABOUT, _HEADS = "model.json", "heads.safetensors"
_FORMAT = 1
# Only data files directly inside a part's folder are unpacked: no subfolders, and nothing executable.
_PART_FILE = re.compile(r"(\w+)/(\w[\w.-]*\.(?:json|txt|model|safetensors))")


def write(path: Path, about: dict[str, Any], heads: bytes, parts: Mapping[str, Path]) -> None:
    with draft_of(path) as draft, ZipFile(draft, "w", ZIP_STORED) as archive:
        archive.writestr(
            _ABOUT, json.dumps({"format": _FORMAT, "discotool_version": VERSION, **about}, indent=1)
        )
        archive.writestr(_HEADS, heads)
        for name, folder in parts.items():
            for file in children(folder):
                archive.write(file, f"{name}/{file.name}")


def read(path: Path, folders: Mapping[str, Path]) -> tuple[dict[str, Any], bytes]:
    """Returns the model's description and its heads.

    Each fine-tuned part is unpacked into `folders[name]`.
    """
    try:
        with ZipFile(path) as archive:
            # Weights hardly compress, so a file that unpacks to much more is not a model.
            if sum(entry.file_size for entry in archive.infolist()) > 4 * path.stat().st_size + 10**7:
                raise ValueError
            about = json.loads(archive.read(_ABOUT))
            if about["format"] > _FORMAT:
                raise DiscotoolError(f"{path} comes from a newer discotool. Upgrade to use it.")
            for match in filter(None, map(_PART_FILE.fullmatch, archive.namelist())):
                folder = folders[match[1]]
                folder.mkdir(parents=True, exist_ok=True)
                with archive.open(match[0]) as source, (folder / match[2]).open("wb") as target:
                    shutil.copyfileobj(source, target)
            facts = {"language": str(about["language"]), "encoder": str(about["encoder"])}
            return facts | {"trained_on": int(about["report"]["trained_on"])}, archive.read(_HEADS)
    except (BadZipFile, KeyError, TypeError, ValueError, RuntimeError, zlib.error) as error:
        raise DiscotoolError(f"{path} is not a model that discotool exported, or it is damaged.") from error
