import json

import pytest

from tests.documents.builders import RUSSIAN

WORDS = sorted(set(" ".join(RUSSIAN).lower().split()))
ARPA = "\\data\\\nngram 1={}\n\n\\1-grams:\n-99\t<s>\n-1\t</s>\n{}\n\\end\\\n".format(
    len(WORDS) + 2, "".join(f"-2.5\t{word}\n" for word in WORDS)
)


def unknown_words(run, tmp_path):
    (text := tmp_path / "words.txt").write_text(" ".join(WORDS[1:]), "utf-8")
    return json.loads(run("score", text, "--json").out)["lines"][0]["unknown"]


def test_an_arpa_file_with_a_stray_byte_needs_its_encoding(run, tmp_path):
    first = WORDS[0].encode()
    (path := tmp_path / "a.arpa").write_bytes(ARPA.encode().replace(first, first + b"\xff", 1))
    ran = run("import", path)
    assert (ran.code, "--encoding" in ran.err) == (1, True)
    assert run("import", path, "--encoding", "UTF8").code == 0
    assert unknown_words(run, tmp_path) == 0


@pytest.mark.parametrize(
    ("codec", "flags"), [("cp1251", []), ("utf-16", []), ("utf-8-sig", ["--encoding", "utf-8"])]
)
def test_an_arpa_file_in_another_encoding(run, tmp_path, codec, flags):
    (path := tmp_path / "a.arpa").write_bytes(ARPA.encode(codec))
    assert run("import", path, *flags).code == 0
    assert unknown_words(run, tmp_path) == 0


@pytest.mark.parametrize("command", ["score", "evaluate", "tokenize"])
def test_the_advice_can_be_followed(run, train, tmp_path, command):
    train("\n".join(RUSSIAN))
    (path := tmp_path / "a.txt").write_bytes(b"\xff" + "\n".join(RUSSIAN).encode())
    ran = run(command, path)
    assert (ran.code, "--encoding" in ran.err) == (1, True)
    assert run(command, path, "--encoding", "utf-8").code == 0
    assert "no encoding 'klingon'" in run(command, path, "--encoding", "klingon").err
