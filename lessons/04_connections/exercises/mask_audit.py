from urllib.parse import quote

from hooklab.checking import Exercise, Right, Wrong
from hooklab.practice.api import basic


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
        print("audit: signed in as", str(sent.get("Authorization")).split()[-1])

    dag, _ = t.dag(lambda: account_task(conn_id, audit))
    t.expect(
        not t.lookups and not t.wire,
        "is quiet at parse time",
        "A lookup or a request was made while the DAG was being built. Move it inside the task.",
    )
    t.expect(len(dag.tasks) == 1, "makes one task", f"Your function made {len(dag.tasks)} tasks. Make one.")
    run = t.run(dag)
    for looked_up in t.lookups:
        t.expect(
            looked_up == conn_id,
            "uses the connection",
            f"Your task looked up `{looked_up}`, and was given `{conn_id}`. Pass `conn_id` to the hook.",
        )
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
        any("audit: signed in as" in line for line in result.log),
        "keeps the audit's lines",
        "What `audit` printed is missing from the task's log. Let it print, and mask the secrets.",
    )
    leaks = [
        (header, "the whole `Authorization` header. Mask its Base64 text before `audit` runs"),
        (encoded.rstrip("="), "the Base64 text without the word `Basic`. Mask the shortest text that is secret"),
        (pin, "the pin. Airflow does not count its key as a secret name, so pass the value alone to `mask_secret`"),
        (quote(password, safe=""), "the password, percent-encoded. Never print a connection's URI"),
    ]
    for secret, what in leaks:
        t.expect(secret not in log, "keeps the log clean", f"The task's log shows {what}.")
    for secret in (password, *(secret for secret, _ in leaks)):
        t.expect(secret not in repr(result.xcoms), "keeps XComs clean", "An XCom holds a secret. XComs are not masked.")
    t.expect(
        result.value == t.weather.account,
        "returns the account",
        f"The task returned `{result.value!r:.80}`. Return only the account's name, `{t.weather.account!r}`.",
    )


exercise = Exercise(
    id="mask-audit",
    title="An audit that says too much",
    name="account_task",
    text="""
        Another team's function, `audit(response)`, must see your responses. It prints `response.request.headers`, each
        value both whole and split into words, and you cannot change it.

        Write `account_task(conn_id, audit)`. Called inside a DAG, it makes one task. The connection has a login, a
        password, and a secret header in extra, `X-Depot-Pin`.

        - The task gets `v1/me` with that connection, passes the response to `audit` unchanged, and returns the
          `"account"` from its body.
        - What `audit` prints must still reach the task's log.
        - Neither the log nor an XCom gives away the pin or the password, even in an encoded form.
        - Nothing is looked up or requested at parse time.
    """,
    starter="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import task
        from airflow.sdk.log import mask_secret


        def account_task(conn_id, audit):
            @task
            def account():
                raise NotImplementedError

            return account()
    """,
    hints=(
        "Airflow masks the password itself. Which two pieces of text in `response.request.headers` does it not "
        "know about?",
        "Before you call `audit`, call `mask_secret` twice: with the value of `X-Depot-Pin`, and with the part of "
        "`Authorization` that follows `Basic `.",
    ),
    solution="""
        from airflow.providers.http.hooks.http import HttpHook
        from airflow.sdk import task
        from airflow.sdk.log import mask_secret


        def account_task(conn_id, audit):
            @task
            def account():
                response = HttpHook("GET", conn_id).run("v1/me")
                sent = response.request.headers
                mask_secret(sent["Authorization"].removeprefix("Basic "))
                mask_secret(sent["X-Depot-Pin"])
                audit(response)
                return response.json()["account"]

            return account()
    """,
    why="""
        Masking the Base64 text alone covers it with or without `Basic` in front. The masks are set inside the task,
        because each task starts with none, and before `audit`, because a line that is written stays written. This
        still covers only the spellings that you foresaw, so ask the other team to stop printing headers.
    """,
    check=check,
    right=[
        Right(
            code="""
            from base64 import b64encode
            from airflow.providers.http.hooks.http import HttpHook
            from airflow.providers.standard.operators.python import PythonOperator
            from airflow.sdk import Connection
            from airflow.sdk.log import mask_secret

            def work(conn_id, audit):
                c = Connection.get(conn_id)
                mask_secret([b64encode(f"{c.login}:{c.password}".encode()).decode(), *c.extra_dejson.values()])
                response = HttpHook("GET", conn_id).run("v1/me")
                audit(response)
                return response.json()["account"]

            def account_task(conn_id, audit):
                PythonOperator(task_id="me", python_callable=work, op_args=[conn_id, audit])
            """
        ),
        Right(
            code="""
            from airflow.providers.http.operators.http import HttpOperator
            from airflow.sdk.log import mask_secret

            def account_task(conn_id, audit):
                def account(response):
                    for name in ("Authorization", "X-Depot-Pin"):
                        mask_secret(response.request.headers[name].split())
                    audit(response)
                    return response.json()["account"]
                return HttpOperator(task_id="me", http_conn_id=conn_id, method="GET", endpoint="v1/me",
                                    response_filter=account)
            """
        ),
    ],
    wrong=[
        Wrong("without the word `Basic`", change={'.removeprefix("Basic ")': ""}),
        Wrong("pass the value alone", change={'mask_secret(sent["X-Depot-Pin"])': "mask_secret(dict(sent))"}),
        Wrong("before `audit` runs", change={"sent = response": "audit(response); sent = response"}),
        Wrong("Pass `conn_id`", change={'"GET", conn_id': '"GET", "weather"'}),
        Wrong("unchanged", change={"audit(response)": "sent.clear(); audit(response)"}),
        Wrong("XComs are not masked", change={'response.json()["account"]': "dict(sent)"}),
        Wrong("Move it inside the task", change={"    @task": "    HttpHook.get_connection(conn_id)\n    @task"}),
        Wrong(
            "percent-encoded",
            change={"audit(response)": "audit(response); print(HttpHook.get_connection(conn_id).get_uri())"},
        ),
    ],
)
