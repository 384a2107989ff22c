"""Long work on the event loop runs in slices, so that no table waits on another."""

import asyncio
import time

SLICE_SECONDS = 0.002
# A cast is read, resolved, gathered and committed in as many turns of the loop.
_TURNS_OF_A_CAST = 4


async def give_way() -> None:
    """Pause for long enough that a cast which has arrived at another table is answered."""
    # While the loop is busy, a thread that commits may never get the interpreter. Waiting for a thread lets it.
    await asyncio.to_thread(time.sleep, 0)
    for _ in range(_TURNS_OF_A_CAST):
        await asyncio.sleep(0)


class Slices:
    def __init__(self) -> None:
        self._ends = time.perf_counter() + SLICE_SECONDS

    async def pause(self) -> None:
        """Call it after each small step. Other work gets a turn whenever a slice is used up."""
        if time.perf_counter() > self._ends:
            await give_way()
            self._ends = time.perf_counter() + SLICE_SECONDS
