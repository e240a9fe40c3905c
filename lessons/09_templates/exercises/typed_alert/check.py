import json
from datetime import timedelta

from airflow.sdk import Param

from .._runs import early_january, expect_rendered, parse

NAME = "alert_task"


def check(t, alert_task):
    for native in (False, True):
        t.fresh()
        station = t.station(f"{t.random.randint(10, 99)}E{t.random.randint(1, 9)}" if native else None)["id"]
        below_c, day = 0 if native else t.random.randint(-20, 5) + 0.25, early_january(t)
        params = {"station": Param("OSL", type="string"), "below_c": Param(9, type="number")}
        dag = parse(t, alert_task, params=params, render_template_as_native_obj=native)
        other_days = day - timedelta(days=1), day + timedelta(days=1)  # its interval, which ends at its run_after
        chosen = {"station": station, "below_c": below_c}
        run = t.run(dag, logical_date=str(day), data_interval=tuple(map(str, other_days)), params=chosen)
        lead = f"With the DAG's native rendering {'on' if native else 'off'},"
        wanted = {"station": station, "below_c": below_c, "note": f"{day:%Y%m%d}"}
        posts = [sent.request for sent in t.wire if sent.request.method == "POST"]
        for request in posts:
            body = request.body.decode(errors="replace")
            try:
                got = json.loads(body)
            except ValueError:
                got = None
            why = " Native rendering makes a dict of a JSON string." if native else ""
            t.expect(
                isinstance(got, dict),
                "sends JSON",
                f"{lead} the body was `{body:.120}`, which is not a JSON object.{why} A dict in `data` goes as a form.",
            )
            for name, value in wanted.items():
                t.expect(name in got, "sends the values", f"{lead} the body was `{body:.120}`, with no `{name}`.")
                if isinstance(got[name], str):
                    unrendered = "Neither the body of a `@task` nor `request_kwargs` is a template field."
                    expect_rendered(t, got[name], f"`{name}` arrived as", unrendered)
                why = ""
                if str(got[name]) == str(value):
                    why = " Native rendering makes a number of digits." if native else " Rendering makes a string."
                    why = why if native or name == "below_c" else " It should be a string."
                elif native and name == "station" and str(got[name]) == str(float(station)):
                    why = " Native rendering read the id as a number, and `str` cannot undo that."
                point = "keeps the types" if why else "sends the values"
                if got[name] in [f"{other:%Y%m%d}" for other in other_days]:
                    why = " Use the logical date, which need not be `run_after` or either end of the interval."
                t.expect(
                    got[name] == value,
                    point,
                    f"{lead} `{name}` arrived as `{got[name]!r:.80}`, and should be `{value!r}`.{why}",
                )
        for task in run.tasks.values():
            if "expected str instance" in task.error:
                t.fail(
                    "renders the template",
                    f"{lead} the task failed with `{task.error}`. When only the task turns native rendering off, "
                    "Airflow cannot render a number. Add `| string` to that expression, or take the value from the "
                    "context.",
                )
        t.succeeded(run)
        t.expect(
            len(t.weather.alerts) == 1,
            "creates one alert",
            f"{lead} the run created {len(t.weather.alerts)} alerts. It should create one.",
        )
