"""What an editor with word prediction does, apart from any user interface.

A client has one `Session`, and one `Buffer` for each open document. The client owns the text: it
passes lines, without their line ends, and a cursor, whose column counts code points.
"""
