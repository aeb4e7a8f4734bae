"""Tells whether stored heads are whole, without loading torch."""

import json
from collections.abc import Mapping
from hashlib import blake2b

from safetensors import SafetensorError, deserialize


def checksum(tensors: Mapping[str, bytes]) -> str:
    digest = blake2b(digest_size=16)
    for name in sorted(tensors):
        digest.update(name.encode())
        digest.update(tensors[name])
    return digest.hexdigest()


def is_whole(data: bytes) -> bool:
    """Heads that came without a checksum are whole if they can be read."""
    try:
        tensors = {name: tensor["data"] for name, tensor in deserialize(data)}
        stored = json.loads(tensors.pop("about")).get("checksum")
    except (SafetensorError, TypeError, KeyError, ValueError, AttributeError):
        return False
    return stored in (None, checksum(tensors))
