"""Points the model hub's client at this computer."""

import socket
from contextlib import contextmanager

from huggingface_hub import constants


@contextmanager
def closed_port():
    # Bound but not listening, so that every connection is refused.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield closed.getsockname()[1]


def move_hub(patch, port, cache):
    """Gives this process and its children another model cache, and a hub at a port of this computer."""
    endpoint = f"http://127.0.0.1:{port}"
    for name, value in (("HF_HUB_CACHE", str(cache)), ("HF_ENDPOINT", endpoint), ("NO_PROXY", "127.0.0.1")):
        patch.setenv(name, value)
    patch.setattr(constants, "HF_HUB_CACHE", str(cache))
    patch.setattr(constants, "ENDPOINT", endpoint)
    patch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", endpoint + "/{repo_id}/resolve/{revision}/{filename}"
    )
    # The tests' own hubs answer even where the user has switched downloads off.
    patch.delenv("HF_HUB_OFFLINE", raising=False)
    patch.setattr(constants, "HF_HUB_OFFLINE", False)
