"""Where models are downloaded from: the Hugging Face hub, or a mirror that the user has chosen."""

from pathlib import Path
from urllib.parse import urlsplit

from discotool.corpus.errors import DiscotoolError
from discotool.models.encoder.catalog import user_folder


def mirror() -> str:
    """Returns the chosen mirror's address, or "". The window and the commands share this choice."""
    return _file().read_text(encoding="utf-8").strip() if _file().is_file() else ""


def set_mirror(address: str) -> None:
    """Chooses a mirror. An empty address goes back to HF_ENDPOINT, or without that to the hub."""
    address = address.strip()
    if address:
        address = _checked(address)
    _file().parent.mkdir(parents=True, exist_ok=True)
    _file().write_text(address, encoding="utf-8")


def endpoint() -> str:
    """Returns the address that downloads come from."""
    from huggingface_hub import constants

    return mirror() or constants.ENDPOINT


def source() -> str:
    """Returns the host that downloads come from."""
    return urlsplit(endpoint()).hostname or endpoint()


def _checked(typed: str) -> str:
    address = typed if "://" in typed else f"https://{typed}"
    try:
        parts = urlsplit(address)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or " " in address:
        raise DiscotoolError(f"“{typed}” is not a web address. Write one such as https://example.org.")
    return address.rstrip("/")


def _file() -> Path:
    return user_folder("data") / "mirror.txt"
