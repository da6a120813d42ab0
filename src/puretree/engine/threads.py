"""Running a job on another thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def in_thread(job: Callable[[], T]) -> "Future[T]":
    """Start a job, and return its future.

    The standard pools take no job once the main thread has ended, though other threads go on.
    """
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    try:
        threading.Thread(target=work).start()
    except RuntimeError:  # the interpreter is ending, or has no thread to spare
        work()
    return future
