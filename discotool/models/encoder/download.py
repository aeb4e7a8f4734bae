"""Fetches models from the Hugging Face hub into the hub's own cache."""

import io
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from discotool.corpus.errors import Cancelled, EncoderMissing
from discotool.corpus.progress import Progress
from discotool.models.encoder.catalog import FILES, EncoderInfo, other_encoder


class NotFetched(Exception):
    """With the cause, in a few words."""


def download(info: EncoderInfo, progress: Progress) -> None:
    try:
        fetch(info.repository, info.title, FILES, progress)
    except NotFetched as error:
        other = other_encoder(info)
        raise EncoderMissing(
            f"{info.title} ({info.size_text}) could not be downloaded from huggingface.co: {error}.",
            f"Check the connection, try {other.title} ({other.size_text}; --encoder {other.name}), or pick "
            "a folder that holds a copy (--encoder FOLDER). Everything but suggestions works without it.",
        ) from error


def fetch(
    repository: str, title: str, names: Sequence[str], progress: Progress, optional: Collection[str] = ()
) -> Path:
    """Returns the folder that holds the files."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError
    from tqdm import tqdm

    stage, received, size = f"Downloading {title}", 0, 0

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(file=io.StringIO(), total=options.get("total"))

        def update(self, n: float | None = 1) -> None:
            nonlocal received
            received += int(n or 0)
            progress(f"{stage} ({size / 1e9:.1f} GB)", min(received, size) // 10**6, size // 10**6)

    # Xet reports from threads of its own, where a cancel could not stop it.
    constants.HF_HUB_DISABLE_XET = True
    found = {}
    try:
        for name in names:
            progress(stage, 0, 0)
            try:
                # Fails at once with no network, where a download would go on retrying.
                found[name] = get_hf_file_metadata(hf_hub_url(repository, name))
            except HfHubHTTPError as error:
                if name not in optional:
                    raise NotFetched(f"the hub does not give its {name}") from error
        size = sum(about.size or 0 for about in found.values())
        revision = found[names[0]].commit_hash
        paths = [hf_hub_download(repository, name, revision=revision, tqdm_class=Reporter) for name in found]
    except (Cancelled, NotFetched):
        raise
    # The hub client raises the errors of whichever HTTP library it has, which share no base class.
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else "the hub was not reached"
        raise NotFetched(cause) from error
    return Path(paths[0]).parent
