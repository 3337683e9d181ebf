"""What became of the messages in a file. It is stored with the file's text, for the summary."""

import zlib
from dataclasses import dataclass, field

# Why a message is left out. The filtered ones are by design; the summary only counts them.
OTHER_SENDER, SPAM, DELETED, REPEATED = "from other senders", "spam", "deleted", "repeated"
DRAFT = "in drafts"
NO_TEXT, ENCRYPTED, DAMAGED, TOO_LONG = "without own text", "encrypted", "damaged", "too long"
DOUBTFUL = "in an unknown encoding; see --encoding"
FILTERED = frozenset({OTHER_SENDER, SPAM, DELETED, DRAFT, REPEATED})


@dataclass
class MailReport:
    """Addresses are counted under their `address_key`, so that a model need not store them."""

    wanted: list[str] = field(default_factory=list)  # the senders asked for, if any
    learned: int = 0
    left_out: dict[str, int] = field(default_factory=dict)  # messages by reason
    # Digests of messages, with spaces between: a single string is quick to load.
    digests: str = ""  # of those learned
    held_elsewhere: str = ""  # of those left out because another file has them
    # Messages by address, spam, deleted mail and drafts aside.
    senders: dict[str, int] = field(default_factory=dict)
    sent: dict[str, int] = field(default_factory=dict)  # by sender, if filed as sent mail
    sent_to: dict[str, int] = field(default_factory=dict)  # the same, by "sender recipient"
    delivered: dict[str, int] = field(default_factory=dict)  # by Delivered-To
    addressed: dict[str, int] = field(default_factory=dict)  # by To
    addresses: dict[str, str] = field(default_factory=dict)  # by key; not all of them are kept

    @property
    def is_one_unwanted_message(self) -> bool:
        """A Maildir has thousands of such files, so the summary counts them and names none."""
        is_one = not self.learned and sum(self.left_out.values()) == 1
        return is_one and self.left_out.keys() <= FILTERED

    def leave_out(self, reason: str) -> None:
        self.left_out[reason] = self.left_out.get(reason, 0) + 1

    def count(self, counts: dict[str, int], addresses: list[str]) -> None:
        for address in addresses:
            key = address_key(address)
            counts[key] = counts.get(key, 0) + 1
            self.addresses[key] = address

    def count_sent(self, sender: str, recipients: list[str]) -> None:
        self.count(self.sent, [sender])
        for pair in (f"{address_key(sender)} {address_key(other)}" for other in recipients):
            self.sent_to[pair] = self.sent_to.get(pair, 0) + 1


def address_key(address: str) -> str:
    return f"{zlib.crc32(address.encode(errors='replace')):08x}"
