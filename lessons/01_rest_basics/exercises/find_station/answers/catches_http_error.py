import requests


def find_station(base_url, token, station_id):
    with requests.Session() as session:
        session.headers["authorization"] = "bearer " + token
        try:
            response = session.get(base_url + "/v1/stations/" + station_id)
            response.raise_for_status()
        except requests.HTTPError as error:
            if error.response.status_code != 404:
                raise RuntimeError("no luck") from error
        else:
            return response.json()
