"""A stand-in that runs in Node as a child process. Each of its orders is a method."""

import asyncio
import json
from collections import deque
from pathlib import Path

STANDIN = Path(__file__).parent / "standin"


class StandinProcess:
    def __init__(self, *arguments):
        self._arguments, self._answers = arguments, deque()

    def on_event(self, kind, value):
        raise NotImplementedError

    async def __aenter__(self):
        pipe = asyncio.subprocess.PIPE
        self._node = await asyncio.create_subprocess_exec(
            "node", *self._arguments, stdin=pipe, stdout=pipe, limit=2**24
        )
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        self._node.stdin.close()
        await self._reader
        assert await self._node.wait() == 0

    async def _read(self):
        async for line in self._node.stdout:
            [(kind, value)] = json.loads(line).items()
            if kind != "answer":
                self.on_event(kind, value)
            elif not (answer := self._answers.popleft()).done():
                answer.set_result(value)
        for answer in self._answers:
            answer.cancel()

    def __getattr__(self, order):
        """The order is sent at once, so orders keep their sequence whether or not they are awaited."""

        def give(**fields):
            answer = asyncio.get_running_loop().create_future()
            if self._reader.done() or self._node.stdin.is_closing():
                answer.set_result(None)
            else:
                self._answers.append(answer)
                self._node.stdin.write(json.dumps({"order": order, **fields}).encode() + b"\n")
            return answer

        return give
