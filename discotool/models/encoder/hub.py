"""Asks the Hugging Face hub, or a mirror of it, about a file and for its bytes.

The hub's own client sends the user's token to whatever HF_ENDPOINT names, and saves a download only every
10 MiB. So only its session is used, which knows the proxies and the offline mode.
"""

import re
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from discotool.models.encoder.checksums import is_checksum
from discotool.models.encoder.mirror import endpoint

# The only address that gets the user's token.
OFFICIAL = "https://huggingface.co"
_MOST_REDIRECTS = 10
_NO_HUB = "it does not answer as huggingface.co or a mirror of it would"


class NotFetched(Exception):
    """Its message is the cause, worded to follow a colon."""


class Absent(NotFetched):
    """The hub lacks the file, or does not give it to this user."""


class Interrupted(NotFetched):
    """The connection or the server failed, and another try may go better."""


@dataclass(frozen=True, kw_only=True)
class HubFile:
    repository: str
    commit: str
    name: str
    size: int
    # None if a mirror does not pass it on.
    checksum: str | None


def describe(repository: str, revision: str, name: str) -> HubFile:
    facts: dict[str, str] = {}
    with _explained(), closing(_responses("HEAD", repository, revision, name, {})) as responses:
        for response in responses:
            # What the hub says as it redirects outranks what its storage says.
            facts = dict(response.headers) | facts
            if not response.is_redirect:
                facts.setdefault("x-linked-etag", response.headers.get("etag", ""))
                facts.setdefault("x-linked-size", response.headers.get("content-length", ""))
            if "x-linked-etag" in facts and "x-linked-size" in facts:
                break
    commit, size = facts.get("x-repo-commit", ""), facts["x-linked-size"]
    # The commit becomes the name of a folder.
    if not (re.fullmatch("[0-9a-f]{40}", commit) and size.isdecimal()):
        raise NotFetched(_NO_HUB)
    etag = facts["x-linked-etag"].removeprefix("W/").strip('"')
    checksum = etag if is_checksum(etag) else None
    return HubFile(repository=repository, commit=commit, name=name, size=int(size), checksum=checksum)


def pieces(file: HubFile, start: int) -> Generator[tuple[int, bytes], None, None]:
    """Yields the file's bytes as they arrive, each piece with its offset.

    They begin at `start`, or at 0 if the server cannot resume.
    """
    wanted = {"Range": f"bytes={start}-"} if start else {}
    requests = _responses("GET", file.repository, file.commit, file.name, wanted)
    with _explained(), closing(requests) as responses:
        response = next(response for response in responses if not response.is_redirect)
        offset = start if response.status_code == 206 else 0
        for piece in response.iter_bytes():
            yield offset, piece
            offset += len(piece)


def _responses(
    method: str, repository: str, revision: str, name: str, headers: Mapping[str, str]
) -> Generator[Any, None, None]:
    """Yields each redirect, and then the answer. They are followed here to decide who gets the token."""
    from huggingface_hub import constants, get_session
    from huggingface_hub.utils import build_hf_headers

    url = f"{endpoint()}/{repository}/resolve/{quote(revision, safe='')}/{quote(name)}"
    timeout = constants.HF_HUB_ETAG_TIMEOUT if method == "HEAD" else constants.HF_HUB_DOWNLOAD_TIMEOUT
    is_official = True
    for _ in range(_MOST_REDIRECTS):
        is_official = is_official and _origin(url) == _origin(OFFICIAL)
        sent = build_hf_headers(token=None if is_official else False)
        # Sizes and offsets are those of the file itself.
        sent |= {"Accept-Encoding": "identity", **headers}
        with get_session().stream(
            method, url, headers=sent, timeout=timeout, follow_redirects=False
        ) as response:
            _check_status(response.status_code, name)
            yield response
        if not response.is_redirect:
            return
        url = urljoin(url, response.headers.get("location", ""))
    raise NotFetched(_NO_HUB)


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


def _check_status(code: int, name: str) -> None:
    if code in (401, 403, 404):
        raise Absent(f"it does not give the file {name}")
    if code == 429:
        raise Interrupted("it has had too many requests, so wait some minutes")
    if code >= 400:
        kind = Interrupted if code >= 500 or code == 408 else NotFetched
        raise kind(f"it answers with error {code}")


@contextmanager
def _explained() -> Iterator[None]:
    from huggingface_hub.errors import OfflineModeIsEnabled

    try:
        yield
    except NotFetched:
        raise
    except OfflineModeIsEnabled as error:
        raise NotFetched("offline mode is on (HF_HUB_OFFLINE)") from error
    # The session raises the errors of whichever HTTP library it has, which share no base class.
    except Exception as error:
        if "proxy" in f"{type(error).__name__} {error}".lower():
            raise Interrupted("the proxy that is set on this computer cannot be used") from error
        raise Interrupted("it was not reached, or the connection broke off. Check the connection") from error
