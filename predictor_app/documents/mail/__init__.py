"""Mail: single messages, mbox, Maildir and Apple Mail. `reader` is the way in."""
