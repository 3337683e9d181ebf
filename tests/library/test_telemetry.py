"""Libraries that report on their use are told not to, before they start."""

import os
import subprocess
import sys

import pytest

# Ends the process just before the library would start, so that a failure sends nothing either.
WATCHED = """
import os, sys

class Watch:
    def find_spec(self, name, *rest):
        if name == sys.argv[1] and sys._getframe(2).f_code.co_name != "find_spec":
            print(*map(os.environ.get, sys.argv[3:]), flush=True)
            os._exit(0)

sys.meta_path.insert(0, Watch())
exec(sys.argv[2])
"""


def seen_by(library, code, **settings):
    command = [sys.executable, "-c", WATCHED, library, code, *settings]
    ran = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
    return ran.stdout.decode().split()


@pytest.mark.parametrize(
    "code",
    [
        "import lm.neural.transformer",
        "from predictor_app import Predictor; Predictor.open(neural=True)",
    ],
)
def test_onnxruntime(train, tiny_network, code):
    train("Thank you very much.")
    assert seen_by("onnxruntime", code, ORT_DISABLE_TELEMETRY="0") == ["1"]


def test_the_hubs_libraries():
    code = "import predictor_app.library.neural.download"
    settings = {"HF_HUB_DISABLE_TELEMETRY": "0", "HF_XET_TELEMETRY_ENABLED": "1"}
    assert seen_by("huggingface_hub", code, **settings) == ["1", "0"]
