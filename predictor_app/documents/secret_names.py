"""Names that show a file or folder to be a store of secrets, such as `passwords.txt`."""

import re
import unicodedata

# All of these are written as `_readings` gives them: in lower case, and without accents.
_ONE_SECRET = (
    "password|passwd|passphrase|passcode|pwd|pw|mnemonic|(?:seed|recovery|secret) (?:phrase|words)"
    "|(?:api|private|secret|recovery|access|licen[cs]e|ssh) ?key|(?:api|access|auth) token"
    "|(?:recovery|backup|pin|2fa) ?code|пароль|пин код|сид фраза|мнемоника|passwort|kennwort"
    "|mot de passe|mdp|contrasena|senha|wachtwoord|hasło|heslo|losenord|salasana|jelszo|sifre"
    "|adgangskode|passord"
)
_SEVERAL_SECRETS = (
    "passwords|passphrases|pwds|credentials|creds|logins|(?:recovery|backup|pin|2fa) ?codes"
    "|(?:api|private|secret|recovery|access|licen[cs]e|ssh) ?keys|(?:api|access|auth) tokens"
    "|пароли|паролеи|паролі|логины|учетные данные|резервные коды|коды восстановления|пин коды"
    "|passw(?:o|oe)rter|kennw(?:o|oe)rter|zugangsdaten|wiederherstellungscodes"
    "|mots de passe|identifiants|codes de (?:secours|recuperation)"
    "|contrasenas|credenciales|codigos de (?:respaldo|recuperacion|seguridad)"
    "|senhas|credenziali|wachtwoorden|hasła|hesla|salasanat|jelszavak|sifreler"
    "|(?:keepass(?:x|xc)?|bitwarden|lastpass|dashlane|1password)(?= export| vault|$)"
)
# These are also ordinary words, so "The Secret Garden" and "seed catalogue" are prose.
_ON_THEIR_OWN = (
    "secrets?|seeds?|wallet|keys|pins?|pass|login|2fa|totp|otp|секреты|ключи|доступы|кошелек"
    "|claves|geheimzahlen"
)
_FILE = re.compile(
    rf"(?:\S+ ){{0,3}}(?:{_ONE_SECRET}|{_SEVERAL_SECRETS})|{_ON_THEIR_OWN}"
    rf"|(?:{_SEVERAL_SECRETS})(?: \S+){{1,3}}"
)
_FOLDER = re.compile(rf"{_ONE_SECRET}|{_SEVERAL_SECRETS}|secrets|password store")
# Words that leave the sense of such a name as it is.
_INCIDENTAL = frozenset(
    "my our all old new copy list file backup export final work home personal important bank "
    "crypto bitcoin btc eth ethereum metamask ledger trezor electrum wallet "
    "мои наши все старые новые копия список meine alle liste kopie mes tous copie mis todas lista "
    "copia".split()
)
_EXTENSIONS = re.compile(r"(?<=.)(?:\.[A-Za-z]{1,4})?(?:\.gz)?$|\.markdown$")
_WORD = re.compile(r"2fa|1password|[^\W\d_]+")
_CAPITAL_IN_WORD = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])(?<!Kee)(?<!Last)")


def names_secrets(name: str) -> bool:
    readings = _readings(_EXTENSIONS.sub("", name, count=1))
    return any(map(_FILE.fullmatch, readings))


def names_folder_of_secrets(name: str) -> bool:
    """Stricter than for a file, since a false alarm would cost all that the folder holds."""
    return any(map(_FOLDER.fullmatch, _readings(name)))


def _readings(name: str) -> list[str]:
    """Its words, with and without the incidental ones."""
    parted = unicodedata.normalize("NFD", _CAPITAL_IN_WORD.sub(" ", name).lower())
    words = _WORD.findall("".join(one for one in parted if not unicodedata.combining(one)))
    return [" ".join(words), " ".join(word for word in words if word not in _INCIDENTAL)]
