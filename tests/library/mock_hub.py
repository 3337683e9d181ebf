"""A hub on this machine that serves each subfolder of a folder as the model `mock/NAME`."""

import hashlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def mock_hub(folder):
    """The server has `address`, and for each request its file in `asked`, and its revision and
    token in `sent`. The model `private` needs a token.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            _, _, model, *_, revision, name = self.path.split("/")
            token = self.headers["Authorization"]
            server.sent.append((revision, token))
            is_shown = (folder / model).is_dir() and (token or model != "private")
            server.asked.append(name)
            path, data = folder / model / name, b""
            if is_shown and path.is_file():
                data = path.read_bytes()
                self.send_response(200)
                self.send_header("ETag", hashlib.sha256(data).hexdigest())
            else:
                missing = "EntryNotFound" if is_shown else "RepoNotFound"
                self.send_response(404)
                self.send_header("X-Error-Code", "GatedRepo" if model == "gated" else missing)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.sent = []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
