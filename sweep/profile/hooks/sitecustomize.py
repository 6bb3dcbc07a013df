"""Python imports this as it starts, from PYTHONPATH. It runs the recorder that simsweep names, in each
process of the job, and writes what that found as folded stacks. See hooks.h."""

from __future__ import annotations

import atexit
import importlib
import os
import signal
import sys
from typing import NoReturn


class Recording:
    """A recorder is a module with start(), and with stop(), which gives each folded stack's count."""

    def __init__(self) -> None:
        self.recorder = importlib.import_module(os.environ["SIMSWEEP_RECORDER"])
        self.folder = os.environ["SIMSWEEP_STACKS"]
        self.owner = 0

    def path(self, stage: str) -> str:
        return os.path.join(self.folder, f"{stage}.{os.getpid()}")

    def start(self) -> None:
        self.owner = os.getpid()
        open(self.path("started"), "w").close()
        self.recorder.start()

    def finish(self) -> None:
        if self.owner != os.getpid():
            return
        self.owner = 0
        stacks = self.recorder.stop()
        with open(self.path("stacks"), "a", encoding="utf-8", errors="replace") as out:
            out.writelines(f"{stack} {count:.3f}\n" for stack, count in stacks.items())
        os.remove(self.path("started"))


def record() -> None:
    recording = Recording()
    exit_at_once, execv, execve = os._exit, os.execv, os.execve

    # A pool's workers end in these two ways, which skip atexit.
    def finish_and_exit(status: int) -> NoReturn:
        recording.finish()
        exit_at_once(status)

    def finish_and_die(number: int, _: object) -> None:
        if recording.owner:
            recording.finish()
            signal.signal(number, signal.SIG_DFL)
            os.kill(os.getpid(), number)

    def finish_and_exec(path: str, arguments: list[str], environment: dict[str, str] | None = None) -> None:
        recording.finish()
        execv(path, arguments) if environment is None else execve(path, arguments, environment)

    vars(os).update(_exit=finish_and_exit, execv=finish_and_exec, execve=finish_and_exec)
    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, finish_and_die)
    atexit.register(recording.finish)
    os.register_at_fork(after_in_child=recording.start)
    run_hidden_namesake()
    recording.start()


def run_hidden_namesake() -> None:
    """The installation, or the job, may have a sitecustomize of its own."""
    own = sys.modules.pop(__name__)
    sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    try:
        importlib.import_module(__name__)
    except ModuleNotFoundError as error:
        sys.modules[__name__] = own
        if error.name != __name__:
            raise


record()
