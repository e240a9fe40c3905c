import re

import vcr

NOTE = re.compile(rb'"note": "(\\.|[^"\\])*"')


def hide(body):
    return NOTE.sub(b'"note": ""', body)


def request(r):
    r.headers = {k: v for k, v in r.headers.items() if k.lower() not in ("authorization", "cookie")}
    r.uri = re.sub("api_key=[^&]*", "api_key=x", r.uri)
    r.body = r.body and hide(r.body)
    return r


def response(r):
    r["headers"] = {k: ["x"] if k.lower() == "set-cookie" else v for k, v in r["headers"].items()}
    r["body"]["string"] = hide(r["body"]["string"])
    return r


def make_recorder():
    return vcr.VCR(before_record_request=request, before_record_response=response)
