"""Sent mail, drafts, spam and deleted mail are told by folder, label and flag."""

import base64
import unicodedata

import pytest

from predictor_app.documents import ReadOptions, UnreadableError, read_file
from predictor_app.documents.mail.report import address_key
from tests.documents.mail_builders import ANN, emlx, letter, mailbox, write_tree

MAIL = letter("Yes.")
KINDS = ("sent", "in drafts", "spam", "deleted")
NAMES = [
    "Sent Items|Drafts|Junk E-mail|Deleted Items",
    "Отправленные|Черновики|Спам|Корзина",
    "Надіслані|Чернетки|Небажана пошта|Кошик",
    "Gesendete Objekte|Entwürfe|Junk-E-Mail|Papierkorb",
    "Éléments envoyés|Brouillons|Courrier indésirable|Corbeille",
    "Elementos enviados|Borradores|Correo no deseado|Papelera",
    "Itens Enviados|Rascunhos|Lixo Eletrônico|Lixeira",
    "Posta inviata|Bozze|Posta indesiderata|Cestino",
    "Verzonden items|Concepten|Ongewenste e-mail|Prullenbak",
    "Wysłane|Wersje robocze|Wiadomości-śmieci|Kosz",
    "Odeslaná pošta|Koncepty|Nevyžádaná pošta|Koš",
    "Skickat|Utkast|Skräppost|Papperskorgen",
    "Lähetetyt|Luonnokset|Roskaposti|Roskakori",
    "Gönderilmiş Öğeler|Taslaklar|Gereksiz|Çöp Kutusu",
    "送信済みメール|下書き|迷惑メール|ゴミ箱",
]


def filed_as(folder, name, content):
    """Asks for a sender who wrote nothing, as a search for the user's address does."""
    with pytest.raises(UnreadableError) as refusal:
        read_file(write_tree(folder, {name: content}) / name, ReadOptions(senders=("nobody",)))
    report = refusal.value.mail
    if report.sent == {address_key(ANN): 1}:
        return "sent"
    return next(iter(report.left_out)).replace("from other senders", "")


@pytest.mark.parametrize("names", NAMES)
def test_every_language_in_every_layout(names, tmp_path):
    for name, kind in zip(names.split("|"), KINDS, strict=True):
        label = base64.b64encode(f"Opened,{name}".encode())
        layouts = {
            "takeout.mbox": mailbox(b"X-Gmail-Labels: =?UTF-8?B?%s?=\n" % label + MAIL),
            f"{name}.mbox": mailbox(MAIL),
            f"thunderbird/{name}": mailbox(MAIL),
            f"thunderbird/{name}.sbd/2024": mailbox(MAIL),
            f"Maildir/.INBOX.{name}/cur/1717400002.M1P1.host": MAIL,
            f"V10/{unicodedata.normalize('NFD', name)}.mbox/Messages/1.emlx": emlx(MAIL),
        }
        for path, content in layouts.items():
            assert filed_as(tmp_path, path, content) == kind, path


@pytest.mark.parametrize(
    "name",
    "Sent-1|sent-mail-jan-2024|Sent_2023.mbox|Sent (2).MBOX|INBOX.Sent|[Gmail].Sent Mail"
    "|Sent Items/mbox|Envoy&AOk-s".split("|"),
)
def test_names_that_servers_and_archives_give(name, tmp_path):
    assert filed_as(tmp_path, name, mailbox(MAIL)) == "sent"


@pytest.mark.parametrize("name", ["Sent to me", "Consent.mbox", "junk/Inbox", "archive.bin.mbox"])
def test_other_names_mean_nothing(name, tmp_path):
    assert filed_as(tmp_path, name, mailbox(MAIL)) == ""


def test_a_draft_is_known_by_its_flag(tmp_path):
    assert filed_as(tmp_path, "cur/1717400002.M1P1.host!2,DS", MAIL) == "in drafts"
    assert filed_as(tmp_path, "1.emlx", emlx(MAIL, flags=1 << 6)) == "in drafts"


def test_a_redirected_message_does_not_name_the_user(tmp_path):
    assert filed_as(tmp_path, "Sent", mailbox(b"Resent-From: cy@example.org\n" + MAIL)) == ""
