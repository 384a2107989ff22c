"""Plain `broadcast()`: a frame on /ws sends an event of the usual size to all on /feed. Usage: FOLDER PORT"""

import asyncio
import sys

from websockets.asyncio.server import broadcast, serve

EVENT = b'{"type":"event","text":"%s"}' % (b"x" * 320)
# In the order of joining, as in the daemon. The reader goes in that order too, and waking it costs the sender time.
viewers = []


async def handle(socket):
    if socket.request.path.startswith("/feed"):
        viewers.append(socket)
        await socket.send("{}")
    async for _ in socket:
        broadcast(viewers, EVENT, text=True)


def health(socket, request):
    return socket.respond(200, "ok") if request.path == "/health" else None


async def main(port):
    async with serve(handle, "127.0.0.1", port, process_request=health, compression=None, backlog=1024) as server:
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[2])))
