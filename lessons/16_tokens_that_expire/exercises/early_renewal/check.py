from dataclasses import dataclass

from hooklab.checking import expect

from .. import _tokens

NAME = "TimedToken"

SLACK = 1.5  # seconds on each side of the moment at which a token is due


@dataclass
class Terms:
    """How the token endpoint responds."""

    life: int
    is_stated: bool = True
    delay: int = 0

    @property
    def margin(self):
        return min(60, self.life / 10)

    def __str__(self):
        if self.delay:
            return f"A token's response took {self.delay} s to arrive"
        return f"A token had `expires_in` {self.life}" if self.is_stated else "A token had no `expires_in`"


def check(t, TimedToken):
    long, short = t.random.randrange(2000, 7000), t.random.randrange(40, 56)
    series = [Terms(long), Terms(short), Terms(300, is_stated=False), Terms(900, delay=25), Terms(long)]
    asked_at = []

    def fetch():
        terms = series[min(len(asked_at), len(series) - 1)]
        asked_at.append(t.clock.now())
        t.billing.set_token_lifetime(terms.life)
        body = _tokens.fetch(t)
        t.clock.skip(terms.delay)
        if not terms.is_stated:
            del body["expires_in"]
        return body

    def get():
        token, error = t.attempt(keeper.get)
        if isinstance(error, KeyError) and error.args == ("expires_in",):
            t.fail(
                "allows a missing expires_in", "A response had no `expires_in`, and `get` raised. Assume 300 seconds."
            )
        if error:
            raise error
        message = f"`get` returned `{token!r:.40}`. Return the newest response's `access_token`."
        t.expect([token] == t.billing.issued[-1:], "returns the token", message)
        _tokens.expect_masked(t, token, "A renewed token" if len(asked_at) > 1 else "The first token")

    keeper = TimedToken(fetch)
    expect.no_request_at_parse_time(t, "Your constructor", "Fetch in `get`.")
    get()
    for number, terms in enumerate(series[:-1], 1):
        due = asked_at[-1] + terms.life - terms.margin
        rule = f"Renewal is due {terms.life - terms.margin:g} s after you asked for it."
        t.clock.skip(due - SLACK - t.clock.now())
        get()
        t.expect(len(asked_at) == number, "reuses the token", f"{terms}, and you renewed it too soon. {rule}")
        t.clock.skip(2 * SLACK)
        get()
        t.expect(len(asked_at) > number, "renews early", f"{terms}, and you used it inside its margin. {rule}")
