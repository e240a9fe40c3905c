from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'assert isinstance(reading["temp_c"], int | float)': 'assert -90 < reading["temp_c"] < 60'}),
    Right(file="another_way"),
    Right(change={'hook.reading("ATLANTIS", "2026-09-24")': 'hook.reading("ATLANTIS")'}),
    Right(change={'hook.reading("BGO", "2026-09-24")': 'hook.reading("BGO", date="2026-09-24", api_key="made-up")'}),
]
WRONG = [
    Wrong(
        "passes on correct code",
        "The temperature is new each time",
        change={'assert isinstance(reading["temp_c"], int | float)': 'assert reading["temp_c"] == -77'},
    ),
    Wrong("passes on correct code", "status_code == 400`.", change={"== 404": "== 400"}),
    Wrong("passes on correct code", "DID NOT RAISE", change={"ATLANTIS": "OSL"}),
    Wrong(
        "passes on correct code",
        "Skipped",
        change={'assert isinstance(reading["temp_c"], int | float)': 'pytest.skip("later")'},
    ),
    Wrong(
        "passes on a rewrite",
        "second right hook",
        change={"pytest.raises(requests.HTTPError)": 'pytest.raises(requests.HTTPError, match="404 Client Error")'},
    ),
    Wrong(
        "passes on a rewrite",
        "second right hook",
        change={
            ('assert isinstance(reading["temp_c"], int | float)'): (
                'assert isinstance(reading["temp_c"], int | float); assert hook._request'
            )
        },
    ),
    Wrong("passes on a rewrite", "`temp_c` of `0`", change={"int | float": "float"}),
    Wrong(
        "passes on a rewrite",
        "`temp_c` of `0`",
        change={
            ('assert isinstance(reading["temp_c"], int | float)'): (
                'assert isinstance(reading["temp_c"], int | float) and reading["temp_c"]'
            )
        },
    ),
    Wrong(
        "passes on correct code",
        "counts as false",
        change={"assert caught.value.response.status_code == 404": "assert caught.value.response"},
    ),
    Wrong(
        "catches the bug 'no date'",
        "leaves the date out",
        change={
            ('-09-24") assert (reading["station"], reading["date"]) == ("BGO", "2026-09-24"'): (
                '-10-01")\nassert (reading["station"], reading["date"]) == ("BGO", "2026-10-01"'
            ),
            'hook.reading("ATLANTIS", "2026-09-24")': 'hook.reading("ATLANTIS", "2026-10-01")',
        },
    ),
    Wrong(
        "catches the bug 'string'",
        "as a string",
        change={'assert isinstance(reading["temp_c"], int | float)': 'assert "temp_c" in reading'},
    ),
    Wrong(
        "catches the bug 'wrong exception'",
        "`AirflowException`",
        change={
            "pytest.raises(requests.HTTPError)": "pytest.raises(Exception)",
            "assert caught.value.response.status_code == 404": "pass",
        },
    ),
    Wrong(
        "catches the bug 'no response'",
        "no response in it",
        change={
            "assert caught.value.response.status_code == 404": "    assert caught.value.response.status_code == 404"
        },
    ),
    Wrong(
        "catches the bug 'swallows errors'",
        "returns `None`",
        change={
            "with pytest.raises(requests.HTTPError) as caught:": "try:",
            "assert caught.value.response.status_code == 404": "except requests.HTTPError: pass",
        },
    ),
    Wrong(
        "catches the bug 'wrong station'",
        "Assert on the `station`",
        change={'(reading["station"], reading["date"]) == ("BGO", "2026-09-24")': 'reading["date"] == "2026-09-24"'},
    ),
    Wrong("catches the bug 'wrong status'", "400, and not 404", change={".status_code == 404": " is not None"}),
    Wrong("catches the bug 'wrong status'", "400, and not 404", change={"== 404": ">= 400"}),
]
