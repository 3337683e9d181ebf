"""A small LSP client that drives the real server process. The benchmark uses it too."""

import json
import os
import subprocess
import sys
import time
from itertools import count
from queue import Queue
from threading import Thread

PATIENCE = 120  # seconds before a test gives up; no test asserts a time


class Client:
    def __init__(self, *flags, settings=None, process=None):
        command = [sys.executable, "-m", "predictor_app", "lsp", *flags]
        self.process = process or subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.settings = settings  # the answer to workspace/configuration
        self.notifications = []
        self._ids, self._versions = count(1), count(1)
        self._incoming, self._responses = Queue(), {}
        Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                assert header.startswith(b"Content-Length: "), header
                while stream.readline().strip():
                    pass
                self._incoming.put(json.loads(stream.read(int(header.split()[1]))))
        self._incoming.put(None)

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send(self, **message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        """Send a request, and return its id."""
        self.send(id=(number := next(self._ids)), method=method, params=params or None)
        return number

    def response(self, number):
        while number not in self._responses:
            self._receive()
        return self._responses.pop(number)

    def request(self, method, **params):
        response = self.response(self.ask(method, **params))
        assert "error" not in response, response
        return response["result"]

    def _receive(self):
        message = self._incoming.get(timeout=PATIENCE)
        assert message is not None, "the server has ended"
        if "method" not in message:
            self._responses[message["id"]] = message
            return
        self.notifications.append(message)
        if "id" in message:
            wants_settings = message["method"] == "workspace/configuration"
            self.send(id=message["id"], result=[self.settings] if wants_settings else None)

    def message(self, part):
        """Wait for a message to the user that holds `part`."""
        while True:
            shown = [one for one in self.notifications if one["method"] == "window/showMessage"]
            for one in shown:
                if part in one["params"]["message"]:
                    self.notifications.remove(one)
                    return one["params"]["message"]
            self._receive()

    def start(self, capabilities=None, options=None, client=None):
        result = self.request(
            "initialize",
            processId=client or os.getpid(),
            capabilities=capabilities or {},
            initializationOptions=options,
        )
        self.notify("initialized")
        return result["capabilities"]

    def open(self, text, uri="file:///letter.md", language="markdown"):
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)
        return uri

    def change(self, uri, text, start=None, end=None):
        change = {"text": text}
        if start:
            change["range"] = {"start": position(*start), "end": position(*(end or start))}
        document = {"uri": uri, "version": next(self._versions)}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[change])

    def at(self, method, uri, row, column):
        place = {"textDocument": {"uri": uri}, "position": position(row, column)}
        return self.request(f"textDocument/{method}", **place, context={"triggerKind": 1})

    def items(self, uri, row, column):
        return self.at("completion", uri, row, column)["items"]

    def labels(self, text, **document):
        """The items for a cursor at the | in a new document, or else at its end."""
        before, _, after = text.partition("|")
        uri = self.open(before + after, **document)
        row, line = before.count("\n"), before.rpartition("\n")[2]
        return [item["label"] for item in self.items(uri, row, len(line.encode("utf-16-le")) // 2)]

    def close(self):
        self.process.kill()
        self.process.stdin.close()
        self.process.wait()


def position(row, column):
    return {"line": row, "character": column}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
