"""A model's mail as a whole, since one mailbox may be spread over thousands of files."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from predictor_app.documents.mail.report import MailReport, address_key

NOBODY = "?"  # as the sender to learn from, while the user is not known
# An address that also writes is likelier a person's than one that is only written to.
_WEIGHT_OF_A_SENDER = 3
_NAMED = 3  # of the likeliest addresses


@dataclass
class MailTally:
    learned: int = 0  # messages
    left_out: dict[str, int] = field(default_factory=dict)  # messages by reason
    senders: int = 0  # different ones
    likeliest: str = ""  # to be the user's address
    from_likeliest: int = 0  # messages
    unmatched: list[str] = field(default_factory=list)  # given with --from, but sent nothing
    learned_from: list[str] = field(default_factory=list)  # empty with --from anyone
    candidates: list[str] = field(default_factory=list)  # if the user could not be told

    def reasons(self) -> str:
        return ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())

    def note(self) -> str:
        """Why no mail is learned where some might have been, and the remedy."""
        if self.candidates:
            received = "" if self.from_likeliest else " Train on your sent mail too."
            return (
                "No mail is learned without knowing which is yours. The likeliest addresses: "
                f"{', '.join(self.candidates)}. Name yours, as in --from {self.likeliest}, "
                f"or use --from anyone.{received}"
            )
        if not self.unmatched:
            return ""
        note = f"No message is from {' or '.join(self.unmatched)}."
        if self.likeliest in self.unmatched:
            return f"{note} This seems to be received mail: train on your sent mail too."
        if not self.likeliest:
            return note
        return (
            f"{note} Your address seems to be {self.likeliest}, which sent "
            f"{self.from_likeliest:,}: train on your sent mail, with --from {self.likeliest}"
        )


class AllMail:
    """The reports of many files, added up. Senders and recipients go by their `address_key`."""

    def __init__(self, found: Iterable[MailReport | None]) -> None:
        self._reports = reports = [report for report in found if report]
        self._senders = _total(report.senders for report in reports)
        self._sent = _total(report.sent for report in reports)
        self._delivered = _total(report.delivered for report in reports)
        self._addressed = _total(report.addressed for report in reports)
        self._addresses = {key: one for report in reports for key, one in report.addresses.items()}
        self._wanted = {address for report in reports for address in report.wanted}

    def tally(self) -> MailTally:
        senders, wanted, likeliest = self._senders, self._wanted, self._likeliest_addresses()
        unmatched = {address for address in wanted if address_key(address) not in senders}
        return MailTally(
            learned=sum(report.learned for report in self._reports),
            left_out=dict(_total(report.left_out for report in self._reports).most_common()),
            senders=len(senders),
            likeliest=likeliest[0] if likeliest else "",
            from_likeliest=senders[address_key(likeliest[0])] if likeliest else 0,
            unmatched=sorted(unmatched - {NOBODY}),
            learned_from=sorted(wanted - unmatched),
            candidates=likeliest if NOBODY in wanted else [],
        )

    def users_keys(self) -> set[str]:
        """Whoever sent the Sent mail, or else the only sender. It may be nobody."""
        senders, sent, delivered = self._senders, self._sent, self._delivered
        if not sent:  # one sender of mail that was delivered to somebody else is a correspondent
            is_received = delivered and not delivered.keys() & senders.keys()
            return set(senders) if len(senders) == 1 and not is_received else set()
        # A Sent folder may hold a reply that was filed there, and a user may have two addresses.
        pairs = _total(report.sent_to for report in self._reports)
        evidence = {key: (delivered[key] > 0, sent[key], self._addressed[key]) for key in sent}
        main = max(evidence, key=evidence.__getitem__)

        def is_same_person(key: str) -> bool:
            is_correspondent = f"{main} {key}" in pairs or f"{key} {main}" in pairs
            is_mostly_sent = 2 * sent[key] >= senders[key]
            return key == main or key in delivered or (is_mostly_sent and not is_correspondent)

        user = set(filter(is_same_person, sent))
        is_tie = any(evidence[key] == evidence[main] for key in sent.keys() - user)
        return set() if is_tie else user

    def users_addresses(self) -> tuple[str, ...]:
        """The senders to learn from where no `--from` says."""
        keys = self.users_keys() & self._addresses.keys()
        return tuple(sorted(self._addresses[key] for key in keys)) or (NOBODY,)

    def forget_addresses(self) -> None:
        """Keep in the reports only those that may be the user's, which later trainings need."""
        likeliest = self._likeliest_addresses()[: _NAMED if NOBODY in self._wanted else 1]
        kept = sorted(self.users_keys() | set(map(address_key, likeliest)))
        for report in self._reports:
            known = report.addresses
            report.addresses = {key: known[key] for key in kept if key in known}

    def _likeliest_addresses(self) -> list[str]:
        """Who sent the sent mail; or else to whom the rest was delivered, or addressed."""

        def evidence(key: str) -> tuple[int, int, int, str]:
            weight = _WEIGHT_OF_A_SENDER if key in self._senders else 1
            received = 2 * self._delivered[key] + self._addressed[key]
            return self._sent[key], weight * received, self._senders[key], key

        keys = sorted(self._addresses, key=evidence, reverse=True)
        return [self._addresses[key] for key in keys[:_NAMED]]


def _total(counts: Iterable[dict[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    return total
