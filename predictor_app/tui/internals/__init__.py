"""Every use of Textual's private members. Review this folder before raising Textual's version."""
