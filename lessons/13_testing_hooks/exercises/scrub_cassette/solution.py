import json

import vcr


def hide_note(item):
    return item | {"note": "HIDDEN"} if "note" in item else item


def scrub(response):
    response["headers"].pop("set-cookie", None)
    try:
        body = json.loads(response["body"]["string"], object_hook=hide_note)
    except ValueError:  # CSV, or no body
        return response
    response["body"]["string"] = json.dumps(body).encode()
    return response


def make_recorder():
    return vcr.VCR(
        filter_headers=["authorization", "cookie"],
        filter_query_parameters=["api_key"],
        filter_post_data_parameters=["note"],
        before_record_response=scrub,
    )
