"""A world's server: makes writes, and tells every tab."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed

from tests.standins.database import USER_IDS, Database, RefusedError, Write, find, new_id


class WorldServer:
    def __init__(self, facts):
        self.key, self.facts = new_id(), facts
        self.database = Database()
        self.writes, self.refused, self.relayed, self.faults = [], [], [], []
        self.connections = {}

    def start(self, site):
        self.site, self.manifest = site, site.manifest
        site.worlds[self.key] = self

    def stop(self):
        del self.site.worlds[self.key]
        for fault in self.faults:
            fault.release()

    def send(self, connections, **message):
        broadcast(connections, json.dumps(message))

    def others(self, connection):
        return [other for other in self.connections if other is not connection]

    def announce_users(self):
        self.send(self.connections, kind="users", active=[USER_IDS[user] for user in self.connections.values()])

    async def serve(self, connection, user):
        self.connections[connection] = user
        world = {"roots": self.database.roots, "synthetic": self.database.synthetic_actors()}
        self.send([connection], kind="world", userId=USER_IDS[user], manifest=self.manifest, **world, **self.facts)
        self.announce_users()
        # Writes have a queue of their own, so that a held one delays neither the module socket nor a goodbye.
        requests = asyncio.Queue()
        writer = asyncio.create_task(self.take_writes(connection, user, requests))
        with suppress(ConnectionClosed):
            async for text in connection:
                message = json.loads(text)
                if message["kind"] == "write":
                    requests.put_nowait(message)
                else:
                    self.relay(connection, user, message)
        del self.connections[connection]
        self.announce_users()
        requests.put_nowait(None)
        await writer

    def relay(self, connection, user, message):
        channel, payload = message["channel"], message.get("payload")
        if not (self.manifest and self.manifest.get("socket") and channel == f"module.{self.manifest['id']}"):
            return
        self.relayed.append((user, channel, payload))
        recipients = message.get("recipients") or USER_IDS.values()
        listeners = [other for other in self.others(connection) if USER_IDS[self.connections[other]] in recipients]
        self.send(listeners, kind="emit", channel=channel, payload=payload, sender=USER_IDS[user])

    async def take_writes(self, connection, user, requests):
        while request := await requests.get():
            write = Write(user, request["action"], request["type"], request["parent"], request["data"])
            faults = [fault for fault in self.faults if fault.strikes(write)]
            kinds = {fault.kind for fault in faults}
            for fault in faults:
                await fault.begin()
            try:
                if "refuse" in kinds:
                    raise RefusedError("The server refused this write")
                answer = self.commit(write, request["options"], connection)
                self.writes.append(write)
            except RefusedError as error:
                self.refused.append(write)
                answer = {"kind": "refused", "error": str(error)}
            for fault in faults:
                await fault.end()
            if "unanswered" not in kinds:
                self.send([connection], request=request["request"], **self.refresh(answer))

    def commit(self, write, options=None, writer=None):
        """Makes a write and tells every tab but the writer's. Returns what they were told."""
        ids = self.database.write(write)
        root_type, *root_ids = write.parent.split(".")[:2] if write.parent else (write.type, *ids)
        news = {"kind": "written", **vars(write), "userId": USER_IDS[write.user], "options": options or {}, "ids": ids}
        news |= {"rootType": root_type, "rootIds": root_ids}
        self.send(self.others(writer), **self.refresh(news))
        return news

    def refresh(self, news):
        """Adds the documents as they are now, so that a late answer takes no tab back in time."""
        if news["kind"] != "written":
            return news
        roots = {root_id: find(self.database.roots[news["rootType"]], root_id) for root_id in news["rootIds"]}
        synthetic = self.database.synthetic_actors() if news["rootType"] in ("Actor", "Scene") else None
        return news | {"roots": roots, "synthetic": synthetic}
