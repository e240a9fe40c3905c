from hooklab.checking import expect
from hooklab_harness.messages import json_reply
from hooklab_provider.hooks.base import JsonApiHook

NAME = "LockerHook"


def check(t, LockerHook):
    expect.subclass(t, LockerHook, "LockerHook", JsonApiHook)
    key = t.word()

    def lockers(request, original):
        if request.headers.get("x-api-key") != key or "authorization" in request.headers:
            return json_reply({"message": "Unauthorized"}, 401)
        return json_reply({"lockers": []})

    t.intercept("weather", lockers)
    _, error = t.attempt(LockerHook(t.connection(t.word(), host=t.url("weather"), password=key)).lockers)
    for sent in t.wire:
        headers = sent.request.headers
        t.expect("x-api-key" in headers, "sends an X-Api-Key header", "Your request had no `X-Api-Key` header.")
        message = "`X-Api-Key` should hold the connection's password and nothing else, not even `Bearer`."
        t.expect(headers["x-api-key"] == key, "uses the password as the key", message)
        if "authorization" in headers:
            t.fail("leaves out Authorization", "Your request still had an `Authorization` header. Remove it.")
    if error:
        raise error
    t.expect(t.wire, "asks the service", "`lockers()` sent no request. It should send `GET /v1/lockers`.")
