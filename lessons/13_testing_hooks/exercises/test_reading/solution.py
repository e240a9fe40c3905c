import pytest
import requests


def test_reading(hook):
    reading = hook.reading("BGO", "2026-09-24")
    assert (reading["station"], reading["date"]) == ("BGO", "2026-09-24")
    assert isinstance(reading["temp_c"], int | float)

    with pytest.raises(requests.HTTPError) as caught:
        hook.reading("ATLANTIS", "2026-09-24")
    assert caught.value.response.status_code == 404
