"""An optional transformer as one more source. Only this folder needs the `neural` extra."""

import os

# onnxruntime reads this as it starts. Turned off any later, its telemetry has already made an
# id for the machine and started its uploader.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
