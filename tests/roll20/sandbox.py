"""The stand-in sandbox, and the chat as each person sees it."""

import html
import re
from dataclasses import dataclass

from tests.roll20.standin_process import STANDIN, StandinProcess


@dataclass
class Message:
    playerid: str
    type: str
    content: str
    to: str | None = None
    """A whisper's readers, joined by commas."""
    rolltemplate: str | None = None
    noarchive: bool = False

    @property
    def is_card(self):
        return self.playerid == "API" and "display:none" not in self.content

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.content)).split())

    @property
    def template_text(self):
        """What a sheet's roll template draws: names, but no ids."""
        shown = re.findall(r"{{(?:name|charname|character_name)=(.*?)}}", self.content)
        return " ".join(shown) if self.rolltemplate else None

    @property
    def buttons(self):
        """Commands by label."""
        links = re.findall(r'<a href="(.*?)".*?>(.*?)</a>', self.content)
        return {html.unescape(label): html.unescape(href) for href, label in links}

    def is_shown_to(self, player):
        readers = (self.to or player).split(",")
        is_for_her = player in readers or "all" in readers or ("gm" in readers and player.startswith("gm"))
        return self.type != "api" and (is_for_her or self.playerid == player)


class Sandbox(StandinProcess):
    """Player ids that begin with `gm` are GMs."""

    def __init__(self):
        super().__init__(STANDIN / "sandbox.mjs")
        self.chat, self.faults, self.listeners = [], [], []

    async def end_game(self):
        """Fails if the Mod logged a fault or crashed the sandbox, and leaves an empty game."""
        await self.reset()
        faults = self.faults
        self.chat, self.faults, self.listeners = [], [], []
        assert faults == []

    def on_event(self, kind, value):
        if kind != "chat":
            return self.faults.append(value)
        self.chat.append(Message(**value))
        for listener in self.listeners:
            listener(self.chat[-1])
        return None

    def archive(self, player):
        """What a tab is sent when it loads."""
        return [message for message in self.chat if not message.noarchive and message.is_shown_to(player)][-100:]
