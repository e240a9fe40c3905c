from airflow.providers.http.operators.http import HttpOperator


def next_page(response):
    cursor = response.json()["next_cursor"]
    return None if cursor is None else {"data": {"cursor": cursor}}


def cities(responses):
    pages = [response.json()["stations"] for response in responses]
    return [station["city"] for page in pages for station in page]


def cities_task(country):
    return HttpOperator(
        task_id="cities",
        http_conn_id="weather",
        method="GET",
        endpoint="v1/stations",
        data={"country": country},
        pagination_function=next_page,
        response_filter=cities,
    )
