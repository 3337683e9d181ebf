"""Whether a message is sent mail, a draft, spam or deleted, by its folder, labels and flags."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from predictor_app.documents.mail.headers import Headers
from predictor_app.documents.mail.report import DELETED, DRAFT, SPAM
from predictor_app.documents.mail.wording import entries

SENT = "sent"

# Mail programs, and Gmail's export, name folders in the user's language.
_NAMES = {
    SENT: """sent, sent items, sent mail, sent messages, sentmail, отправленные, надіслані,
        відправлені, gesendet, gesendete, gesendete elemente, gesendete objekte,
        gesendete nachrichten, envoyé, envoyés, messages envoyés, éléments envoyés, enviado,
        enviados, enviadas, elementos enviados, mensajes enviados, correo enviado, itens enviados,
        e-mails enviados, mensagens enviadas, correio enviado, inviata, inviati, inviate,
        posta inviata, messaggi inviati, verzonden, verzonden items, verzonden berichten, wysłane,
        elementy wysłane, odeslané, odeslaná pošta, skickat, skickade, skickade meddelanden, sendt,
        sendt post, sendte, sendte elementer, sendte mails, lähetetyt, lähetetyt viestit,
        gönderilenler, gönderilmiş öğeler, gönderilmiş postalar, elküldött, elküldött elemek,
        elküldött levelek, trimise, mesaje trimise, elemente trimise, απεσταλμένα, 送信済み,
        送信済みメール, 送信済みアイテム, 送信済みトレイ, 已发送, 已发送邮件, 已发邮件, 寄件備份,
        보낸편지함, 보낸 편지함""",
    DRAFT: """draft, drafts, черновик, черновики, чернетки, entwurf, entwürfe, brouillon,
        brouillons, borrador, borradores, rascunho, rascunhos, bozza, bozze, concepten, robocze,
        wersje robocze, kopie robocze, szkice, koncepty, utkast, kladder, kladde, luonnokset,
        taslaklar, piszkozatok, ciorne, schițe, πρόχειρα, 下書き, 草稿, 草稿箱, 임시보관함,
        임시 보관함""",
    SPAM: """spam, junk, junk e-mail, junk email, junk mail, bulk, bulk mail, спам,
        нежелательная почта, небажана пошта, spamverdacht, werbung, courrier indésirable,
        indésirables, pourriel, pourriels, correo no deseado, no deseado, lixo eletrônico,
        lixo eletrónico, e-mail de lixo, posta indesiderata, indesiderata, ongewenst,
        ongewenste e-mail, wiadomości-śmieci, niechciane, nevyžádaná, nevyžádaná pošta, skräppost,
        uønsket mail, uønsket post, søppelpost, roskaposti, gereksiz, gereksiz e-posta, levélszemét,
        ανεπιθύμητα, 迷惑メール, 垃圾邮件, 垃圾郵件, 스팸함, 정크 메일""",
    DELETED: """trash, bin, deleted, deleted items, deleted messages, корзина, удаленные, удалённые,
        кошик, видалені, papierkorb, gelöscht, gelöschte elemente, gelöschte objekte, corbeille,
        éléments supprimés, papelera, elementos eliminados, lixeira, lixo, itens excluídos,
        itens eliminados, cestino, posta eliminata, prullenbak, prullenmand, verwijderde items,
        kosz, elementy usunięte, koš, odstraněná pošta, papperskorg, papperskorgen, borttaget,
        papirkurv, slettet post, slettede elementer, roskakori, poistetut, çöp kutusu,
        silinmiş öğeler, kuka, törölt elemek, coș de gunoi, elemente șterse, κάδος απορριμμάτων,
        διαγραμμένα, ゴミ箱, ごみ箱, 削除済みアイテム, 已删除, 已删除邮件, 垃圾桶, 휴지통,
        지운 편지함""",
}
_BY_NAME = {
    name.replace("-", " "): kind for kind, names in _NAMES.items() for name in entries(names)
}
# What a server puts before a folder's name, as in `INBOX.Sent` and `[Gmail]/Sent Mail`.
_PARENT = re.compile(r"^(?:inbox[./]|\[(?:gmail|google mail|imap)\][./ _-]*)")
# What a copy or an archive puts after it, as in `Sent-1`, `Sent (2)` and `sent-mail-jan-2024`.
_NUMBERING = re.compile(
    r"(?: (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))?[ .(]{0,2}\d[\d .)]*$"
)
_LONGEST_NAME = 80
_MAILDIR_KINDS = {"T": DELETED, "D": DRAFT}
_MAILDIR_FLAGS = re.compile(r"[:;!]2,([A-Za-z]*)$")  # Windows allows no colon in a name
_IMAP_UTF7 = re.compile(r"&([A-Za-z0-9+,]+)-")
_HEXADECIMAL = re.compile(r"[0-9a-fA-F]+")
# Thunderbird's nsMsgMessageFlags: Expunged and IMAPDeleted.
_MOZILLA_DELETED = {"x-mozilla-status": 0x8, "x-mozilla-status2": 0x200000}


def filing_of_path(path: Path, is_mbox: bool) -> set[str]:
    """Only mail folders count: a mailbox that lies in `~/junk` is not spam."""
    names = [part.rpartition(".")[0] for part in path.parts if part.endswith((".sbd", ".mbox"))]
    flags = ""
    if path.parent.name in ("cur", "new"):
        names += path.parent.parent.name.split(".")  # as in `.INBOX.Trash`
        flags = found[1] if (found := _MAILDIR_FLAGS.search(path.name)) else ""
    elif is_mbox and path.name != "mbox":
        names += [path.name, path.stem]
    else:
        names.append(path.parent.name)
    flagged = {kind for flag, kind in _MAILDIR_KINDS.items() if flag in flags}
    return _kinds(_IMAP_UTF7.sub(_from_utf7, name) for name in names) | flagged


def filing_of_message(headers: Headers) -> set[str]:
    labels = headers.decoded("x-gmail-labels")
    kinds = _kinds(label.strip(' "\\') for label in labels.split(",") if label)
    if headers.keyword("x-spam-flag") == "yes":
        kinds.add(SPAM)
    if "D" in headers["x-status"]:
        kinds.add(DELETED)
    for name, bit in _MOZILLA_DELETED.items():
        if (status := _HEXADECIMAL.match(headers[name])) and int(status[0], 16) & bit:
            kinds.add(DELETED)
    return kinds


def _kinds(names: Iterable[str]) -> set[str]:
    return {kind for name in names if (kind := _BY_NAME.get(_plain_name(name)))}


def _plain_name(name: str) -> str:
    # macOS keeps a file name's accents apart from their letters.
    name = _PARENT.sub("", unicodedata.normalize("NFC", name[:_LONGEST_NAME]).lower())
    return _NUMBERING.sub("", name.replace("-", " ").replace("_", " ")).strip()


def _from_utf7(match: re.Match[str]) -> str:
    """IMAP servers write folder names in a variant of UTF-7 (RFC 3501)."""
    return f"+{match[1].replace(',', '/')}-".encode().decode("utf-7", "replace")
