"""What the server changes in pygls's handling of messages."""

import logging
from concurrent.futures import Future
from threading import RLock
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol, lsp_method

from predictor_app.lsp.documents import OpenDocument

# The client has errors as messages already, and pygls's log lines would quote the user's text.
logging.getLogger("pygls").setLevel(logging.CRITICAL)


class NotReadyError(Exception):
    """Raised by a request's handler, to be called again by `answer_waiting`."""


class PredictorProtocol(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.documents: dict[str, OpenDocument] = {}
        self.lock = RLock()  # held while a message is handled; other threads take it to join in
        self.request: Any = None  # the one being handled
        self._waiting: list[Any] = []

    def document(self, uri: str) -> OpenDocument:
        if uri not in self.documents:
            raise JsonRpcInvalidParams(f"The document {uri} is not open.")
        return self.documents[uri]

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a malformed request unanswered, and its client would wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            method = data.get("method", "message")
            problem = JsonRpcInvalidParams(f"Malformed {method}: {_cause(error)}")
            if "method" not in data or not isinstance(data.get("id"), int | str):
                raise problem from error
            self._refuse(data["id"], problem)
            return None

    def handle_message(self, message: Any) -> None:
        if message is None:
            return
        if not hasattr(message, "jsonrpc"):
            raise JsonRpcInvalidRequest("A message must be a JSON-RPC object.")
        method = getattr(message, "method", "")
        is_request = bool(method) and hasattr(message, "id")
        with self.lock:
            if self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
                if is_request:
                    self._refuse(message.id, JsonRpcServerNotInitialized("Send initialize first."))
            elif self._shutdown and is_request:
                self._refuse(message.id, JsonRpcInvalidRequest("The server has been shut down."))
            else:
                self._give_up_on_waiting(message, method)
                if method == types.CANCEL_REQUEST:
                    for document in self.documents.values():
                        document.cancel(message.params.id)
                self.request = message
                super().handle_message(message)

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        if not future.cancelled() and isinstance(future.exception(), NotReadyError):
            self._request_futures.pop(msg_id, None)
            self._waiting.append(self.request)
        else:
            super()._send_handler_result(future, msg_id=msg_id)

    def answer_waiting(self) -> None:
        with self.lock:
            waiting, self._waiting = self._waiting, []
            for message in waiting:
                self.handle_message(message)

    def _give_up_on_waiting(self, message: Any, method: str) -> None:
        """A waiting request gets an empty answer once it is cancelled, or its text changes."""
        if not self._waiting:
            return
        if method in (types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            changed = message.params.text_document.uri
            stale = [one for one in self._waiting if _uri(one) == changed]
        elif method == types.CANCEL_REQUEST:
            stale = [one for one in self._waiting if one.id == message.params.id]
        else:
            stale = list(self._waiting) if method == types.SHUTDOWN else []
        for one in stale:
            self._waiting.remove(one)
            is_completion = one.method == types.TEXT_DOCUMENT_COMPLETION
            self._send_response(one.id, types.CompletionList(True, []) if is_completion else None)

    def _refuse(self, request: int | str, error: JsonRpcException) -> None:
        self._send_response(request, error=error.to_response_error())

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        encoding = self.workspace.position_encoding
        document = OpenDocument(params.text_document, str(getattr(encoding, "value", encoding)))
        self.documents[params.text_document.uri] = document

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes:
            self.document(params.text_document.uri).apply(change)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.documents.pop(params.text_document.uri, None)


def _uri(request: Any) -> str:
    return getattr(getattr(request.params, "text_document", None), "uri", "")


def _cause(error: BaseException) -> str:
    """The innermost reason, such as the name of a missing field."""
    while inner := next(iter(getattr(error, "exceptions", ())), error.__cause__):
        error = inner
    return f"it lacks {error}." if isinstance(error, KeyError) else f"{error}."
