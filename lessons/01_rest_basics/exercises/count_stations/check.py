from hooklab.checking import brief

from .._calls import call

NAME = "count_stations"


def check(t, count_stations):
    for point, page_sizes in (
        ("counts a list of ordinary pages", [5, 5, t.random.randint(1, 4)]),
        ("continues after a short page", [5, 2, t.random.randint(1, 4)]),
        ("continues after an empty page", [5, 0, t.random.randint(1, 4)]),
        ("stops at a full last page", [5, 5]),
    ):
        t.fresh()
        wanted = sum(page_sizes)
        t.weather.stations, t.weather.page_caps = [t.station() for _ in range(wanted)], list(page_sizes)
        got = call(t, count_stations)
        t.expect(
            got == wanted,
            point,
            f"The pages held {page_sizes} stations, which makes {wanted}. You returned `{brief(got)}`. "
            "Stop when the cursor is `None`, and only then.",
        )
