from predictor_app.library.models import Library


def words(name="m"):
    return set(Library().open(name).ngrams.vocabulary.tokens.unpack())


def stored_bytes(home):
    files = [path for path in home.path.rglob("*") if path.is_file()]
    return b"".join(path.read_bytes() for path in files if "general" not in path.parts).lower()
