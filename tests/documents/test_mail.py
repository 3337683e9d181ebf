import pytest

from tests.documents.builders import OPENING, RUSSIAN, message, paragraphs_of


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
