import os

from airflow.providers.http.hooks.http import HttpHook

os.environ["AIRFLOW_CONN_POLAR"] = polar_json("api.weather.test", "parcels", lab.weather.password)
HttpHook("GET", "polar").run("v1/me")
