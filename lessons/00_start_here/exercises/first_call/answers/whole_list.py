from airflow.providers.http.hooks.http import HttpHook


def city_of(station_id):
    page = HttpHook(method="GET", http_conn_id="weather").run("/v1/stations?limit=100").json()
    return {station["id"]: station["city"] for station in page["stations"]}[station_id]
