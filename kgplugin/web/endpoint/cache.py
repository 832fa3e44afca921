"""Replies that stay right until the store changes."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from kgplugin.web.endpoint.jobs import Job, Reply

_MOST_BYTES = 128 << 20
_MOST_REPLIES = 2_000


class ReplyCache:
    def __init__(self) -> None:
        self._replies: OrderedDict[tuple[str, Job], Reply] = OrderedDict()
        self._bytes = 0
        self._turns: WeakValueDictionary[tuple[str, Job], asyncio.Lock] = WeakValueDictionary()

    async def get(self, version: str, job: Job, make: Callable[[], Awaitable[Reply]]) -> Reply:
        """Those who ask for the same at once share the work."""
        key = version, job
        async with self._turns.setdefault(key, asyncio.Lock()):
            if key in self._replies:
                self._replies.move_to_end(key)
                return self._replies[key]
            reply = await make()
            if reply.status == 200:
                self._replies[key] = reply
                self._bytes += len(reply.body)
            while self._bytes > _MOST_BYTES or len(self._replies) > _MOST_REPLIES:
                self._bytes -= len(self._replies.popitem(last=False)[1].body)
            return reply
