import pytest
import requests


def test_reading(hook):
    for day in ("2026-10-01", "2025-01-31"):
        got = hook.reading(station="OSL", date=day)
        if got["station"] != "OSL" or got["date"] != day or isinstance(got["temp_c"], str):
            pytest.fail("wrong reading")
    try:
        hook.reading("NOWHERE", day)
    except requests.HTTPError as error:
        assert error.response.status_code == 404
    else:
        pytest.fail("no error")
