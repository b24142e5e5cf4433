"""A real server in a thread, on this computer's loopback address only."""

import asyncio
from threading import Event, Thread

import httpx

from woundbook.journal.folders import house_rules_folder
from woundbook.shelf import Shelf
from woundbook.web import server
from woundbook.web.keys import EVERYTHING
from woundbook.web.phones import LOOPBACK, listen

TABLE = "/api/campaigns/night"
HIDDEN = ("Nightjar", "977", "953", "Whisper")
"""The name, HP and armor of an enemy in `AMBUSH`, and a note on them."""
AMBUSH = (
    "rules red",
    "add Rex pc hp=40 body=6 sp=11",
    "add Doc pc hp=35 body=5 sp=7",
    "add Ganger x3 hp=887 body=5 sp=7",
    "add Nightjar hp=977 body=9 sp=953",
    "hide Nightjar; note Nightjar Whisper; reveal g1-3",
)


class Server:
    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        listening = listen(LOOPBACK, self.port)
        self.port = listening.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.site = server.new_site(Shelf(house_rules_folder()), self.port)
        self.link = server.link_for_the_gm(self.site)
        self.gm = self.client(self.site.keys.key_for(EVERYTHING))
        self._stop = Event()
        serving = server.serve(self.site, listening, False, self._until_stopped)
        self._thread = Thread(target=asyncio.run, args=(serving,))
        self._thread.start()

    async def _until_stopped(self):
        await asyncio.to_thread(self._stop.wait)

    def stop(self):
        self._stop.set()
        self._thread.join()

    def client(self, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=30)

    def campaign(self, rules, *lines):
        self.gm.post("/api/campaigns", json={"name": "night", "line": rules}).raise_for_status()
        self.say(*lines)

    def say(self, *lines):
        reply = None
        for line in lines:
            reply = self.gm.post(f"{TABLE}/lines", json={"line": line})
            assert reply.status_code == 200, reply.text
        return reply and reply.json()

    def invitation(self, name):
        return next(each for each in self.gm.get(f"{TABLE}/keys").json() if each["name"] == name)

    def guest(self, name):
        return self.client(self.invitation(name)["key"])

    def facts(self, name):
        return self.gm.get(f"{TABLE}/characters").json()[name]
