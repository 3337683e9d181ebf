"""Messages, and mailboxes as mail programs lay them out."""

import plistlib
import zlib

ANN, BOB = "ann@example.org", "bob@example.org"


def letter(body, sender=ANN, to=BOB, headers=""):
    number = zlib.crc32(body.encode())
    return f"{headers}From: {sender}\nTo: {to}\nMessage-ID: <{number}@x>\n\n{body}\n".encode()


def mailbox(*messages, opening=b"From - Mon Jun 03 10:15:00 2024\n"):
    return b"".join(opening + message + b"\n" for message in messages)


def emlx(message, flags=0):
    return b"%-10d\n" % len(message) + message + plistlib.dumps({"flags": flags})


def write_tree(folder, files):
    """A name that ends in a slash is an empty folder."""
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content)
    return folder
