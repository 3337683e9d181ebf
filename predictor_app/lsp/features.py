"""The requests and notifications that the server answers."""

from collections.abc import Sequence
from string import ascii_lowercase, digits
from threading import Thread
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from lm.errors import PredictorError, error_message
from predictor_app.editing.offers import forgetting
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.lsp.items import Cursor, completion_items, documentation, inline_items
from predictor_app.lsp.options import SECTION, ServerOptions
from predictor_app.lsp.protocol import NotReadyError
from predictor_app.lsp.server import PredictorServer
from predictor_app.views.text import safe

FORGET, RESTORE = "predictor.forget", "predictor.restore"
# Unprompted, Neovim asks after these characters alone, and Helix only from a word's second letter.
_LETTERS = ascii_lowercase + "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_TRIGGERS = [*" -'’", *digits, *_LETTERS, *_LETTERS.upper()]
_IN_VIEW = 10  # items that a client's menu shows without scrolling
_HOVER_FORMATS = "text_document.hover.content_format"


def make_server(flags: ServerOptions) -> PredictorServer:
    server = PredictorServer(flags)
    completing = types.CompletionOptions(trigger_characters=_TRIGGERS, resolve_provider=True)
    features: list[tuple[str, Any, Any]] = [
        (types.INITIALIZE, None, initialize),
        (types.INITIALIZED, None, initialized),
        (types.SHUTDOWN, None, shutdown),
        (types.WORKSPACE_DID_CHANGE_CONFIGURATION, None, configuration_changed),
        # The protocol keeps the documents. Without a handler, pygls would not ask for them.
        (types.TEXT_DOCUMENT_DID_OPEN, None, lambda params: None),
        (types.TEXT_DOCUMENT_DID_SAVE, None, saved),
        (types.TEXT_DOCUMENT_COMPLETION, completing, complete),
        (types.COMPLETION_ITEM_RESOLVE, None, resolve),
        (types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions(), complete_inline),
        (types.TEXT_DOCUMENT_HOVER, None, hover),
        (types.TEXT_DOCUMENT_CODE_ACTION, None, code_actions),
    ]
    for method, options, handler in features:
        server.feature(method, options)(handler)
    server.command(FORGET)(forget)
    server.command(RESTORE)(restore)
    return server


# pygls passes the server to a handler whose first parameter is called `ls`.


def initialize(ls: PredictorServer, params: types.InitializeParams) -> None:
    ls.configure(params.initialization_options)
    ls.flags = ls.options  # so that later settings add to these
    ls.start_soon()


def initialized(ls: PredictorServer, params: types.InitializedParams) -> None:
    _ask_for_settings(ls)


def shutdown(ls: PredictorServer, params: None) -> None:
    ls.training.close()  # Helix kills the server as soon as it has the answer


def configuration_changed(ls: PredictorServer, params: types.DidChangeConfigurationParams) -> None:
    if not ls.configure(params.settings):
        _ask_for_settings(ls, may_be_removed=True)


def _ask_for_settings(ls: PredictorServer, may_be_removed: bool = False) -> None:
    """At the start, an empty answer must not undo settings that the client sent unasked."""

    def received(sections: Sequence[Any]) -> None:
        if sections and (sections[0] or may_be_removed):
            ls.configure({SECTION: sections[0]})
        ls.start()

    if ls.capability("workspace.configuration"):
        wanted = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
        ls.workspace_configuration(wanted, received)
    else:
        ls.start()


def saved(ls: PredictorServer, params: types.DidSaveTextDocumentParams) -> None:
    ls.learn(ls.protocol.document(params.text_document.uri))


def complete(ls: PredictorServer, params: types.CompletionParams) -> dict[str, object]:
    items = []
    if cursor := _cursor(ls, params.text_document.uri, params.position):
        completion = cursor.completion
        if not completion.offers and completion.loading:
            raise NotReadyError
        items = completion_items(cursor, ls.remember(completion))
        cursor.document.show(completion.offers[:_IN_VIEW], ls.protocol.request.id)
        completion.look_ahead()  # an answer can't be amended, so the next must be ready when asked
    return {"isIncomplete": True, "items": items}  # so that each key asks again


def resolve(ls: PredictorServer, item: types.CompletionItem) -> types.CompletionItem:
    data = item.data if isinstance(item.data, dict) else {}
    number, word = data.get("completion"), data.get("word")
    if isinstance(number, int) and isinstance(word, str) and number in ls.completions:
        key = "text_document.completion.completion_item.documentation_format"
        # Eglot names formats for hovers alone, and may be unable to draw Markdown.
        formats = ls.capability(key) or ls.capability(_HOVER_FORMATS)
        item.documentation = documentation(ls.completions[number], word, formats, as_offered=True)
    return item


def complete_inline(
    ls: PredictorServer, params: types.InlineCompletionParams
) -> types.InlineCompletionList:
    cursor = _cursor(ls, params.text_document.uri, params.position)
    items = inline_items(cursor) if cursor else []
    if cursor and items:
        cursor.document.show(cursor.completion.offers[:1], ls.protocol.request.id)
    return types.InlineCompletionList(items)


def hover(ls: PredictorServer, params: types.HoverParams) -> types.Hover | None:
    if not (cursor := _cursor(ls, params.text_document.uri, params.position)):
        return None
    completion = cursor.completion
    word, start = completion.word_at_cursor, cursor.column - len(completion.typed)
    content = documentation(completion, word, ls.capability(_HOVER_FORMATS))
    if content and (job := completion.pending):  # answered later; keys are handled meanwhile
        job.add_done_callback(lambda _: Thread(target=ls.protocol.answer_waiting).start())
        raise NotReadyError
    span = cursor.document.range(cursor.row, start, start + len(word))
    return types.Hover(content, span) if content else None


def code_actions(ls: PredictorServer, params: types.CodeActionParams) -> list[types.CodeAction]:
    cursor, only = _cursor(ls, params.text_document.uri, params.range.start), params.context.only
    if not cursor or (only and types.CodeActionKind.QuickFix not in only):
        return []
    completion, actions = cursor.completion, []
    # The word last forgotten may have been deleted since, and can still be restored.
    for word in dict.fromkeys(filter(None, [completion.word_at_cursor, ls.last_forgotten])):
        is_forgotten = forgetting.is_forgotten(completion.predictor, word)
        if is_forgotten or word == completion.word_at_cursor:
            title = f"{'Restore' if is_forgotten else 'Forget'} “{safe(word)}”"
            command = types.Command(title, RESTORE if is_forgotten else FORGET, arguments=[word])
            actions.append(types.CodeAction(title, types.CodeActionKind.QuickFix, command=command))
    return actions


def forget(ls: PredictorServer, *arguments: Any) -> None:
    _change_word(ls, arguments, is_forgotten=True)


def restore(ls: PredictorServer, *arguments: Any) -> None:
    _change_word(ls, arguments, is_forgotten=False)


def _change_word(ls: PredictorServer, arguments: tuple[Any, ...], is_forgotten: bool) -> None:
    if len(arguments) != 1 or not isinstance(word := arguments[0], str):
        raise JsonRpcInvalidParams("The command takes one argument: the word.")
    if (session := ls.session()) is None:
        ls.show_error("No model is open.")
        return
    try:
        if is_forgotten:
            forgetting.forget(Buffer(session), word)
            ls.last_forgotten = word
        else:
            forgetting.restore(session, forgetting.token_of(session.predictor, word))
    except (PredictorError, OSError) as error:
        ls.show_error(error_message(error))
        return
    until = "until the server ends" if session.is_private else "again"
    outcome = f"won't be offered {until}" if is_forgotten else "can be offered again"
    ls.show(f"“{word}” {outcome}.")


def _cursor(ls: PredictorServer, uri: str, position: types.Position) -> Cursor | None:
    """None while there is no model, of which the user has been told."""
    document, session = ls.protocol.document(uri), ls.session()
    if session is None:
        return None
    session.predictor.snippets.current()
    for problem in session.predictor.new_problems():
        ls.show(problem, types.MessageType.Warning)
    row, column = document.cursor(position)
    completion = document.completion(session, row, column, ls.options.offers)
    return Cursor(completion, document, row, column)
