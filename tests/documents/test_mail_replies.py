"""A message teaches its sender's words, all of them, and nobody else's."""

import pytest

from predictor_app.documents import read_bytes
from tests.documents import mail_samples as samples
from tests.documents.builders import message
from tests.documents.mail_builders import ANN, BOB, letter, mailbox
from tests.documents.mail_samples import MORE, OWN, THEIRS

PATCH = """From {hash} Mon Sep 17 00:00:00 2001
From: Somebody <{author}>
Date: Mon, 4 May 2026 09:12:00 +0000
Subject: [PATCH] Slow the ramp

The pots cracked.

Signed-off-by: Somebody <{author}>
---
 kiln.py | 2 +-
 1 file changed, 1 insertion(+), 1 deletion(-)

diff --git a/kiln.py b/kiln.py
index 1a2b3c4..5d6e7f8 100644
--- a/kiln.py
+++ b/kiln.py
@@ -1,2 +1,2 @@
 import heat
-ramp = 200
+ramp = 100
--{space}
2.39.2
"""


def words_of(data, name="a.eml"):
    return read_bytes(bytes(data), name).text.split()


def with_length(body, error=0):
    return letter(body, headers=f"Content-Length: {len(body.encode()) + 1 + error}\n")


@pytest.mark.parametrize(("body", "own"), samples.PLAIN, ids=range(len(samples.PLAIN)))
def test_plain_bodies(body, own):
    assert words_of(message(body)) == own.split(), body


@pytest.mark.parametrize(("body", "own"), samples.HTML, ids=range(len(samples.HTML)))
def test_html_bodies(body, own):
    assert words_of(message(body, subtype="html")) == own.split(), body


@pytest.mark.parametrize(
    ("above", "expected"), [(OWN, OWN), ("My plan is this:", f"My plan is this: {MORE}")]
)
def test_a_bare_blockquote_in_a_reply_is_a_quotation_unless_it_is_introduced(above, expected):
    headers = "Subject: Re: plans\nContent-Type: text/html\n"
    mail = letter(f"<p>{above}</p><blockquote>{MORE}</blockquote>", headers=headers)
    assert words_of(mail) == expected.split()


def test_an_escaped_from_is_own_text_unless_it_stands_in_a_quotation():
    body = f">From here we walk.\n\n>{THEIRS}\n>From Monday on.\n\n{OWN}"
    expected = f"From here we walk. {OWN}".split()
    assert words_of(letter(body)) == words_of(mailbox(letter(body)), "a.mbox") == expected


@pytest.mark.parametrize("framed", [letter, with_length])
@pytest.mark.parametrize(("author", "kept"), [(ANN, "Slow the ramp The pots cracked."), (BOB, "")])
def test_the_text_around_a_patch_stays(framed, author, kept):
    patch = PATCH.format(hash="3f" * 20, author=author, space=" ")
    data = mailbox(framed(f"{OWN}\n\n{patch}\n{MORE}"), letter("Last."))
    document = read_bytes(data, "a.mbox")
    assert document.text.split() == f"{OWN} {kept} {MORE} Last.".split()
    assert document.mail.learned == 2


def test_a_file_of_patches_is_a_mailbox():
    patches = [PATCH.format(hash=digit * 40, author=ANN, space=" ") for digit in "12"]
    document = read_bytes("\n".join(patches).replace("pots", "cups", 1).encode(), "a.mbox")
    assert document.text.split() == "The cups cracked. The pots cracked.".split()


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf\n\n"])
def test_content_length_keeps_a_pasted_message_from_counting_as_one(start):
    pasted = f"From {BOB} Mon May  4 09:12:00 2026\nFrom: {BOB}\n\n{THEIRS}"
    data = start + mailbox(letter("First."), with_length(f"{OWN}\n\n{pasted}"), letter("Last."))
    document = read_bytes(data, "a.mbox")
    assert document.text.split() == f"First. {OWN} Last.".split()
    assert list(document.mail.addresses.values()) == [ANN, BOB]
    assert list(document.mail.senders.values()) == [3]


@pytest.mark.parametrize("error", [-5, 60, 10**9])
def test_a_stale_content_length_swallows_no_message(error):
    data = mailbox(with_length(OWN, error), letter(MORE), letter("Last."))
    assert words_of(data, "a.mbox") == f"{OWN} {MORE} Last.".split()


def test_a_receipt_is_not_the_senders_writing():
    headers = "Content-Type: multipart/report; boundary=b\n"
    receipt = letter("--b\n\nYour message was displayed.\n--b--", headers=headers)
    assert words_of(mailbox(receipt, letter(OWN)), "a.mbox") == OWN.split()
