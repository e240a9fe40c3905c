from hooklab.checking import Right, Wrong

BODY = '\'{"note": {{ ("Desk: " ~ params.note) | tojson }}}\''

RIGHT = [
    Right(change={BODY: '\'{{ {"note": "Desk: " + params.note} | tojson }}\''}),
    Right(
        change={
            BODY: '\'{"note": "Desk: {{ (params.note | tojson)[1:-1] }}"}\'',
            '"v1/': '"/v1/',
        }
    ),
    Right(
        change={
            BODY: "lambda context, jinja_env: json.dumps({'note': 'Desk: ' + context['params']['note']})",
            "from airflow": "import json\nfrom airflow",
        }
    ),
]
WRONG = [
    Wrong(
        "puts the alert's id in the path", "Percent-encode the id", change={" | urlencode | replace('/', '%2F')": ""}
    ),
    Wrong("puts the alert's id in the path", "leaves `/` alone", change={" | replace('/', '%2F')": ""}),
    Wrong(
        "puts the alert's id in the path",
        "encoded twice",
        change={"urlencode | replace('/', '%2F')": "replace('/', '%2F') | urlencode"},
    ),
    Wrong(
        "sends valid JSON",
        "not JSON",
        change={
            BODY: "json.dumps({'note': 'Desk: {{ params.note }}'})",
            "from airflow": "import json\nfrom airflow",
        },
    ),
    Wrong("sends valid JSON", "not JSON", change={'("Desk: " ~ params.note)': '"Desk: " ~ params.note'}),
    Wrong(
        "sends valid JSON",
        "not JSON",
        change={BODY: "{'note': 'Desk: {{ params.note }}'}"},
    ),
    Wrong("sends the note unchanged", "should mean", change={"~ params.note": "~ params.note | trim"}),
    Wrong("uses PATCH", "The task sent POST", change={'method="PATCH",': ""}),
    Wrong("sets Content-Type", "no header says so", change={'headers={"Content-Type": "application/json"},': ""}),
    Wrong(
        "puts the alert's id in the path", "Percent-encode the id", change={"params.alert |": "params.alert | trim |"}
    ),
    Wrong("sends valid JSON", "not JSON", file="escapes_by_hand"),
]
