from hooklab.checking import Right, Wrong

MARGIN, MASK = "min(60, life / 10)", 'mask_secret(answer["access_token"])'

RIGHT = [
    Right(file="by_the_calendar"),
    Right(change={"time.monotonic()": "time.time()", f"life - {MARGIN}": "max(0.9 * life, life - 60)"}),
    Right(change={"life / 10": "life // 10"}),  # less than a second late
    Right(change={'float(answer.get("expires_in", 300))': 'answer.get("expires_in", 300)'}),  # the task names no string
]
WRONG = [
    Wrong("keeps the token", "renewed it too soon", change={"asked_at >= self.renew_at": "True"}),
    Wrong("keeps the token", "renewed it too soon", change={MARGIN: "60"}),
    Wrong("keeps the token", "renewed it too soon", change={MARGIN: "life / 10"}),
    Wrong("renews early", "inside its margin", change={"asked_at >= self.renew_at": "self.token is None"}),
    Wrong("renews early", "inside its margin", change={MARGIN: "0"}),
    Wrong("renews early", "took 25 s to arrive", change={"asked_at + life": "time.monotonic() + life"}),
    Wrong("renews early", "had no `expires_in`, and you used", change={"300": "3600"}),
    Wrong("copes with no expires_in", "Assume 300", change={'.get("expires_in", 300)': '["expires_in"]'}),
    Wrong("masks the token", "The first token", change={MASK: "pass"}),
    Wrong("masks the token", "A renewed token", change={MASK: f"self.token or {MASK}"}),
    Wrong("returns the token", "`get` returned", change={'self.token = answer["access_token"]': "self.token = answer"}),
    Wrong("does nothing at parse time", "Your constructor", change={'float("-inf")': 'float("-inf"); self.get()'}),
]
