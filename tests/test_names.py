import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_classes_share_a_name():
    """So that a search for a class finds one definition. A leading underscore is no difference."""
    places = defaultdict(list)
    for path in [*ROOT.glob("lm/**/*.py"), *ROOT.glob("predictor_app/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(f"{path.relative_to(ROOT)}:{node.lineno}")
    assert {"Predictor", "Trie"} <= places.keys()
    assert {name: found for name, found in places.items() if len(found) > 1} == {}
