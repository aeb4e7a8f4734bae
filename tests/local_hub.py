"""A model hub on this computer, and pointing the hub's client at it."""

import socket
import threading
from contextlib import contextmanager, suppress
from hashlib import sha1, sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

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


class Hub(ThreadingHTTPServer):
    """Serves the same `files` for every repository, with the headers of the real hub."""

    COMMIT = "a" * 40

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = dict(files)
        # By name, what is sent in place of the file that the headers describe.
        self.sent = {}
        # By a part of the path.
        self.statuses = {}
        # The address that every request is sent on to.
        self.redirect = None
        # In bytes, for each connection.
        self.drops_after = None
        self.resumes = True
        self.commit = self.COMMIT
        # Where each request for the weights began, and the Authorization header of every request.
        self.starts = []
        self.tokens = set()

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def etag(name, content):
    """The hub names weights by their SHA-256, and other files as git does."""
    if name.endswith(".safetensors"):
        return sha256(content).hexdigest()
    return sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._send_headers(0)

    def do_GET(self):
        hub = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.resumes else 0
        if self.path.endswith("model.safetensors"):
            hub.starts.append(start)
        with suppress(OSError):
            self.wfile.write(self._send_headers(start)[: hub.drops_after])

    def _send_headers(self, start):
        """Returns the body that goes with them."""
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.tokens.add(self.headers.get("Authorization"))
        content = hub.files.get(name, b"")
        body = hub.sent.get(name, content)[start:]
        status = 404 if name not in hub.files else 206 if start else 200
        status = next((code for part, code in hub.statuses.items() if part in self.path), status)
        headers = {"X-Repo-Commit": hub.commit, "ETag": f'"{etag(name, content)}"'}
        if hub.redirect:
            status, body = 302, b""
            headers = {"X-Repo-Commit": hub.commit, "Location": hub.redirect + self.path}
            if name.endswith(".safetensors"):
                headers |= {"X-Linked-Etag": f'"{etag(name, content)}"', "X-Linked-Size": len(content)}
        self.send_response(status)
        for key, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(key, str(value))
        self.end_headers()
        return body

    def log_message(self, *arguments):
        pass
