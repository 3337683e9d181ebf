import json

from tests.tiny_llama import save_tiny_llama

TEXT = "The cat sat on the mat. The dog sat on the rug. Thank you very much."


def sources(run, *options):
    ran = run("explain", "The cat sat on the ", "--word", "mat", "--json", *options)
    assert ran.code == 0, ran.err
    return [source["name"] for source in json.loads(ran.out)["sources"]]


def test_a_folder_is_installed_switched_and_removed(run, train, home, tmp_path):
    train(TEXT)
    before = run("suggest", "The cat ", "--json").out
    save_tiny_llama(tmp_path / "tiny")
    ran = run("neural", "install", tmp_path / "tiny")
    assert ran.out.startswith(f"The network is on.\n{tmp_path / 'tiny'}: ")
    assert "network" in sources(run)
    assert "network" not in sources(run, "--no-neural")

    assert run("neural", "off").out.startswith("The network is off.")
    assert run("suggest", "The cat ", "--json").out == before
    assert "network" in sources(run, "--neural")
    assert run("neural", "on").out.startswith("The network is on.")
    assert "network" in sources(run)

    assert list(home.path.rglob("*first-tokens*"))
    assert run("neural", "remove").out == "Removed the network.\n"
    assert not (home.path / "neural").exists()
    assert not list(home.path.rglob("*first-tokens*"))
    assert run("suggest", "The cat ", "--json").out == before


def test_the_status_as_json(run, tiny_network):
    status = json.loads(run("neural", "--json").out)
    assert status == json.loads(run("neural", "status", "--json").out)
    assert status == {
        "has_extra": True,
        "is_installed": True,
        "is_on": True,
        "source": tiny_network.required().source,
        "parameters": tiny_network.required().parameters,
        "bytes": sum(path.stat().st_size for path in tiny_network.folder.glob("*.*.*")),
        "problem": None,
    }


def test_with_no_network_the_commands_say_how_to_get_one(run, home):
    assert run("neural").out.endswith("Get one with: predictor neural install\n")
    assert run("neural", "off").code == 0
    assert run("neural", "remove").out == "No network is installed.\n"
    ran = run("neural", "on")
    assert ran.code == 1
    assert "predictor neural install" in ran.err
    assert not (home.path / "neural").exists()
