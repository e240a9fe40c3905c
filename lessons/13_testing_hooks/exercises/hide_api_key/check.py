import requests
import vcr

NAME = "safe_recorder"


def check(t, safe_recorder):
    recorder = safe_recorder()
    t.expect(isinstance(recorder, vcr.VCR), "returns a recorder", f"Return a `vcr.VCR`, not `{recorder!r:.80}`.")
    key, path = t.word() + t.word(), t.folder / "tape.yaml"
    headers = {"Authorization": f"Bearer {t.weather.token}"}
    with recorder.use_cassette(str(path), record_mode="once"):
        requests.get(f"{t.url('weather')}/v1/readings?station=OSL&api_key={key}", headers=headers, timeout=10)
    saved = path.read_text() if path.exists() else ""
    if "station=OSL" not in saved:
        t.fail("keeps the other query parameters", "The cassette has lost `station=OSL`. Remove only the secrets.")
    t.expect(
        t.weather.token not in saved, "removes the token", "The cassette holds the `Authorization` header's token."
    )
    t.expect(key not in saved, "removes the API key", "The cassette still holds the query parameter `api_key`.")
