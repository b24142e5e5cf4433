"""This computer's cores, as an executor."""

import os
import signal
from concurrent.futures import Executor


def cores() -> int:
    return min(os.cpu_count() or 1, 60)  # Windows allows no more.


def pool(workers: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl-C is for this process to handle.
    ignore = (signal.SIGINT, signal.SIG_IGN)
    return ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, ignore)
