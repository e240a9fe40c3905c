from urllib.parse import quote

from hooklab.checking import expect
from hooklab.practice.api import basic

NAME = "account_task"


def check(t, account_task):
    password = t.weather.password = f"{t.word()}/{t.word()}"
    pin, header = t.word() + t.word(), basic(t.weather.user, password)
    encoded = header.removeprefix("Basic ")
    conn_id = t.connection(
        f"depot_{t.word()}",
        schema="https",
        host=t.host("weather"),
        login=t.weather.user,
        password=password,
        extra={"X-Depot-Pin": pin, "timeout": 10},
    )
    audited = []

    def audit(response):
        sent = getattr(getattr(response, "request", None), "headers", {})
        audited.append((sent.get("Authorization"), sent.get("X-Depot-Pin")))
        for name in ("Authorization", "X-Depot-Pin"):
            print(f"audit: {name}: {sent.get(name)}")
        print("audit: authenticated as", str(sent.get("Authorization")).split()[-1])

    dag, _ = t.dag(lambda: account_task(conn_id, audit))
    expect.nothing_at_parse_time(t, "Your function", "Move it inside the task.")
    t.expect(len(dag.tasks) == 1, "makes one task", f"Your function made {len(dag.tasks)} tasks. Make one.")
    run = t.run(dag)
    expect.its_connection(t, conn_id, "weather")
    result = t.succeeded(run)
    t.expect(any(sent.request.path == "/v1/me" for sent in t.wire), "asks the service", "Your task never got `v1/me`.")
    t.expect(audited, "calls audit", "Your task never called `audit(response)`.")
    t.expect(
        all(seen == (header, pin) for seen in audited),
        "passes the response unchanged",
        "`audit` did not find the headers that were sent. Pass it the response itself, unchanged.",
    )
    log = "\n".join(result.log)
    t.expect(
        any("audit: authenticated as" in line for line in result.log),
        "logs what audit prints",
        "What `audit` printed is missing from the task's log. Let it print, and mask the secrets.",
    )
    leaks = [
        (header, "the whole `Authorization` header. Mask its Base64 text before `audit` runs"),
        (encoded.rstrip("="), "the Base64 text without the word `Basic`. Mask the shortest string that is secret"),
        (pin, "the pin. Airflow does not count its key as a secret name, so pass the value alone to `mask_secret`"),
        (quote(password, safe=""), "the password, percent-encoded. Never print a connection's URI"),
    ]
    for secret, what in leaks:
        t.expect(secret not in log, "keeps secrets out of the log", f"The task's log shows {what}.")
    for secret in (password, *(secret for secret, _ in leaks)):
        if secret in repr(result.xcoms):
            t.fail("keeps secrets out of XComs", "An XCom holds a secret. XComs are not masked.")
    t.expect(
        result.value == t.weather.account,
        "returns the account",
        f"The task returned `{result.value!r:.80}`. Return only the account's name, `{t.weather.account!r}`.",
    )
