"""How a worker process begins. It imports nothing that the worker may not need."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.context import SpawnProcess


class Worker(SpawnProcess):
    def terminate(self) -> None:
        """It ignores SIGTERM."""
        self.kill()


def begin(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Ctrl+C and systemd's SIGTERM reach every process, and the bot still needs its workers to
    # finish what is under way.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
