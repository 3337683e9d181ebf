import gzip
import io
import json

import pytest

from lm.errors import PredictorError
from predictor_app.library.models import Library
from predictor_app.library.training.run import Training, train
from predictor_app.views.models import summary_view
from tests.documents.mail_builders import ANN, BOB, emlx, letter, mailbox, write_tree

OWN = letter("Quinces ripen late.")
RECEIVED = letter("Walruses swim.", BOB, ANN)
SPAM = letter("Cheap watches.", "shop@example.com", ANN)
DELETED = letter("Regrettable words.")
NOISE = b"Bookkeeping words."

STORES = {
    "Gmail": {
        "All mail.mbox": mailbox(
            b"X-Gmail-Labels: Sent,Opened\n" + OWN,
            b"X-Gmail-Labels: Inbox,Spam talk\n" + RECEIVED,
            b"X-Gmail-Labels: Unread,\n Spam\n" + SPAM,
            b"X-Gmail-Labels: =?UTF-8?B?0JrQvtGA0LfQuNC90LAsU2VudA==?=\n" + DELETED,
            opening=b"From 1800000000000000000@xxx Mon Jun 03 10:15:00 +0000 2024\n",
        ).replace(b"\n", b"\r\n")
    },
    "Thunderbird": {
        "Sent": mailbox(b"X-Mozilla-Status: 0001\n" + OWN, b"X-Mozilla-Status: 0009\n" + DELETED),
        "Sent.msf": NOISE,
        "Inbox.sbd/club.org.pl": mailbox(RECEIVED, opening=b"From \n"),
        "Inbox.sbd/club.org.pl.msf": NOISE,
        "Junk": mailbox(SPAM),
        "msgFilterRules.dat": NOISE,
    },
    "Maildir": {
        "new/1717400000.M1P1.host.pl": b"X-Anything: 1\n" + RECEIVED,
        "cur/": None,
        "tmp/1717400001.M1P1.host": letter("Half delivered."),
        "dovecot-uidlist": NOISE,
        ".Sent/cur/1717400002.M1P1.host!2,S": OWN,
        ".Sent/cur/1717400003.M1P1.host!2,ST": DELETED,
        ".&BCEEPwQwBDw-/cur/1717400004.M1P1.host!2,": SPAM,
    },
    "Apple Mail": {
        "V10/a/Sent Messages.mbox/b/Data/Messages/1.emlx": emlx(OWN),
        "V10/a/Sent Messages.mbox/b/Data/Attachments/1/2/notes.txt": NOISE,
        "V10/a/Sent Messages.mbox/b/Data/Messages/2.emlx": emlx(DELETED, flags=3),
        "V10/a/INBOX.mbox/b/Data/Messages/3.partial.emlx": emlx(RECEIVED),
        "V10/a/INBOX.mbox/Info.plist": NOISE,
        "V10/a/Junk.mbox/b/Data/Messages/4.emlx": emlx(SPAM),
        "V10/MailData/Signatures/a.mailsignature": NOISE,
    },
    "Apple Mail's export": {
        "Sent Messages.mbox/mbox": mailbox(OWN),
        "Sent Messages.mbox/table_of_contents": NOISE,
        "INBOX.mbox/mbox": mailbox(RECEIVED),
        "Junk.mbox/mbox": mailbox(SPAM),
        "Deleted Messages.mbox/mbox": mailbox(DELETED),
    },
}


@pytest.fixture
def update(home):
    def update(*paths, **options):
        return train(home, "m", Training([*map(str, paths)], tokenized=True, **options))

    return update


@pytest.mark.parametrize("store", STORES)
def test_each_kind_of_store(update, tmp_path, store):
    folder = write_tree(tmp_path / "mail", STORES[store])
    own = update(folder)
    assert own.manifest.words == 3
    assert own.tally.mail.left_out == {"spam": 1, "deleted": 1, "from other senders": 1}
    assert not own.tally.skipped
    assert f"learned 1 message from {ANN}; left out 1 " in summary_view(own).plain
    assert "--from" not in summary_view(own).plain
    assert not update().rebuilt

    assert update(folder, senders=["Bob <BOB@example.org>"]).manifest.words == 2

    anyone = update(folder, senders=["anyone"])
    assert anyone.manifest.words == 5
    assert "--from" not in summary_view(anyone).plain


def test_a_refresh_and_a_new_path_keep_to_the_address(update, tmp_path):
    folder = write_tree(tmp_path / "mail", {"a.mbox": mailbox(OWN, RECEIVED)})
    update(folder, senders=[ANN])
    write_tree(folder, {"a.mbox": mailbox(OWN, RECEIVED, letter("Pears too."), SPAM)})
    assert update().manifest.words == 5
    other = write_tree(tmp_path / "other", {"b.mbox": mailbox(SPAM, RECEIVED), "c.txt": b"Note."})
    summary = update(other)
    assert summary.manifest.words == 6
    assert summary.tally.skipped == [(str(other / "b.mbox"), "2 messages from other senders")]


def test_an_address_that_sent_nothing_names_the_likeliest(update, tmp_path):
    folder = write_tree(tmp_path / "mail", STORES["Gmail"])
    with pytest.raises(PredictorError, match=f"No message is from an@example.org.*--from {ANN}"):
        update(folder, senders=["an@example.org"])


def sent(body, sender=ANN, to=BOB):
    return letter(body, sender, to, "X-Gmail-Labels: Sent\n")


WORK = "ann@work.example"


@pytest.mark.parametrize(
    ("messages", "user"),
    [
        ([OWN], [ANN]),
        ([sent("One."), RECEIVED, letter("Seals too.", BOB, ANN)], [ANN]),
        ([sent("One."), sent("Two."), sent("Three.", WORK), RECEIVED], [ANN, WORK]),
        ([sent("One."), sent("Two."), sent("Filed here.", BOB, ANN)], [ANN]),
        ([sent("One."), sent("Filed here.", BOB, ANN)], []),
        ([OWN, RECEIVED], []),
        ([letter("Seals too.", BOB, ANN, f"Delivered-To: {ANN}\n")], []),
    ],
)
def test_who_the_user_is(update, tmp_path, messages, user):
    folder = write_tree(tmp_path / "mail", {"All": mailbox(*messages), "note.txt": b"Note."})
    mail = update(folder).tally.mail
    assert mail.learned_from == user
    assert (bool(mail.learned), ANN in mail.candidates) == (bool(user), not user)
    assert update().tally.mail == mail


def test_with_an_unknown_user_no_mail_is_learned_until_the_sent_mail_comes(update, tmp_path):
    folder = write_tree(tmp_path / "mail", {"Inbox": mailbox(RECEIVED, OWN, SPAM)})
    with pytest.raises(PredictorError, match=f"likeliest addresses: {ANN}, {BOB}.*--from {ANN}"):
        update(folder)
    assert update(write_tree(folder, {"note.txt": b"Note."})).manifest.words == 1
    assert update(write_tree(folder, {"Sent": mailbox(letter("Pears too."))})).manifest.words == 6


def test_anyone_holds_for_its_own_path_alone(update, tmp_path):
    update(write_tree(tmp_path / "list", {"a": mailbox(RECEIVED)}), senders=["anyone"])
    mail = write_tree(tmp_path / "mail", {"b": mailbox(sent("One."), letter("Seals.", BOB, ANN))})
    assert update(mail).manifest.words == 3


@pytest.mark.parametrize(("flags", "words"), [([], 1), (["--from", "anyone"], 3)])
def test_piped_mail_follows_the_same_rule(run, monkeypatch, flags, words):
    def piped(*messages):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(mailbox(*messages))))
        return run("train", "-", "--tokenized", "--json", *flags)

    assert json.loads(piped(sent("One."), RECEIVED).out)["words"] == words
    assert ("likeliest addresses" in piped(OWN, RECEIVED).err) == (not flags)


def test_nothing_but_spam_says_so(update, tmp_path):
    with pytest.raises(PredictorError, match="1 spam"):
        update(write_tree(tmp_path / "mail", {"Junk": mailbox(SPAM)}))


def test_other_people_s_addresses_are_not_stored(update, tmp_path):
    update(write_tree(tmp_path / "mail", STORES["Maildir"]), senders=[ANN])
    stored = b"".join(path.read_bytes() for path in Library().folder("m").glob("*.*"))
    assert ANN.encode() in stored
    assert BOB.encode() not in stored


def test_a_message_counts_once_wherever_its_copies_come_and_go(home, update, tmp_path):
    pears = letter("Pears too.")
    folder = write_tree(tmp_path / "mail", {"b": mailbox(OWN, OWN), "c": mailbox(OWN, pears)})
    summary = update(folder)
    assert (summary.manifest.words, summary.tally.mail.left_out) == (5, {"repeated": 2})
    write_tree(folder, {"a.eml": OWN.replace(b"\n", b"\r\n")})
    assert update().manifest.words == 5
    train(home, "scratch", Training([str(folder)], tokenized=True))
    assert Library().sources("m") == Library().sources("scratch")
    for name in ("a.eml", "b"):
        (folder / name).unlink()
        assert update().manifest.words == 5
    write_tree(folder, {"c": mailbox(pears)})
    assert update().manifest.words == 2


def test_a_mailbox_that_has_moved_and_grown_is_not_kept_twice(update, tmp_path):
    update(folder := write_tree(tmp_path / "old", {"Sent": mailbox(OWN)}))
    folder = folder.rename(tmp_path / "renamed")
    summary = update(write_tree(folder, {"Sent": mailbox(OWN, letter("Pears too."))}))
    assert (summary.manifest.words, summary.tally.unreachable) == (5, [])


def test_a_copy_of_mail_on_an_unplugged_drive_stays_a_copy(update, tmp_path):
    drive = write_tree(tmp_path / "a", {"Sent": mailbox(OWN, letter("Pears too."))})
    update(drive, folder := write_tree(tmp_path / "b", {"Sent": mailbox(OWN)}))
    drive.rename(tmp_path / "away")
    assert update(write_tree(folder, {"note.txt": b"Note."})).manifest.words == 6


def test_a_packed_mailbox_is_known_as_sent_by_its_name(home, tmp_path):
    write_tree(
        tmp_path, {"Sent.mbox.gz": gzip.compress(mailbox(OWN)), "in.mbox": mailbox(RECEIVED)}
    )
    assert train(home, "mail", Training(paths=[str(tmp_path)])).manifest.words == 3
