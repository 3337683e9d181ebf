import pytest


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Hides the system's dictionaries, and gives a function that installs a small one."""
    folder = tmp_path / "dictionaries"
    folder.mkdir()
    monkeypatch.delenv("DICPATH", raising=False)
    monkeypatch.setattr("lm.spelling.dictionaries.system_folders", lambda: [folder])

    def install(name, rules, stems, encoding="UTF-8"):
        rules = "\n".join(rule.strip() for rule in rules.split(";"))
        (folder / f"{name}.aff").write_text(f"SET {encoding}\n{rules}\n", encoding)
        lines = [str(len(stems.split())), *stems.split(), ""]
        (folder / f"{name}.dic").write_text("\n".join(lines), encoding)
        return folder / f"{name}.dic"

    return install


@pytest.fixture
def listed(monkeypatch):
    """Replaces wordfreq's lists with these words, given with their uses in a million."""

    def listed(uses):
        frequencies = {word: count / 1e6 for word, count in uses.items()}
        monkeypatch.setattr("lm.general.frequencies.frequent_words", lambda *_: frequencies)

    return listed
