"""Starts the real server as a fork of one process that has imported it, which saves a second."""

import multiprocessing
import multiprocessing.util
import os
import sys
import tempfile

_CONTEXT = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
if os.name == "posix":
    multiprocessing.util.get_temp_dir()  # now, or it would lie in a folder that pytest removes
    _CONTEXT.set_forkserver_preload(
        ["predictor_app.cli", "predictor_app.lsp.features", "predictor_app.library.recording"]
    )


class ForkedServer:
    """The part of `subprocess.Popen` that the tests use."""

    def __init__(self, flags):
        requests, to_server = _CONTEXT.Pipe(duplex=False)
        from_server, responses = _CONTEXT.Pipe(duplex=False)
        arguments = flags, dict(os.environ), requests, responses
        self._process = _CONTEXT.Process(target=_serve, args=arguments)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        self.stdin = os.fdopen(os.dup(to_server.fileno()), "wb")
        self.stdout = os.fdopen(os.dup(from_server.fileno()), "rb")
        for end in (requests, to_server, from_server, responses):
            end.close()

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode


def _serve(flags, environment, requests, responses):
    from predictor_app.cli import main

    os.environ.clear()
    os.environ.update(environment)
    for end, number in (requests, 0), (responses, 1):
        os.dup2(end.fileno(), number)
        end.close()
    sys.stdin, sys.argv, tempfile.tempdir = os.fdopen(0), ["predictor", "lsp", *flags], None
    sys.stdout = os.fdopen(1, "w")
    main()
