from hooklab.checking import Right, Wrong

RIGHT = [
    Right(
        change={
            "with DAG(": "import datetime\nwith DAG(",
            '"@daily"': '"@daily", start_date=datetime.datetime(2026, 12, 1)',
        }
    ),
    Right(
        change={
            '"@daily"': '"0 0 * * *"',
            "from airflow.sdk import DAG, task": "from airflow import DAG; from airflow.sdk import task",
        }
    ),
    Right(
        change={
            'http_conn_id="weather",': "",
            'schedule="@daily"': 'schedule="@daily", default_args={"http_conn_id": "weather"}',
        }
    ),
    Right(file="dag_decorator"),
]
WRONG = [
    Wrong(
        "gives no warning",
        "still works, but warns",
        change={"import DAG, task": "import DAG; from airflow.decorators import task"},
    ),
    Wrong(
        "runs",
        "cannot import name 'SimpleHttpOperator'",
        change={
            ".http.operators.http import HttpOperator": ".http.operators.http import SimpleHttpOperator",
            "fetch = HttpOperator(": "fetch = SimpleHttpOperator(",
        },
    ),
    Wrong("runs", "schedule_interval", change={"schedule=": "schedule_interval="}),
    Wrong("keeps the schedule", "should still be `@daily`", change={', schedule="@daily"': ""}),
    Wrong("names the connection", "Name the connection", change={'http_conn_id="weather",': ""}),
    Wrong("keeps the tasks", "Keep `fetch` and `advise`", change={'task_id="fetch"': 'task_id="weather"'}),
    Wrong("gives the right advice", "At 0.0 degrees", change={"temp_c < 0": "temp_c <= 0"}),
    Wrong("asks about the station", "never asked for that station", change={"{station_id}": "OSL"}),
    Wrong("gives the right advice", "At -0.1 degrees", change={"temp_c < 0": "int(temp_c) < 0"}),
    Wrong(
        "gives no warning",
        "still works, but warns",
        change={"@task": "from airflow.operators.python import PythonOperator\n@task"},
    ),
]
