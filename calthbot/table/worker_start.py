"""How a worker process begins. It imports nothing that the worker may not need."""

import multiprocessing
import os
import signal
import threading


def begin(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Ctrl+C reaches every process, and the bot still needs its workers to finish what is under way.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
