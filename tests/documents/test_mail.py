import base64
import gzip
import tracemalloc
from binascii import b2a_qp
from functools import partial

import pytest

from predictor_app.documents import ReadOptions, UnreadableError, limits, read_bytes, read_file
from tests.documents.builders import ENGLISH, OPENING, RUSSIAN, message, paragraphs_of
from tests.documents.mail_builders import ANN, emlx, letter, mailbox


def body_of(mail):
    return paragraphs_of(bytes(mail), "a.eml")


@pytest.mark.parametrize(
    "attribution",
    [
        "On Mon, 3 Jun 2024 at 10:15, Bob <bob@example.org> wrote:",
        "On Mon, Jun 3, 2024 at 10:15 AM Bob Okafor <\nbob@example.org>\nwrote:",
        "On Monday, Bob wrote:",
        "Bob writes:",
        "пн, 3 июн. 2024 г. в 10:15, Иван Петров <ivan@example.org>:",
        "3 июня 2024 г., в 10:15, Иван <ivan@example.org>\nнаписал(а):",
        "03.06.2024 10:15, Иван пишет:",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_answers_around_a_quotation_stay(attribution, gap):
    body = f"Yes, gladly.{gap}{attribution}{gap}> Lunch?\n>> Or tea?\nAt noon."
    assert body_of(message(body)) == ["Yes, gladly.", "At noon."]


@pytest.mark.parametrize(
    "tail",
    [
        "-- \nAnn\nHead gardener",
        "--\nAnn",
        "Sent from my iPhone",
        "Sent from my Samsung Galaxy smartphone.",
        "Отправлено с iPhone",
        "-----Original Message-----\nLunch?",
        "---------- Forwarded message ---------\nLunch?",
        "-------- Пересылаемое сообщение --------\nОбед?",
        "Begin forwarded message:\n\nLunch?",
        "________________\nFrom: Bob\nSent: Monday\n\nLunch?",
        "От: Иван\nОтправлено: вчера\n\nОбед?",
        "On 3 June 2024 at 10:15, Bob wrote:\n\nLunch?",
    ],
)
def test_signatures_and_unmarked_quotations_go(tail):
    assert body_of(message(f"Yes, gladly.\n\n{tail}")) == ["Yes, gladly."]


def test_own_prose_that_looks_like_a_marker_stays():
    own = ["On 5 May my aunt wrote:", "Come soon.", "From: the garden", "Send it to a@example.org:"]
    own += ["Sent from my office today.", "Отправлено из Москвы вчера."]
    assert body_of(message("\n\n".join(own))) == own


def test_plain_part_is_preferred_and_attachments_go():
    mail = message("Plain words.")
    mail.add_alternative("<p>Rich words.</p>", subtype="html")
    mail.add_attachment("Attached words.", filename="a.txt")
    mail.add_attachment(message("Forwarded words."))
    assert body_of(mail) == ["Plain words."]


def test_html_body():
    body = (
        "<p>Yes, gladly.</p><div>On Monday, Bob wrote:</div><blockquote>Lunch?</blockquote>"
        '<p>At noon.</p><div class="gmail_signature"><div>Ann</div></div>'
    )
    assert body_of(message(body, subtype="html")) == ["Yes, gladly.", "At noon."]


@pytest.mark.parametrize("declared", [b"koi8-r", b"us-ascii", b"utf-8", b"x-unknown"])
def test_charset_right_wrong_or_unknown(declared):
    data = b"Content-Type: text/plain; charset=" + declared + b"\n\n" + RUSSIAN[1].encode("koi8-r")
    assert paragraphs_of(data, "a.eml") == RUSSIAN[1:]


def test_flowed_wrap_inside_a_word():
    data = b"Content-Type: text/plain; format=flowed; delsp=yes\n\nGar \nden  \nplan"
    assert paragraphs_of(data, "a.eml") == ["Garden plan"]


def test_mailbox_with_from_in_a_body_and_an_encrypted_mail():
    mails = [
        b"Subject: a\n\nOne.\n\n>From here we walk.\n\nFrom there we ride.\n-- \nAnn\n",
        b"Content-Type: multipart/encrypted; boundary=x\n\n--x\n\nnoise\n--x--\n",
        bytes(message("Two.", cte="base64")),
    ]
    data = b"\n".join(OPENING + mail for mail in mails)
    expected = ["One.", "From here we walk.", "From there we ride.", "Two."]
    assert paragraphs_of(data, "Sent") == expected


def test_spaces_at_line_ends():
    data = bytes(message(RUSSIAN[1], cte="quoted-printable")).replace(b"\n", b"  \n")
    assert paragraphs_of(data.replace(b"\n  \n", b"\n\n"), "a.eml") == RUSSIAN[1:]


def test_flowed_lines_are_joined_and_pictures_dropped():
    body = "We walked \nHome and \n From there [cid:image001.png@01D9]on.\n\n> Lunch \n> today?"
    data = b"Content-Type: text/plain; Format=Flowed\r\n\r\n" + body.replace("\n", "\r\n").encode()
    assert read_bytes(data, "a.eml").text == "We walked Home and From there on."


@pytest.mark.parametrize("label", ["iso-8859-1", '"Latin1"', "us-ascii"])
def test_latin_1_means_windows_1252(label):
    data = f"Content-Type: text/plain; charset={label}\n\n{ENGLISH[2]}".encode("cp1252")
    assert paragraphs_of(data, "a.eml") == ENGLISH[2:]


@pytest.mark.parametrize("charset", ["koi8-r", "windows-1251", "cp866", "iso-8859-5", "utf-16"])
@pytest.mark.parametrize("transfer", ["base64", "quoted-printable"])
@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_a_declared_charset_holds_even_for_one_word(charset, transfer, subtype):
    encode = base64.encodebytes if transfer == "base64" else partial(b2a_qp, istext=False)
    headers = f"Content-Type: text/{subtype};\n charset={charset}\n"
    headers += f"Content-Transfer-Encoding: {transfer}\n\n"
    assert paragraphs_of(headers.encode() + encode("Ещё".encode(charset)), "a.eml") == ["Ещё"]


def test_a_stray_byte_in_declared_utf_8_costs_one_character():
    data = bytes(message(RUSSIAN[1], cte="8bit")).replace(b", ", b",\xff ")
    assert paragraphs_of(data, "a.eml") == [RUSSIAN[1].replace(", ", ",\ufffd ")]


def test_the_encoding_given_is_for_mail_that_declares_none():
    data = mailbox(b"Subject: a\n\n" + "Да".encode("koi8-r"), bytes(message("Нет")))
    document = read_bytes(data, "a.mbox", ReadOptions("koi8-r"))
    assert (document.text, document.encoding) == ("Да\n\nНет", "koi8-r")


def test_the_encoding_given_beats_the_declaration_of_a_single_message():
    data = "Content-Type: text/plain; charset=iso-8859-1\n\nLe café".encode()
    assert read_bytes(data, "a.eml", ReadOptions("utf-8")).text == "Le café"


def test_a_message_in_a_doubtful_encoding_is_counted_and_stops_no_other():
    doubtful = b"Subject: a\n\n" + (RUSSIAN[1] * 20).encode() + b"\xff\n"
    document = read_bytes(mailbox(letter("First."), doubtful, letter("Last.")), "a.mbox")
    assert document.text == "First.\n\nLast."
    assert document.left_out == ("1 message (in an unknown encoding; see --encoding)",)


@pytest.mark.parametrize("first", ["X-Spam-Score: 0", "Subject: Hello", "Received: by host"])
def test_mail_without_an_extension_may_begin_with_any_header(first):
    assert paragraphs_of(letter("Yes.", headers=f"{first}\n"), "17") == ["Yes."]


def test_a_note_that_begins_like_a_header_is_text():
    note = "Title: Plans\nFrom: the garden\n\nDig."
    assert read_bytes(note.encode(), "plans").text == note


@pytest.mark.parametrize(
    ("sender", "is_ann"),
    [
        ("Lee, Ann <ANN@example.org>", True),
        ("=?utf-8?b?0JDQvdC90LA=?=\n <ann@example.org>", True),
        ("ann@example.org (Ann)", True),
        ('"ann@example.org" <bob@example.org>', False),
        ("ann@example.org <bob@example.org>", False),
        ("joann@example.org", False),
    ],
)
def test_the_sender_is_the_address_and_not_the_name(sender, is_ann):
    data = mailbox(letter("One."), letter("Two.", sender))
    assert ("Two." in read_bytes(data, "a.mbox", ReadOptions(senders=(ANN,))).text) == is_ann


def test_a_mailbox_is_never_held_whole_nor_bound_by_the_limit_on_files(tmp_path, monkeypatch):
    mail = message("See the picture.")
    mail.add_attachment(bytes(9 * limits.MB), "image", "png")
    (path := tmp_path / "Sent").write_bytes(mailbox(bytes(mail), letter("Done.")))
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", limits.MB)
    read_bytes(letter("Imports the reader."), "a.eml")
    tracemalloc.start()
    try:
        assert read_file(path).text == "See the picture.\n\nDone."
        assert tracemalloc.get_traced_memory()[1] < 5 * limits.MB
    finally:
        tracemalloc.stop()


def test_a_long_mailbox_reports_its_progress(tmp_path):
    (path := tmp_path / "Sent").write_bytes(mailbox(*[letter("word " * 20_000)] * 10))
    shares = []
    read_file(path, progress=lambda stage, done: shares.append(done))
    assert 0 < shares[0] < shares[1] < shares[-1] == 1


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n"])
def test_apple_mail_with_other_line_ends(line_end):
    assert paragraphs_of(emlx(letter("Yes.")).replace(b"\n", line_end), "1.emlx") == ["Yes."]


def test_html_may_declare_its_charset_itself():
    data = "Content-Type: text/html\n\n<meta charset=koi8-r>Да".encode("koi8-r")
    assert paragraphs_of(data, "a.eml") == ["Да"]


def test_a_label_in_a_broken_charset_is_no_obstacle():
    data = letter("Yes.", headers="X-Gmail-Labels: =?я?q?a?=\n")
    assert paragraphs_of(data, "a.eml") == ["Yes."]


def test_a_small_gzip_of_endless_messages_is_refused():
    with pytest.raises(UnreadableError, match="limit of 200,000 lines"):
        read_bytes(gzip.compress(mailbox(b"To: a\n") * 100_000), "a.mbox.gz")
