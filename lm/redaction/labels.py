"""The words that announce a secret, in a sentence or as the title of a table's column.

Case, accents and the marks between words don't matter.
"""

import re
from enum import Enum, auto

from lm.redaction.letters import letters_of


class Kind(Enum):
    PASSWORD = auto()  # also inside a compound, and with a short ending: WLAN-Passwort, şifresi
    PASSWORDS = auto()  # heads a list
    ABBREVIATED = auto()
    AMBIGUOUS = auto()  # an everyday word too, so only its layout makes it a label
    PASSPHRASE = auto()
    SEED = auto()  # before a wallet's words, which may have a slip or come from another list
    KEY = auto()
    VARIABLE = auto()  # only before =
    CODES = auto()
    PIN = auto()
    NUMBER = auto()


def _listed(labels: str) -> list[str]:
    return [letters_of(label.strip()) for label in labels.replace("\n", ",").split(",")]


_LABELS = {
    Kind.PASSWORD: """password, passwd, passcode, passwort, kennwort, zugangscode, mot de passe
        contraseña, clave de acceso, парол, contrasenya, adgangskode, kodeord, passord, lösenord
        lykilorð, wachtwoord, salasana, jelszó, jelszav, slaptažod, lozinka, лозинка, şifre
        palavra-passe, parola d'ordine, κωδικός πρόσβασης, συνθηματικό, kata sandi, kata laluan
        mật khẩu, 비밀번호, 패스워드, كلمة المرور, كلمة السر, رمز عبور, گذرواژه, پاس ورڈ, پاسورڈ
        סיסמה, סיסמא, पासवर्ड, পাসওয়ার্ড, கடவுச்சொல்""",
    Kind.PASSWORDS: "passwords, passwörter, kennwörter, mots de passe, contraseñas, пароли",
    Kind.ABBREVIATED: "pw, p/w, pwd, psw, pswd, passw, psk, mdp, senha, hasło, heslo, geslo, 암호",
    Kind.AMBIGUOUS: "pass, пасс, clave, parola, parole, sandi, κωδικός, رمز",
    Kind.PASSPHRASE: """passphrase, pass phrase, seed phrase, seed words, recovery phrase
        recovery words, secret phrase, backup phrase, mnemonic phrase, wallet seed, passsatz
        wiederherstellungsphrase, phrase de passe, phrase secrète, phrase de récupération
        frase de contraseña, frase de paso, frase secreta, frase semilla, frase de recuperación
        парольная фраза, кодовая фраза, секретная фраза, сид-фраза, фраза восстановления""",
    Kind.SEED: "seed, mnemonic, wallet, сид, кошелёк, semilla",
    Kind.KEY: """api key, apikey, access key, secret key, client key, auth key, api token, apitoken
        access token, secret token, client token, auth token, api secret, apisecret, access secret
        client secret, auth secret, wifi key, wi-fi key, wpa key, wlan-schlüssel, clé wifi
        clave wifi, clave del wifi, кодовое слово""",
    Kind.VARIABLE: "token, secret",
    Kind.CODES: """backup code, recovery code, recovery key, scratch code, one-time code, fa code
        verification code, wiederherstellungscode, wiederherstellungsschlüssel, sicherungscode
        ersatzcode, notfallcode, code de secours, codes de secours, code de récupération
        codes de récupération, clé de récupération, codes de sauvegarde, código de respaldo
        códigos de respaldo, código de recuperación, códigos de recuperación, clave de recuperación
        códigos de seguridad, códigos de reserva, резервный код, резервные коды, запасные коды
        код восстановления, коды восстановления, ключ восстановления""",
    Kind.PIN: """pin, pin code, pincode, pin number, puk, cvv, cvc, security code, door code
        geheimzahl, code secret, code confidentiel, пин, пин-код, пинкод""",
    Kind.NUMBER: """tel, phone, telephone, cellphone, mobile, mob, cell, fax, whatsapp, my number
        call me, text me, telefon, telefonnummer, rufnummer, handy, handynummer, mobil, festnetz
        meine nummer, portable, mon numéro, teléfono, telefone, telefoon, tlf, tfno, móvil, celular
        cellulare, mi número, тел, телефон, телефона, телефону, моб, мобильный, сотовый, факс
        мой номер, ssn, social security, national insurance, nino, nhs, passport, tax id, id number
        national id, driver's license, driving licence, iban, account number, routing number
        steuer-id, steuernummer, steueridentifikationsnummer, idnr, personalausweis, ausweisnummer
        personalausweisnummer, reisepass, passnummer, sozialversicherungsnummer, kontonummer
        sécurité sociale, sécu, nir, passeport, numéro fiscal, dni, nif, pasaporte, seguridad social
        паспорт, паспорта, снилс, инн, полис, bsn, pesel, cpf, personnummer, aadhaar""",
}
KINDS = {label: kind for kind, labels in _LABELS.items() for label in _listed(labels)}

# What the other columns of a table of passwords are called.
_OTHER_COLUMNS = _listed(
    """user, username, user name, login, account, name, site, website, service, url, email
    e-mail, mail, app, host, server, system, device, network, ssid, title, note, notes, comment
    benutzer, benutzername, konto, dienst, seite, webseite, notiz, utilisateur, identifiant
    compte, nom, usuario, cuenta, sitio, servicio, nombre, correo, notas, логин, пользователь
    сайт, сервис, имя, почта, аккаунт, название, примечание"""
)
LONGEST_TITLE = 40
NEVER_COLUMNS = Kind.SEED, Kind.VARIABLE, Kind.NUMBER
_ACTIONS = "change", "enter", "forgot", "reset"  # "Reset password" names no column
_REMARK = re.compile(r"\(.*\)$")


def is_secret_title(cell: str, is_beside_login: bool = True) -> bool:
    """As "Password" and "Wifi password" are. "Pass" needs a title such as "User" beside it."""
    if len(cell := cell.strip()) > LONGEST_TITLE or cell.endswith((".", "!", "?")):
        return False
    words = letters_of(_REMARK.sub("", cell)).split()
    if kind := KINDS.get(" ".join(words)):
        return kind not in NEVER_COLUMNS and (is_beside_login or kind is not Kind.AMBIGUOUS)
    if len(words) == 1:  # some labels are listed by their stems
        return any(KINDS.get(words[0][:-length]) is Kind.PASSWORD for length in (1, 2, 3))
    kind = KINDS.get(" ".join(words[1:]))
    return kind not in (None, *NEVER_COLUMNS, Kind.AMBIGUOUS) and words[0] not in _ACTIONS


def is_other_title(cell: str) -> bool:
    """Whether tables of passwords often have such a column."""
    title = cell.strip()
    return len(title) <= LONGEST_TITLE and letters_of(title).strip() in _OTHER_COLUMNS
