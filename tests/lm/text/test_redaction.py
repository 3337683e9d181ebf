"""Labels, tables and shapes. In each case, ⟦…⟧ is what must be hidden, and the rest must stay."""

import random
import re
import textwrap

import pytest
from mnemonic import Mnemonic

from lm.corpus.builder import CorpusBuilder, corpus_of
from lm.corpus.stored_text import MarkedDocuments
from lm.redaction import isolate_lines, redact_text
from lm.redaction.letters import SLICE
from lm.text.tokenizer import PROSE

LABELLED = """\
pw: ⟦plumtastic⟧ ¦ PWD = ⟦plumtastic⟧ ¦ wifi pw ⟦plumtastic⟧ ¦ The pw is ⟦plumtastic⟧.
pass: ⟦plumtastic⟧ ¦ Router pass: ⟦plumtastic⟧ ¦ user: bob pass: ⟦plumtastic⟧
SMTP_PASS=⟦plumtastic⟧ ¦ export DB_PASS="⟦plum tastic⟧" ¦ smtpPass: ⟦plumtastic⟧ ¦ DB_PW=⟦plum⟧
{"password": "⟦plumtastic⟧", "port": 25} ¦ **Password:** ⟦plumtastic⟧ ¦ Password (bank): ⟦plum⟧
Passwort: ⟦geheimwort⟧ ¦ Das WLAN-Kennwort lautet ⟦geheimwort⟧. ¦ Masterpasswort: ⟦geheimwort⟧
Das Passwort für den Router ist ⟦geheimwort⟧ und bleibt so. ¦ PASSWORT : ⟦geheimwort⟧
Mot de passe : ⟦tournesol⟧ ¦ Le mot de\\npasse du wifi est ⟦tournesol⟧. ¦ mdp: ⟦tournesol⟧
Contraseña: ⟦girasol⟧ ¦ La contrasena del correo es ⟦girasol⟧. ¦ Clave: ⟦girasol⟧
Пароль от почты: ⟦ромашка⟧ ¦ Зайди с паролем ⟦romashka⟧ сегодня. ¦ ПАРОЛЬ\\n⟦ромашка⟧
Password\\n⟦tigerlilly⟧\\nBuy milk ¦ ## Wifi password\\n\\n⟦tigerlilly⟧\\n\\nIt is on the door.
Password\\n--------\\n⟦tigerlilly⟧ ¦ Password:\\n\\n  ⟦tiger lilly pad⟧
Login\\nbob\\nPass\\n⟦tiger⟧
Passwords:\\n⟦bank tigerlilly\\nmail plumtastic⟧\\n\\nBuy milk ¦ login bob password ⟦tigerlilly⟧
Password: ⟦correct horse battery staple⟧\\nBuy milk ¦ Password: ⟦tiger lilly⟧. Then go in.
My password is ⟦correct horse battery staple⟧ but not for long. ¦ My password is now ⟦tiger⟧.
The passphrase is ⟦the owl and the cat went to sea⟧. Keep it. ¦ Кодовая фраза: ⟦синий кит, летит⟧
Backup codes: ⟦4821 9034⟧
Recovery codes for mail\\n\\n1. ⟦4821 9034\\n2. 7712 0965⟧\\n\\nKeep them.
Your recovery codes are ⟦qwert-yuiop, asdfg-hjklz⟧ for now. ¦ Резервные коды:\\n⟦482190\\n771209⟧
Bank: bob / pw ⟦plum⟧ ¦ p/w: ⟦plum⟧ ¦ CI_TOKEN: ⟦plum⟧ ¦ Мой пароль ⟦ромашка⟧. ¦ CVV ⟦123⟧
My password is ⟦correct horse\\nbattery staple⟧. ¦ Backup codes\\n- ⟦abcd efgh\\n- ijkl mnop⟧
Codes de secours : ⟦4821 9034⟧ ¦ Backup-Codes: ⟦4821 9034⟧ ¦ Códigos de respaldo: ⟦4821 9034⟧
Tel: ⟦5551234⟧ ¦ My phone number is ⟦4155550132⟧. ¦ тел. ⟦9161234567⟧ ¦ Handy ⟦01711234567⟧
Tél. : ⟦0612345678⟧ ¦ Móvil\\n⟦612345678⟧ ¦ Call me at ⟦555-1234⟧ today. ¦ PIN\\n⟦4821⟧
SSN ⟦078051120⟧ ¦ Паспорт серия ⟦45 06 № 123456⟧ выдан ¦ Passport no. ⟦X1234567⟧
BSN: ⟦111222333⟧"""
SHAPES = """\
Pay ⟦NL91 ABNA 0417 1643 00⟧ by May. ¦ Pay ⟦nl91 abna 0417 1643 00⟧ by May.
An ⟦DE89 3704 0044\\n0532 0130 00⟧ bitte ¦ ⟦FR14 2004 1010 0505 0001 3M02 606⟧
⟦NO93 8601 1117 947⟧
To ⟦BE68 5390 0754 7034⟧ FROM ME ¦ With a slip: ⟦GB00 NWBK 6016 1331 9268 19⟧.
It is ⟦078-05-1120⟧. ¦ Это ⟦112-233-445 95⟧. ¦ Es ⟦12345678-Z⟧. ¦ Es ⟦X-2482300-W⟧.
C'est ⟦2 95 10 99 126 111 93⟧. ¦ Sie ist ⟦36 574 261 809⟧. ¦ It is ⟦QQ 12 34 56 C⟧.
To ⟦44051401359⟧. ¦ É ⟦390.533.447-05⟧. ¦ Det är ⟦880320-0016⟧."""
TABLES = """\
| Site | Password | Note |\\n|-|-|-|\\n| bank | ⟦tiger lilly⟧ | old |\\n| | ⟦plum⟧ | new |\\nThe end
Site\\tPasswort\\tNotiz\\nbank\\t⟦tiger⟧\\talt\\n\\t⟦plum⟧\\tneu\\n\\nThe\\tend
place,password,who\\n"bank, old",⟦tiger⟧,ann\\nmail,⟦"plum,fig"⟧,bob\\nThat is all, I think.
Сайт;Пароль;PIN\\nбанк;⟦ромашка⟧;⟦4821⟧ ¦ Site, Password\\nbank, ⟦tiger⟧
Site    Password\\nmy bank    ⟦tiger lilly⟧ ¦ User\\tbob\\nPassword\\t⟦tiger⟧\\nNote\\told
Site\u2029Password\u2029Note\\n\\nbank\u2029⟦tiger⟧\u2029old\u2029\\n⟦plum⟧\u2029⟦new⟧\\n\\nThe end
Site\\n\\nPassword\\n\\n⟦bank⟧\\n\\n⟦tiger⟧\\n\\n⟦mail⟧\\n\\n⟦plum⟧\\n\\nThat is all of them."""
PROSE_CASES = """\
We crossed the pass: it was cold and dark. ¦ Boarding pass: printed ¦ Let it pass. Then go.
A good password is long and hard to guess. ¦ The password is not on the door. ¦ Password managers
Password\\n\\nChoose one that is hard to guess.
I forgot my password\\nand had to ask for a new one.
Enter your name, password, and code\\nto sign in, then wait, and go on. ¦ A compass: north
La clave es la paciencia. ¦ Palabra clave: paciencia ¦ Il prit la parole : il était tard.
Der Pass ist abgelaufen. ¦ Он забыл пароль и ушёл. ¦ Keep your backup codes in a safe place.
The phone 1999-2004 era ¦ Passport 12.03.2024 ¦ Mobile: 1 500 000 users ¦ The hotel 5551234
Test\\tResult\\nupload\\tPass\\tgood\\nsearch\\tFail\\tslow ¦ Try\\tReset password\\nit\\tnow
The secret: be kind. ¦ It cost 89 161 234 567 in all. ¦ From 100-200-300 on ¦ A pin 100 years old
Bring apple, banana, bread, milk, eggs, butter, cheese, rice, salt, sugar, onion, lemon, tea."""
PASSWORD_IN = """كلمة المرور, парола, পাসওয়ার্ড, contrasenya, heslo, adgangskode, κωδικός πρόσβασης,
رمز عبور, salasana, סיסמה, पासवर्ड, jelszó, kata sandi, lykilorð, 비밀번호, slaptažodis, parole,
лозинка, kata laluan, passord, wachtwoord, hasło, senha, parolă, lozinka, geslo, lösenord,
கடவுச்சொல், şifre, ŞİFRESİ, пароль, پاس ورڈ, mật khẩu"""


def cases(*groups):
    listed = (case for group in groups for case in re.split(" ¦ |\n", group))
    return [case.replace("\\n", "\n").replace("\\t", "\t") for case in listed]


def unmarked(case):
    return re.sub("[⟦⟧]", "", case)


def words(text):
    return re.findall(r"\w+", re.sub("<secret>|<number>", " ", text))


def kept(case):
    return words(re.sub("⟦[^⟧]*⟧", " ", case))


def wallet(language, count=12):
    phrase = random.Random(count).sample(Mnemonic(language).wordlist, count)
    return [PROSE.fold(PROSE.forms(word)[0]) for word in phrase]


@pytest.mark.parametrize("case", cases(LABELLED, SHAPES, TABLES, PROSE_CASES))
def test_secrets_are_hidden_and_the_rest_keeps_its_words_and_lines(case):
    redacted = redact_text(unmarked(case))
    assert words(redacted) == kept(case)
    assert redacted.count("\n") == case.count("\n")


def test_the_tokenizer_sees_tabs_and_any_line_end():
    forms = PROSE.forms("Place\tPassword\r\nbank\ttiger\r\n\r\nMot de passe\xa0: lune")
    assert words("".join(forms)) == ["Place", "Password", "bank", "Mot", "de", "passe"]


def test_every_language_has_its_word_for_password():
    for label in re.split(r",\s", PASSWORD_IN):
        for text in (f"{label}: plumtastic", f"{label}\nplumtastic", f"URL|{label}\ny|plumtastic"):
            assert "plumtastic" not in "".join(PROSE.forms(text)), text


@pytest.mark.parametrize("language", ["english", "french", "spanish", "russian", "korean"])
@pytest.mark.parametrize("count", [12, 24])
def test_a_wallets_words_in_any_layout(language, count):
    phrase = wallet(language, count)
    numbered = [f"{number}. {word}" for number, word in enumerate(phrase, 1)]
    layouts = [gap.join(parts) for gap in (" ", "\n", ", ", "\n\n") for parts in (phrase, numbered)]
    for layout in [*layouts, textwrap.fill(layouts[0], 40).upper()]:
        assert words(redact_text(f"It is:\n{layout}\nin all")) in (
            ["It", "is", "in", "all"],
            ["It", "is", "1", "in", "all"],
        )
    assert "<secret>" not in redact_text(" ".join(phrase[:11]))
    with_slip = " ".join([*phrase[:5], "mispelt", *phrase[6:]])
    assert redact_text(f"Seed: {with_slip}") == "Seed: <secret>"


def test_nothing_is_missed_where_a_long_text_is_sliced():
    for secret in ("pw: plum", "password: plum", " ".join(wallet("english"))):
        for shift in range(-10, 3):
            assert redact_text("." * (SLICE + shift) + secret).endswith("<secret>")


def test_no_secret_goes_on_into_a_line_that_is_read_apart():
    for text in ("Password:\nplum", "Site,Password\nbank,plum", "\n".join(wallet("english"))):
        assert "<secret>" not in redact_text(isolate_lines(text))


def test_the_open_document_does_not_offer_a_secret_in_the_paragraph_under_its_label(train):
    predictor = train("Thank you very much.")
    assert predictor.suggest("Flower\n\ntigerlilly\n\nI say tigerl")
    for label in ("Password", "**Password:**", "The password for the bank:"):
        assert not predictor.suggest(f"{label}\n\ntigerlilly\n\nI say tigerl")


# Tabs and runs of spaces are stored as one space, so only a header of known titles shows a table.
STORED = [case for case in cases(LABELLED, SHAPES, TABLES) if not re.search("\t|    ", case)]


@pytest.mark.parametrize("case", [*STORED, *cases(PROSE_CASES), "Site\tPassword\nbank\t⟦tiger⟧"])
def test_stored_text_is_redacted_as_its_file_would_be(case, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("lm.text.tokenizer.redact_text", lambda text: text)
        stored = corpus_of([f"A title.\n\n{unmarked(case)}"], PROSE)
    builder = CorpusBuilder(PROSE)
    builder.add_marked(MarkedDocuments(stored)[0])
    again, fresh = builder.finish(), corpus_of([f"A title.\n\n{unmarked(case)}"], PROSE)
    assert lines_of(again) == lines_of(fresh)


def lines_of(corpus):
    text = " ".join(corpus.forms[form] for form in corpus.document(0).tolist())
    return [words(line) for line in text.split("\x02")]
