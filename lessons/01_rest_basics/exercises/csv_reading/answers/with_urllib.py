from urllib.parse import quote
from urllib.request import Request, urlopen


def reading_csv(base_url, token, station_id, date):
    url = f"{base_url}/v1/readings?date={date}&station={quote(station_id)}"
    with urlopen(Request(url, headers={"Authorization": f"Bearer {token}", "Accept": "text/csv"})) as body:
        return body.read().decode().strip()
