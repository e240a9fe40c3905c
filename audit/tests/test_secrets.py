"""Finding and hiding secrets, with no Airflow and no server."""

import base64
import gzip
import html
import json
import os
import random
import sys
import zlib
from urllib.parse import quote, quote_plus

import pytest

from hooklab_audit.scrubbing import Message, Scrubber
from hooklab_harness.messages import Reply, Request
from hooklab_harness.secrets import Secrets, bodies, found_in, in_connection, in_value, mask
from hooklab_harness.wire import Exchange, masked

KEY = "k3y0123456789abcdefgh"
SEEDS = [int(seed) for seed in os.environ.get("SEED", "0").split(",")]
NAMES = ["token", "accessToken", "client_secret", "password", "api_keys", "jwt", "sessionId", "private_key", "pwd"]
FORM = "application/x-www-form-urlencoded"


def in_json(value):
    return json.dumps(value)[1:-1]


def as_it_is(value):
    return value


# Each layer puts a text inside another format: its templates, and how it escapes what it holds.
JSON = (
    [
        '{"id": 7, "NAME": "VALUE", "note": "DATA"}',
        '\ufeff{\r\n "rows": [{"note": "DATA"}, {"NAME" : "VALUE"}]\r\n}',
        '{"note":"DATA"}\n{"NAME":"VALUE"}\n',
        '{"NAME": ["VALUE"], "NAME": "VALUE", "note": "DATA"}',
        '{"credentials": {"type": "DATA", "value": "VALUE"}}',
        '[{"name": "NAME", "value": "VALUE"}, {"name": "note", "value": "DATA"}]',
        'mutation { login(note: "DATA", NAME: "VALUE") { token: id } }',
    ],
    in_json,
)
XML = (
    [
        '<?xml version="1.0"?><r><note>DATA</note><s:NAME>VALUE</s:NAME></r>',
        "<r><user NAME='VALUE' note=\"DATA\"/></r>",
        '<r><p name="NAME">VALUE</p>\n<NAME>\n  VALUE\n</NAME><note>DATA</note></r>',
    ],
    html.escape,
)
URL = (
    [
        "https://shop.test/a?note=DATA&NAME=VALUE",
        "/callback?NAME=VALUE&NAME=VALUE&note=DATA",
        "https://shop.test/a?note=DATA#NAME=VALUE",
        "note=DATA&user%5BNAME%5D=VALUE",
        "note=DATA&user[NAME]=VALUE",
    ],
    quote_plus,
)
PART = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'.format
MULTIPART = ([PART("note", "DATA") + PART("NAME", "VALUE") + "--b--\r\n"], as_it_is)
WRAPPERS = [('{"next": "VALUE"}', in_json), ("<r><next>VALUE</next></r>", html.escape), ("/a?next=VALUE", quote_plus)]
PACKINGS = [as_it_is, gzip.compress, zlib.compress]


def planted(chance):
    """A function that writes one random message around a value, and a secret to give it."""
    templates, escape = chance.choice([JSON, JSON, XML, URL, MULTIPART])
    data = escape("".join(chance.choices("ab1 /&é😀'", k=9)))
    template = chance.choice(templates).replace("NAME", chance.choice(NAMES)).replace("DATA", data)
    wrappers = chance.sample(WRAPPERS, chance.randrange(3)) if escape is not as_it_is else []

    def message(value):
        text = template.replace("VALUE", escape(value))
        for wrapper, escape_again in wrappers:
            text = wrapper.replace("VALUE", escape_again(text))
        return text

    return message, "Zq7" + "".join(chance.choices("aZ9/+&=@:\"'\\<é%", k=12)) + "x"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_planted_secret_survives_and_the_rest_is_unchanged(seed):
    chance = random.Random(seed)
    for _ in range(1500):
        (message, secret), pack = planted(chance), chance.choice(PACKINGS)
        sent = Message("request 1", "https://shop.test/", [], pack(message(secret).encode()))
        echo = chance.choice([in_json, quote, html.escape, lambda text: base64.b64encode(text.encode()).decode()])
        reply = Message("its reply", "", [], f"You sent {echo(secret)} today".encode())
        scrubber = Scrubber([sent, reply], {}, {})
        scrubbed = [each.without(scrubber.secrets) for each in (sent, reply)]
        assert bodies.text_of(scrubbed[0].body) == message("made-up-secret-000"), message(secret)
        assert scrubbed[1].body.decode() == f"You sent {echo('made-up-secret-000')} today"
        assert not scrubber.leftovers(scrubbed, {})

        exchange = Exchange(Request("POST", sent.url, {}, sent.body), Reply(200, {}, reply.body), "watched", 0)
        [shown] = masked([exchange], Secrets())
        assert shown.request.text.replace("***", "HIDDEN") == message("HIDDEN")
        assert shown.reply.body == b"You sent *** today"


@pytest.mark.parametrize(
    "name, value, expected",
    [
        ("Authorization", f"Bearer {KEY}", "Bearer ***"),
        ("Authorization", f'OAuth oauth_token="{KEY}", oauth_version="1.0"', "OAuth ***"),
        ("Set-Cookie", f"sid={KEY}; Path=/shop; Max-Age=60", "sid=***; Path=/shop; Max-Age=60"),
        ("Cookie", f"a={KEY}; b=short", "a=***; b=***"),
        ("Link", f'</p2?sig={KEY}&page=2>; rel="next"', '</p2?sig=***&page=2>; rel="next"'),
        ("Location", f"/cb;jsessionid={KEY}?code={KEY}x&page=2", "/cb;jsessionid=***?code=***&page=2"),
        ("", f"https://me:{KEY}@shop.test/?key={KEY}x", "https://me:***@shop.test/?key=***"),
        ("Access-Control-Allow-Credentials", "true", "true"),
    ],
)
def test_a_header_or_url_loses_only_its_secret(name, value, expected):
    assert Secrets().hide_value(name, value) == expected


def scrubbed(body, content_type="", connections=None, url=""):
    message = Message("it", url, [("Content-Type", content_type)], body)
    return message.without(Scrubber([message], connections or {}, {}).secrets).body


@pytest.mark.parametrize(
    "data",
    [
        dict.fromkeys(("nextPageToken", "next_token", "Idempotency-Key", "continuation-token", "key", "s3_key"), KEY),
        {"project_key": "OPS", "token_url": "https://shop.test/token", "token_type": "Bearer", "author": KEY},
        {"requires_auth": "0", "two_factor_auth": "false", "token": None, "max_tokens": 100, "credential_id": "12"},
        {"auth": {"enabled": True, "method": "oauth2", "expires_at": "2026-10-01T00:00:00Z", "user": "ada"}},
    ],
)
def test_ordinary_data_stays(data):
    assert json.loads(scrubbed(json.dumps(data).encode())) == data


def test_a_short_secret_is_replaced_only_where_it_stands_and_a_number_stays_a_number():
    data = {"token": "ETH", "pair": "ETH/USD", "base": "ETH", "pin": 4321, "total": 4321, "auth": "client_credentials"}
    changed = {"token": "made-up-secret-000", "pin": 999000000000001, "auth": "made-up-secret-002"}
    data["grant"] = "client_credentials"
    assert json.loads(scrubbed(json.dumps(data).encode())) == data | changed


def test_a_short_password_is_replaced_where_a_request_sends_it_and_not_in_the_data():
    connections, body = {"shop": {"password": "Oslo"}}, b'{"city": "Oslo", "note": "Oslo is cold"}'
    assert scrubbed(body, connections=connections) == body
    assert scrubbed(b"p=Oslo&q=Oslo+is", FORM, connections, "https://shop.test/") == b"p=made-up-secret-000&q=Oslo+is"


def test_a_form_written_by_hand_and_utf16_are_read():
    assert scrubbed(b"password=two words#1&a=b", FORM) == b"password=made-up-secret-000&a=b"
    assert scrubbed("<token>abc</token>".encode("utf-16")).decode("utf-16") == "<token>made-up-secret-000</token>"


@pytest.mark.parametrize(
    "connection",
    [
        {"password": f"https://hooks.test/services/T1/B1/{KEY}"},
        {"host": f"https://user:{KEY}@shop.test"},
        {"extra": {"webhook_endpoint": f"webhooks/123456789012345678/{KEY}"}},
        {"extra": {"dsn": f"postgresql://user:{KEY}@db.test/db"}},
        {"extra": {"keyfile_dict": json.dumps({"private_key": KEY})}},
        {"extra": {"headers": {"Authorization": f"Bearer {KEY}"}}},
        *({"extra": {name: KEY}} for name in ("pagerduty_api_key", "pageAccessToken", "DD-APPLICATION-KEY", "key")),
    ],
)
def test_a_secret_is_found_wherever_a_connection_keeps_it(connection):
    assert {secret for _, secret in in_connection(connection)} == {KEY}
    connection = {"extra": {}} | connection
    replaced = Scrubber([], {"shop": connection}, {}).connection(connection)
    assert json.dumps(replaced) == json.dumps(connection).replace(KEY, "made-up-secret-000")


def test_each_secret_in_a_header_with_several_is_found():
    assert KEY in in_value("Authorization", f'OAuth oauth_token="{KEY}", oauth_version="1.0"')


@pytest.mark.parametrize("written", [r"k3y\/0123456789\u002B\u003d", "k3y%2f0123456789%2b%3D", "k3y/0123456789+="])
def test_a_secret_is_found_and_masked_however_it_is_escaped(written):
    secret, text = "k3y/0123456789+=", f"a {written} b"
    assert found_in(text, [secret, "other"]) == {secret} and mask(text, ["k3y", secret]) == "a *** b"


@pytest.mark.parametrize("before", ["", "a", "me", "me:"])
def test_a_secret_is_found_inside_longer_base64(before):
    assert found_in(base64.urlsafe_b64encode(f"{before}{KEY}:more".encode()).decode(), [KEY]) == {KEY}


def lines_run(call):
    """Counts steps of Python, which unlike seconds are the same on every run."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(None)
    return count


def test_the_work_grows_in_step_with_the_number_of_secrets():
    def work(rows):
        body = json.dumps([{"token": f"eyJhbGciOiJIUzI1NiJ9.{row:09}"} for row in range(rows)]).encode()
        return lines_run(lambda: scrubbed(body))

    assert work(800) < 4.5 * work(200)


@pytest.mark.parametrize(
    "piece", ['"', '\\"', "<a ", "<a>", "</a>", "<a b='", "[", "a=", "?a", "://a:", "--a\n", "%41", "a"]
)
def test_a_long_malformed_body_is_read_and_left_alone(piece):
    body = b"</z>" * (piece[0] == "<") + piece.encode() * 50_000
    assert scrubbed(body) == body
