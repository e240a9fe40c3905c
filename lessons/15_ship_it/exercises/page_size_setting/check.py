NAME = "page_size"


def check(t, page_size):
    size = t.random.randint(2, 49)
    cases = [
        ("reads a number", {"page_size": size}, size),
        ("converts a string", {"page_size": str(size)}, size),
        ("uses the default", {}, 50),
        ("uses the default", {"page_size": None}, 50),
        ("uses the default", {"page_size": ""}, 50),
    ]
    for point, extra, wanted in cases:
        conn_id = t.connection(t.word(), host=t.host("weather"), extra=extra)
        got, error = t.attempt(lambda conn_id=conn_id: page_size(conn_id))
        outcome = f"raised `{error!r:.120}`" if error else f"returned `{got!r:.60}`"
        message = f"With the extra `{extra}`, your function {outcome}. It should return the `int` {wanted}."
        t.expect(isinstance(got, int) and got == wanted, point, message)
