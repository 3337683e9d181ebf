"""A model's mail as a whole, since one mailbox may be spread over thousands of files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from predictor_app.documents.mail.report import MailReport, address_key

if TYPE_CHECKING:
    from predictor_app.library.sources import TrainingSource

# An address that also writes is likelier a person's than one that is only written to.
_WEIGHT_OF_A_SENDER = 3


@dataclass
class MailTally:
    learned: int = 0  # messages
    left_out: dict[str, int] = field(default_factory=dict)  # messages by reason
    senders: int = 0  # of the mail that no --from applies to
    likeliest: str = ""  # to be the user's address
    from_likeliest: int = 0  # messages
    unmatched: list[str] = field(default_factory=list)  # given with --from, but sent nothing

    def reasons(self) -> str:
        return ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())

    def no_match_note(self) -> str:
        if not self.unmatched:
            return ""
        note = f"No message is from {' or '.join(self.unmatched)}."
        if self.likeliest in self.unmatched:
            return f"{note} This seems to be received mail: train on your sent mail too."
        return f"{note} {self.advice()}".strip()

    def advice(self) -> str:
        if not self.likeliest:
            return ""
        if not self.from_likeliest:
            return (
                f"Your address seems to be {self.likeliest}, which sent none of it: "
                f"train on your sent mail, with --from {self.likeliest}"
            )
        return (
            f"Your address seems to be {self.likeliest}, which sent {self.from_likeliest:,}. "
            f"To learn only that mail, train with --from {self.likeliest}"
        )


def tally_mail(sources: Iterable["TrainingSource"]) -> MailTally:
    reports = [source.mail for source in sources if source.mail]
    senders = _total(report.senders for report in reports)
    asked = {address for report in reports for address in report.wanted}
    likeliest = _likeliest_address(reports)
    return MailTally(
        learned=sum(report.learned for report in reports),
        left_out=dict(_total(report.left_out for report in reports).most_common()),
        senders=len({key for report in reports if not report.wanted for key in report.senders}),
        likeliest=likeliest,
        from_likeliest=senders[address_key(likeliest)],
        unmatched=sorted(address for address in asked if address_key(address) not in senders),
    )


def forget_addresses(sources: Iterable["TrainingSource"]) -> None:
    """Keep only the user's likeliest address, which later summaries name, out of all those read."""
    reports = [source.mail for source in sources if source.mail]
    likeliest = _likeliest_address(reports)
    key = address_key(likeliest)
    for report in reports:
        report.addresses = {key: likeliest} if key in report.addresses else {}


def _likeliest_address(reports: Sequence[MailReport]) -> str:
    """Who sent the sent mail; or else to whom the rest was delivered, or addressed."""
    addresses = {key: address for report in reports for key, address in report.addresses.items()}
    senders = _total(report.senders for report in reports)
    sent = _total(report.sent for report in reports)
    delivered = _total(report.delivered for report in reports)
    addressed = _total(report.addressed for report in reports)

    def evidence(key: str) -> tuple[int, int, int, str]:
        weight = _WEIGHT_OF_A_SENDER if key in senders else 1
        return sent[key], weight * (2 * delivered[key] + addressed[key]), senders[key], key

    return addresses[max(addresses, key=evidence)] if addresses else ""


def _total(counts: Iterable[dict[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in counts:
        for key, count in each.items():
            total[key] += count
    return total
