"""Tells which sentences a stored model has learned from, without loading torch."""

import json
from array import array
from contextlib import suppress

from safetensors import SafetensorError, deserialize

from discotool.models.jobs import Model


def seen_by(model: Model) -> set[int]:
    """Returns the `sentence_hashes` that it remembers. A part that cannot be read has none."""
    seen: set[int] = set()
    with suppress(SafetensorError, KeyError):
        seen.update(array("q", dict(deserialize(model.data))["seen"]["data"]))
    for folder in filter(None, (model.tagger, model.senses)):
        with suppress(OSError, ValueError, KeyError):
            seen.update(json.loads((folder / "discotool.json").read_bytes())["seen"])
    return seen
