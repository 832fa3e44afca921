"""A process that takes jobs on its standard input and gives replies on its standard output."""

import os
import pickle
import sys
import threading
import warnings
from queue import SimpleQueue

from kgplugin.errors import KgError
from kgplugin.web.endpoint.jobs import Job, Reply
from kgplugin.web.errors import status_of
from kgplugin.web.live import Pin

type Order = tuple[Job, str, str, str]  # the job, the snapshot, the store's name for messages, and the corpus
LENGTH_BYTES = 8


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get among the replies
    warnings.showwarning = lambda message, *_: print(f"Warning: {message}", file=sys.stderr)
    orders: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()
    pin = Pin()
    while True:
        content = pickle.dumps(_reply(pin, *orders.get()))
        replies.write(len(content).to_bytes(LENGTH_BYTES))
        replies.write(content)
        replies.flush()
        del content


def _listen(orders: SimpleQueue[Order]) -> None:
    """On a thread of its own, so that the process ends with the server even in the middle of a query."""
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _reply(pin: Pin, job: Job, snapshot: str, store: str, corpus: str) -> Reply:
    try:
        pin.move(snapshot)
        return job.run(snapshot, corpus)
    except KgError as error:
        return Reply(f"{error}\n".replace(snapshot, store).encode(errors="replace"), status=status_of(error))
