"""Seeded random mail: what was written comes back, and damage gives our own error."""

import random
import re
from email.message import EmailMessage

import pytest

from predictor_app.documents import ReadOptions, UnreadableError, read_bytes, read_file
from predictor_app.documents.mail import files
from predictor_app.documents.mail.replies import without_quotes_and_signature
from predictor_app.documents.mail.scanner import LOOKAHEAD, Scanner
from tests.documents.mail_builders import ANN, BOB, emlx, letter, mailbox

seeds = pytest.mark.parametrize("seed", range(10))

WORDS = "we From On wrote: sent my the garden, 10 May мы От В пишет ещё сад = - it's".split()
ATTRIBUTIONS = [
    "On Mon, 3 Jun 2024 at 10:15, Quoted <bob@example.org> wrote:",
    "On Mon, Jun 3, 2024 at 10:15 AM Quoted <\nbob@example.org> wrote:",
    "Понедельник, 3 июня 2024, 10:15 +03:00 от Quoted <ivan@example.org>:",
    '03.06.2024, 10:15, "Quoted" <ivan@example.org>:',
    "Am 03.06.24 um 10:15 schrieb Quoted <jan@example.org>:",
    "",
]
TAILS = [
    "-- \nQuoted",
    "-----Original Message-----\nQuoted",
    "От: Quoted\nКому: Quoted\nТема: Quoted\n\nQuoted",
    "Sent from my Quoted phone",
    "",
]
SYNTAX = [
    *b'\n|\r|\n\n|\n |\0|\xff|\x1b|"|(|<|@|,|;|=|>|--|=?|?=|\nFrom |\n--|<blockquote>|&#'.split(
        b"|"
    ),
    b"=?\xd1\x8f?b?AA?=",
    b"\nX-Gmail-Labels: =?utf-16?b?A?= =?\xff?q?a?=\n",
    b"\nContent-Type: multipart/mixed; boundary=\n",
    b"\nContent-Type: text/html; charset=iso-2022-kr\n",
    b"\nContent-Transfer-Encoding: base64\n",
]


def reply(rng):
    """A body, and the sender's own words in it."""
    blocks, own = [], []
    for _ in range(rng.randint(1, 4)):
        lines = [
            " ".join(rng.choices(WORDS, k=rng.randint(1, 9))) for _ in range(rng.randint(1, 3))
        ]
        blocks.append("\n".join(lines) + " end.")
        own += blocks[-1].split()
        if rng.random() < 0.6:
            quoted = [rng.choice([">", "> ", " > > "]) + "Quoted" for _ in range(rng.randint(1, 3))]
            blocks.append("\n".join([rng.choice(ATTRIBUTIONS), *quoted]))
    return "\n\n".join([*blocks, rng.choice(TAILS)]), own


def mime(rng, sender, body):
    mail = EmailMessage()
    mail["From"] = f"{rng.choice(['Ann', 'Анна Ли'])} <{sender}>"
    charset = rng.choice(["utf-8", "koi8-r", "windows-1251"])
    mail.set_content(body, charset=charset, cte=rng.choice(["8bit", "base64", "quoted-printable"]))
    if rng.random() < 0.5:
        mail.add_alternative("<p>Rich</p>", subtype="html")
    if rng.random() < 0.5:
        mail.add_attachment(rng.randbytes(rng.randrange(3 * LOOKAHEAD)), "image", "png")
    if rng.random() < 0.2:
        mail.add_attachment("Attached", filename="a.txt")
    for number, part in enumerate(mail.walk()):
        if part.is_multipart():  # one boundary begins with the other
            part.set_boundary("=_" + "b" * (number + 1))
    return bytes(mail).replace(b"\nFrom ", b"\n>From ")


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 8)):
        start = rng.randrange(len(data) + 1)
        copied = data[rng.randrange(len(data) + 1) :][: rng.randrange(200)]
        patch = rng.choice([b"", copied, rng.randbytes(3), rng.choice(SYNTAX), rng.choice(SYNTAX)])
        data[start : start + rng.choice([0, 0, 1, 30, 3000])] = patch
    return bytes(data)


@seeds
def test_the_scanner_splits_alike_however_the_bytes_arrive(seed):
    rng = random.Random(seed)
    pieces = [b"\n--", b"\n-", b"-", b"!", b"!!", b"\n", b"x" * (LOOKAHEAD // 3)]
    data = b"".join(rng.choices(pieces, k=300))
    cuts = sorted(rng.choices(range(len(data)), k=rng.choice([0, 10, 3000])))
    scanner = Scanner(data[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True))
    ending = re.compile(rb"!+(?!x)")
    found = [b"".join(scanner.until(b"\n--", ending))]
    while scanner.delimiter:
        found.append(b"".join(scanner.until(b"\n--", ending)))
    assert found == re.split(rb"\n--!+(?!x)", data)


@seeds
def test_a_reply_keeps_all_its_own_words_and_no_others(seed):
    rng = random.Random(seed)
    for _ in range(100):
        body, own = reply(rng)
        assert without_quotes_and_signature(body).split() == own, body


@seeds
def test_any_body_only_loses_lines_and_keeps_no_quotation(seed):
    rng = random.Random(seed)
    pieces = [*WORDS, *ATTRIBUTIONS, *TAILS, ">", ":", " ", "\n", "\n", "\n\n"]
    for _ in range(100):
        body = "".join(rng.choices(pieces, k=rng.randrange(30)))
        lines = iter(body.split("\n"))
        for kept in filter(None, without_quotes_and_signature(body).split("\n")):
            assert not kept.lstrip().startswith(">")
            assert any(line.startswith(kept) for line in lines), body


@seeds
def test_a_mailbox_gives_the_words_of_its_owner(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(files, "CHUNK_BYTES", rng.randrange(100, 2 * LOOKAHEAD))
    mails = [(sender, *reply(rng)) for sender in [ANN, *rng.choices([ANN, BOB], k=7)]]
    data = mailbox(*(mime(rng, sender, body) for sender, body, _ in mails))
    data = data.replace(b"\n", rng.choice([b"\n", b"\r\n"]))
    text = read_bytes(data, "Inbox", ReadOptions(senders=(ANN,))).text
    assert text.split() == [word for sender, _, own in mails if sender == ANN for word in own]


@seeds
def test_a_damaged_message_leaves_its_neighbours_whole(seed):
    rng = random.Random(seed)
    whole = mime(rng, ANN, reply(rng)[0])
    for _ in range(30):
        data = mailbox(letter("First."), damaged(rng, whole), letter("Last."))
        words = read_bytes(data, "a.mbox").text.split()
        assert (words[0], words[-1]) == ("First.", "Last.")


@seeds
def test_a_damaged_file_gives_text_or_our_own_error(seed, tmp_path):
    rng = random.Random(seed)
    whole = mime(rng, ANN, reply(rng)[0])
    for name, data in {"a.eml": whole, "a.emlx": emlx(whole), "a.mbox": mailbox(whole)}.items():
        for _ in range(10):
            (tmp_path / name).write_bytes(damaged(rng, data))
            try:
                assert read_file(tmp_path / name).text.strip()
            except UnreadableError as error:
                assert error.__cause__ is None  # it was foreseen


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"--b\n\n" * 20_000, "too long"),
        (b"--b\n\n" + b"a:\n" * 300_000, "too long"),
        (
            b"".join(
                b"--%s\nContent-Type: multipart/mixed; boundary=%s\n\n" % (b"b" * n, b"b" * (n + 1))
                for n in range(1, 200)
            ),
            "damaged",
        ),
    ],
    ids=["endless parts", "endless lines", "endless nesting"],
)
def test_a_message_that_is_too_much_work_is_named(body, reason):
    data = mailbox(b"Content-Type: multipart/mixed; boundary=b\n\n" + body, letter("Last."))
    assert read_bytes(data, "a.mbox").left_out == (f"1 message ({reason})",)
