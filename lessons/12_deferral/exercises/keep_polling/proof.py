from hooklab.checking import Right, Wrong

PAUSE = "await asyncio.sleep(self.poke_interval)"
RIGHT = [Right(change={'== "running"': 'not in ("done", "failed")'})]
WRONG = [
    Wrong("does not block", "`time.sleep`", change={"import asyncio": "import time", "await asyncio.": "time."}),
    Wrong("pauses between requests", "came sooner", change={PAUSE: "pass"}),
    Wrong("polls until the report is done", "asked 1 time", change={f"{PAUSE} report = await self._report()": PAUSE}),
]
