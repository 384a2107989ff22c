"""A table with its connections. Everything that they are sent goes through here, and waits for the journal."""

import asyncio
from collections import Counter
from typing import Any

from msgspec import Struct

from spellbridge.journal import invites
from spellbridge.journal.history import Row
from spellbridge.journal.tables import TableRef
from spellbridge.protocol.codec import encode
from spellbridge.protocol.invitations import Invitation
from spellbridge.protocol.messages import Heartbeat, Lease, PairingShown, Presence, RulesChanged, Tabletop
from spellbridge.server import player_view
from spellbridge.server.clients import Client
from spellbridge.server.delivery import (
    MAX_UNREAD_BYTES,
    MAX_VIEWER_UNREAD_BYTES,
    Sockets,
    close_soon,
    deliver,
    deliver_in_turns,
    unread_bytes,
)
from spellbridge.server.lease import TabletopLease
from spellbridge.server.long_messages import Frame, encoded
from spellbridge.server.overlays import Overlays
from spellbridge.server.referrals import Referrals
from spellbridge.server.roles import Role
from spellbridge.stream.checklist import Checklist
from spellbridge.stream.settings import Settings
from spellbridge.table.table import Table

_HEARTBEAT = encode(Heartbeat())
_MAX_FRAMES_AT_ONCE = 100


class LiveTable:
    def __init__(
        self,
        ref: TableRef,
        table: Table,
        invitations: dict[str, invites.StoredInvitation],
        checklist: Checklist,
        *,
        heartbeat_seconds: float,
    ) -> None:
        self.ref = ref
        self.table = table
        self.invitations = invitations
        self.checklist = checklist
        self.settings = Settings(table)
        self.overlays = Overlays(table, self.settings, self.tell)
        self.clients: set[Client] = set()
        """A client that is taken out, by a dead token or a failed commit, is served no further."""
        self.pairings: dict[str, tuple[PairingShown, asyncio.Future[bool]]] = {}
        self.referrals = Referrals()
        self._lease = TabletopLease(heartbeat_seconds)
        # Tuples, so that a frame which waits for its commit goes only to those who were there when it was made.
        self._gms: Sockets = ()
        self._viewers: Sockets = ()
        self._others: tuple[Client, ...] = ()
        """Players and producers."""
        self._consoles: tuple[Client, ...] = ()
        """Those who follow the presence: the GMs' consoles, and producers."""
        self._announced_fault = table.rules_fault
        table.publish = self._publish
        table.announce_rules = self._announce_rules

    def post(self, sockets: Sockets, frame: Frame, max_unread: int = MAX_UNREAD_BYTES) -> None:
        """Send a frame once everything that it may rest on is committed."""
        self.table.history.when_saved(deliver, sockets, frame, max_unread)

    def tell(self, client: Client, message: Struct) -> None:
        is_viewer = client.sender.role is Role.VIEWER
        self.post((client.socket,), encoded(message), MAX_VIEWER_UNREAD_BYTES if is_viewer else MAX_UNREAD_BYTES)

    def tell_public(self, frame: bytes) -> None:
        """Send a frame of the public view to viewers, players and producers."""
        if self._viewers:
            self.post(self._viewers, frame, MAX_VIEWER_UNREAD_BYTES)
        if self._others:
            self.post(tuple(client.socket for client in self._others), frame)

    def subscribe(self, client: Client) -> None:
        """From now on the client gets the live frames."""
        role, client.gets_heartbeats = client.sender.role, client.kind != "feed"
        if client.is_gm:
            self._gms += (client.socket,)
        elif role is Role.VIEWER:
            self._viewers += (client.socket,)
        else:
            self._others += (client,)
        if role is Role.PRODUCER or (client.is_gm and client.kind == "console"):
            self._consoles += (client,)
        self.announce_presence()

    def remove(self, client: Client) -> None:
        self.clients.discard(client)
        self.overlays.remove(client)
        self._gms, self._viewers = _without(self._gms, client.socket), _without(self._viewers, client.socket)
        self._others, self._consoles = _without(self._others, client), _without(self._consoles, client)
        if client is self._lease.holder:
            self._lease.holder = None
            # The tabs that stand by answer a heartbeat by claiming the lease.
            self.post(self._gms, _HEARTBEAT)
        self.announce_presence()

    def disconnect(self, credential: str, code: int, reason: str, *, but: Client | None = None) -> None:
        """Close the connections that one token let in."""
        for client in [client for client in self.clients if client.credential == credential and client is not but]:
            self.remove(client)
            close_soon(client.socket, code, reason)

    def abandon(self, code: int, reason: str) -> None:
        """Close every connection with no further word, because the table in memory may differ from the journal."""
        while self.pairings:
            _, (_, approval) = self.pairings.popitem()
            approval.set_result(False)
        clients, self.clients = self.clients, set()
        self._gms = self._viewers = self._others = self._consoles = ()
        for client in clients:
            close_soon(client.socket, code, reason)

    def renew_lease(self, client: Client, sent: float) -> None:
        lease, before = self._lease, self._lease.holder
        lease.claim(client)
        if lease.holder is not before:
            self.announce_presence()
        self.tell(client, Lease(acting=lease.holder is client, sent=sent, ms=int(lease.seconds * 1000)))

    def heartbeat(self) -> None:
        # A client that is still taking in a long answer needs no heartbeat, and must not be dropped by one.
        idle = [client.socket for client in self.clients if client.gets_heartbeats and not unread_bytes(client.socket)]
        self.post(tuple(idle), _HEARTBEAT)
        if self._lease.has_lapsed:
            self._lease.holder = None
            self.announce_presence()
        # A fault in the house-rules file makes no entry, so nothing else would tell an open console.
        if self._announced_fault != self.table.rules_fault:
            self._announced_fault = self.table.rules_fault
            self.announce_presence()
        for invite in self.referrals.lapsed():
            self.referrals.drop(invite)
            self.announce_referral(invite)

    def presence(self, asker: Client, id: str | None = None) -> Presence:
        viewers = [client.kind for client in self.clients if client.sender.role is Role.VIEWER]
        overlays, feeds = viewers.count("overlay"), viewers.count("feed")
        presence = Presence(
            tabletops=[], overlays=overlays, feeds=feeds, pairings=[], invitations=[], referrals=[], id=id
        )
        presence.sources = self.overlays.sources(self.clients)
        if asker.is_gm:
            presence.setup = self.checklist.state(self.table.rules_fault)
            tabletops = [client for client in self.clients if client.kind == "tabletop" and client.is_gm]
            presence.tabletops = [Tabletop(client is self._lease.holder, client.report) for client in tabletops]
            presence.pairings = [shown for shown, _ in self.pairings.values()]
            presence.invitations = self._invitations_shown()
            presence.referrals = self.referrals.waiting()
        return presence

    def announce_presence(self) -> None:
        for client in self._consoles:
            self.tell(client, self.presence(client))

    def announce_referral(self, invite: str) -> None:
        for client in self._others:
            if client.credential == invite:
                self.tell(client, self.referrals.state(invite))
        self.announce_presence()

    def gm_consoles(self) -> list[Client]:
        return [client for client in self._consoles if client.is_gm]

    def _invitations_shown(self) -> list[Invitation]:
        connected = Counter(client.credential for client in self.clients)
        return [
            Invitation(
                invite=one.id,
                role=one.role,
                name=one.name,
                casters=one.casters,
                own_dice=one.options.own_dice,
                connected=connected[one.id],
            )
            for one in self.invitations.values()
        ]

    def _announce_rules(self) -> None:
        if self._lease.holder:
            self.tell(self._lease.holder, RulesChanged())

    def _publish(self, row: Row, viewer_frames: list[bytes]) -> None:
        self.post(self._gms, row.body)
        self.overlays.follow_entry(row.caster)
        for client in self._others:
            if client.sender.role is Role.PLAYER and (entry := player_view.entry_for(client.sender, row)):
                self.post((client.socket,), entry)
        if len(viewer_frames) > _MAX_FRAMES_AT_ONCE:
            when_saved = self.table.history.when_saved
            when_saved(deliver_in_turns, self._viewers, viewer_frames, MAX_VIEWER_UNREAD_BYTES)
            when_saved(deliver_in_turns, tuple(client.socket for client in self._others), viewer_frames)
        elif self._viewers or self._others:
            for frame in viewer_frames:
                self.tell_public(frame)


def _without(group: tuple[Any, ...], member: object) -> tuple[Any, ...]:
    return tuple([other for other in group if other is not member]) if member in group else group
