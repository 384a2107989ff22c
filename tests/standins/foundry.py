"""A Foundry world for one test. See README.md."""

import asyncio
import inspect
import json
from copy import deepcopy

from tests.standins.database import OWNER, SCENE, USER_IDS, Write
from tests.standins.faults import Fault
from tests.standins.files import SHIPPED
from tests.standins.profiles import give_back, take_page
from tests.standins.server import WorldServer
from tests.standins.site import site_for
from tests.standins.tab import Tab, until


class Foundry:
    user_ids = USER_IDS

    def __init__(
        self, browser, *, system="pf1", generation=13, module=SHIPPED, dice_so_nice=False, host="127.0.0.1", tls=None
    ):
        self.browser, self.served = browser, (module, host, tls)
        facts = {"system": system, "generation": generation, "diceSoNice": dice_so_nice, "worldId": "crossroads"}
        self.server = WorldServer(facts)
        self.database = self.server.database
        self.writes, self.refused, self.relayed = self.server.writes, self.server.refused, self.server.relayed
        self.errors, self.tabs, self.pages = [], [], []

    async def __aenter__(self):
        self.site = await site_for(*self.served)
        self.server.start(self.site)
        return self

    async def __aexit__(self, kind, error, traceback):
        errors = "\n".join(self.errors)
        for tab in self.tabs:
            tab.stop_listening()
        await asyncio.gather(*(give_back(self.browser, self.site, page) for page in self.pages))
        self.server.stop()
        if error and errors:
            error.add_note(f"Errors in the browser:\n{errors}")
        assert error or not errors, f"Errors in the browser:\n{errors}"

    async def join(self, user, *, same_browser_as=None, storage=None, stream=False, theme="dark"):
        if user not in USER_IDS:
            raise ValueError(f"The users are {list(USER_IDS)}, not {user!r}")
        page = await (same_browser_as.page.context.new_page() if same_browser_as else self.new_browser(storage))
        tab = Tab(page, user, self.errors)
        self.tabs.append(tab)
        view = "stream" if stream else "game"
        await page.goto(f"{self.site.url}/{view}?world={self.server.key}&user={user}&theme={theme}")
        await tab.loaded()
        return tab

    async def new_browser(self, storage):
        self.pages.append(page := await take_page(self.browser, self.site))
        if storage:
            stored = {key: json.dumps(value) for key, value in storage.items()}
            await page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
        return page

    def arrange(self, action, kind, data, parent=None):
        """A write by the GM that is neither logged nor faulted. Returns the document's id."""
        return self.server.commit(Write("gm", action, kind, parent, [data]))["ids"][0]

    async def add_actor(self, data, owner=None):
        ownership = {"default": 0} | ({USER_IDS[owner]: OWNER} if owner else {})
        return "Actor." + self.arrange("create", "Actor", {"ownership": ownership, **data})

    async def add_token(self, actor_uuid, *, linked=True):
        actor = self.source(actor_uuid)
        token = actor.get("prototypeToken", {}) | {"name": actor["name"], "actorId": actor["_id"], "actorLink": linked}
        token_id = self.arrange("create", "Token", token, f"Scene.{SCENE}")
        return actor_uuid if linked else f"Scene.{SCENE}.Token.{token_id}.{actor_uuid}"

    def stored_setting(self, key):
        return next((stored for stored in self.database.roots["Setting"] if stored["key"] == key), None)

    async def set_setting(self, key, value):
        stored = self.stored_setting(key)
        self.arrange(
            "update" if stored else "create", "Setting", (stored or {"key": key}) | {"value": json.dumps(value)}
        )

    def setting(self, key):
        stored = self.stored_setting(key)
        return stored and json.loads(stored["value"])

    def source(self, uuid):
        return deepcopy(self.database.resolve(uuid))

    @property
    def messages(self):
        return deepcopy(self.database.roots["ChatMessage"])

    @property
    def actors(self):
        return deepcopy(self.database.roots["Actor"])

    def snapshot(self):
        return deepcopy(self.database.roots)

    async def restore(self, snapshot):
        tabs = {tab: tab.page.url for tab in self.tabs if not tab.is_closed}
        for tab in tabs:
            await tab.page.goto(f"{self.site.url}/blank")
        await self.until(lambda: not self.server.connections)
        self.database.roots = deepcopy(snapshot)
        for tab, url in tabs.items():
            await tab.page.goto(url)
            await tab.loaded()

    def fault(self, n, kind, *, when=None, before=None, after=None):
        self.server.faults.append(fault := Fault(n, kind, when, before, after))
        return fault

    def take_errors(self):
        errors = self.errors.copy()
        self.errors.clear()
        return errors

    async def until(self, predicate):
        return await until(predicate, lambda: inspect.getsource(predicate).strip())
