from hooklab.checking import Right, Wrong

MARGIN, MASK = "min(60, lifetime / 10)", 'mask_secret(body["access_token"])'

RIGHT = [
    Right(file="by_the_calendar"),
    Right(change={"time.monotonic()": "time.time()", f"lifetime - {MARGIN}": "max(0.9 * lifetime, lifetime - 60)"}),
    Right(change={"lifetime / 10": "lifetime // 10"}),  # less than a second late
    Right(change={'float(body.get("expires_in", 300))': 'body.get("expires_in", 300)'}),  # the task names no string
]
WRONG = [
    Wrong("reuses the token", "renewed it too soon", change={"asked_at >= self.renew_at": "True"}),
    Wrong("reuses the token", "renewed it too soon", change={MARGIN: "60"}),
    Wrong("reuses the token", "renewed it too soon", change={MARGIN: "lifetime / 10"}),
    Wrong("renews early", "inside its margin", change={"asked_at >= self.renew_at": "self.token is None"}),
    Wrong("renews early", "inside its margin", change={MARGIN: "0"}),
    Wrong("renews early", "took 25 s to arrive", change={"asked_at + lifetime": "time.monotonic() + lifetime"}),
    Wrong("renews early", "had no `expires_in`, and you used", change={"300": "3600"}),
    Wrong("allows a missing expires_in", "Assume 300", change={'.get("expires_in", 300)': '["expires_in"]'}),
    Wrong("masks the token", "The first token", change={MASK: "pass"}),
    Wrong("masks the token", "A renewed token", change={MASK: f"self.token or {MASK}"}),
    Wrong("returns the token", "`get` returned", change={'self.token = body["access_token"]': "self.token = body"}),
    Wrong("does nothing at parse time", "Your constructor", change={'float("-inf")': 'float("-inf"); self.get()'}),
]
