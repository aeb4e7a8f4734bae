"""Fetches an encoder from the Hugging Face hub into the hub's own cache."""

import io
from typing import Any

from discotool.corpus.errors import Cancelled, EncoderMissing
from discotool.corpus.progress import Progress
from discotool.models.catalog import FILES, EncoderInfo, other_encoder


def download(info: EncoderInfo, progress: Progress) -> None:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    stage = f"Downloading {info.title} ({info.size_text})"
    megabytes = info.size // 10**6
    received = 0

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(file=io.StringIO(), total=options.get("total"))

        def update(self, n: float | None = 1) -> None:
            nonlocal received
            received += int(n or 0)
            progress(stage, min(received // 10**6, megabytes), megabytes)

    # Xet reports from threads of its own, where a cancel could not stop it.
    constants.HF_HUB_DISABLE_XET = True
    progress(stage, 0, megabytes)
    try:
        # Fails at once with no network, where a download would go on retrying.
        revision = get_hf_file_metadata(hf_hub_url(info.repository, FILES[0])).commit_hash
        for name in FILES:
            hf_hub_download(info.repository, name, revision=revision, tqdm_class=Reporter)
    except Cancelled:
        raise
    # The hub client raises the errors of whichever HTTP library it has, which share no base class.
    except Exception as error:
        other = other_encoder(info)
        cause = error.strerror if isinstance(error, OSError) and error.strerror else "the hub was not reached"
        raise EncoderMissing(
            f"{info.title} ({info.size_text}) could not be downloaded from huggingface.co: {cause}.",
            f"Check the connection, try {other.title} ({other.size_text}; --encoder {other.name}), or pick "
            "a folder that holds a copy (--encoder FOLDER). Everything but suggestions works without it.",
        ) from error
