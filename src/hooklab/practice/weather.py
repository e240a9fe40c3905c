"""The weather practice API: an invented service with the habits of a typical REST API."""

import datetime
from typing import Any

from hooklab.practice.api import Api, basic, route
from hooklab.practice.faults import Refusal, control
from hooklab_harness.messages import Reply, Request, json_reply, phrase

Json = dict[str, Any]
TODAY = "2026-10-01"
STATIONS = (
    "AMS,Amsterdam,NL;BGO,Bergen,NO;BER,Berlin,DE;CPH,Copenhagen,DK;DUB,Dublin,IE;GOT,Gothenburg,SE;"
    "HAM,Hamburg,DE;HEL,Helsinki,FI;OFA,O'Fallon,US;OSL,Oslo,NO;STO,Stockholm,SE;TOS,Tromsø,NO"
)
ALERT_FIELDS = {"station": str, "below_c": (int, float), "note": str, "notify": dict}


class Weather(Api):
    name = "weather"
    host = "api.weather.test"
    conn_type = "http"
    user = "parcels"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.token = "wx_" + self.digest("token")[:20]
        self.password = "pw_" + self.digest("password")[:14]
        self.account = f"parcel-co-{self.digest('account')[:4]}"
        rows = (row.split(",") for row in STATIONS.split(";"))
        self.stations: list[Json] = [{"id": id, "city": city, "country": country} for id, city, country in rows]
        self.page_caps: list[int] = []  # the most that the first, second, ... page may hold
        self.cursor_texts: list[str] = []  # the cursors that lead to the second, third, ... page
        self.cursors: dict[str, tuple[int, int]] = {}  # cursor: (page number, offset)
        self.alerts: dict[str, Json] = {}
        self.alerts_made = 0
        self.idempotent: dict[str, Json] = {}
        self.subscriptions: list[Json] = []
        self.reports: dict[str, Json] = {}
        self.report_polls = 2
        self.forecasts: dict[str, int] = {TODAY: 0}  # date: how many more requests will find it missing

    @property
    def credentials(self) -> dict[str, str]:
        return {"token": self.token, "password": self.password}

    @property
    def connections(self) -> dict[str, dict[str, str]]:
        return {"weather": {"login": self.user, "password": self.password}, "weather_token": {"password": self.token}}

    def authenticate(self, request: Request) -> None:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        accepted = (f"Bearer {self.token}", basic(self.user, self.password))
        if self.revoked or f"{scheme.title()} {secret}" not in accepted:
            message = {
                "": "Send a Bearer token, or a user name and password with Basic.",
                "Bearer": "This token is not valid.",
                "Basic": "This user name and password are not valid.",
            }.get(scheme.title(), "The Authorization header must start with Bearer or Basic.")
            raise Refusal(401, message, headers={"WWW-Authenticate": "Bearer, Basic"})

    def refuse(self, refusal: Refusal) -> Reply:
        return json_reply({"error": refusal.message or phrase(refusal.status)}, refusal.status, refusal.headers)

    @route("GET", "/v1/me")
    def me(self, request: Request) -> Json:
        return {"account": self.account, "plan": "practice"}

    @route("GET", "/v1/stations")
    def list_stations(self, request: Request) -> Json:
        query = request.query
        limit = query.get("limit", "5")
        if limit not in map(str, range(1, 101)):
            raise Refusal(400, "limit must be a whole number from 1 to 100.")
        if "cursor" in query and query["cursor"] not in self.cursors:
            raise Refusal(400, f"This cursor is not one that the API gave out: {query['cursor']}")
        page, offset = self.cursors[query["cursor"]] if "cursor" in query else (0, 0)
        found = [s for s in self.stations if all(query.get(key, s[key]) == s[key] for key in ("city", "country"))]
        end = offset + min([int(limit), *self.page_caps[page : page + 1]])
        cursor = None
        if end < len(found) or page + 1 < len(self.page_caps):
            cursor = (self.cursor_texts[page:] or [f"c{self.digest(page, end)[:6]}+{page + 2}="])[0]
            self.cursors[cursor] = page + 1, end
        return {"stations": found[offset:end], "next_cursor": cursor}

    @route("GET", "/v1/stations/{id}")
    def get_station(self, request: Request, id: str) -> Json:
        return self.station(id)

    @route("GET", "/v1/readings")
    def get_reading(self, request: Request) -> Json | Reply:
        if "station" not in request.query:
            raise Refusal(400, "The query needs a station, as in ?station=OSL.")
        reading = self.reading(request.query["station"], request.query.get("date", TODAY))
        if request.headers.get("accept") != "text/csv":
            return reading
        table = f"{','.join(reading)}\n{','.join(map(str, reading.values()))}\n"
        return Reply(200, {"Content-Type": "text/csv; charset=utf-8"}, table.encode())

    @route("GET", "/v1/alerts")
    def list_alerts(self, request: Request) -> Json:
        return {"alerts": list(self.alerts.values())}

    @route("POST", "/v1/alerts")
    def create_alert(self, request: Request) -> Reply:
        fields, key = self._alert_fields(_json_object(request)), request.headers.get("idempotency-key")
        alert = self.idempotent.get(key or "")
        if alert is None:
            self.alerts_made += 1
            alert = {"id": self.alerts_made, **fields}
            self.alerts[str(alert["id"])] = alert
            if key:
                self.idempotent[key] = alert
        elif alert != {"id": alert["id"], **fields}:
            raise Refusal(409, "This Idempotency-Key was already used for a different alert.")
        return json_reply(alert, 201, {"Location": f"/v1/alerts/{alert['id']}"})

    @route("GET", "/v1/alerts/{id}")
    def get_alert(self, request: Request, id: str) -> Json:
        if id not in self.alerts:
            raise Refusal(404, f"There is no alert {id}.")
        return self.alerts[id]

    @route("PUT", "/v1/alerts/{id}")
    def replace_alert(self, request: Request, id: str) -> Json:
        self.alerts[id] = {"id": self.get_alert(request, id)["id"], **self._alert_fields(_json_object(request))}
        return self.alerts[id]

    @route("PATCH", "/v1/alerts/{id}")
    def change_alert(self, request: Request, id: str) -> Json:
        old = self.get_alert(request, id)
        self.alerts[id] = {"id": old["id"], **self._alert_fields(old | _json_object(request))}
        return self.alerts[id]

    @route("DELETE", "/v1/alerts/{id}")
    def delete_alert(self, request: Request, id: str) -> Reply:
        self.get_alert(request, id)
        del self.alerts[id]
        return Reply(204)

    @route("POST", "/v1/subscriptions")
    def subscribe(self, request: Request) -> Reply:
        if request.media_type != "application/x-www-form-urlencoded":
            raise Refusal(415, "This endpoint takes a form: Content-Type must be application/x-www-form-urlencoded.")
        if sorted(request.form) != ["email", "station"]:
            raise Refusal(400, "The form needs exactly two fields: station and email.")
        self.station(request.form["station"], 400)
        self.subscriptions.append(request.form)
        return json_reply(request.form, 201)

    @route("POST", "/v1/reports")
    def order_report(self, request: Request) -> Reply:
        id = str(len(self.reports) + 1)
        station = self.station(str(_json_object(request).get("station")), 400)["id"]
        self.reports[id] = {"station": station, "polls": self.report_polls, "ends": "done"}
        return json_reply({"id": int(id), "state": "running"}, 202, {"Location": f"/v1/reports/{id}"})

    @route("GET", "/v1/reports/{id}")
    def get_report(self, request: Request, id: str) -> Json:
        if (report := self.reports.get(id)) is None:
            raise Refusal(404, f"There is no report {id}.")
        if report["polls"]:
            report["polls"] -= 1
            return {"id": int(id), "state": "running"}
        result = {"reading": self.reading(report["station"], TODAY)} if report["ends"] == "done" else {}
        return {"id": int(id), "state": report["ends"], **result}

    @route("GET", "/v1/forecasts/{date}")
    def get_forecast(self, request: Request, date: str) -> Json:
        if self.forecasts.get(_date(date)) == 0:
            coldest = min((self.reading(s["id"], date) for s in self.stations), key=lambda r: r["temp_c"])
            return {"date": date, "coldest": coldest["station"], "temp_c": coldest["temp_c"]}
        if date in self.forecasts:
            self.forecasts[date] -= 1
        raise Refusal(404, f"The forecast for {date} is not published yet.")

    @control
    def publish_forecast(self, date: str, *, after: int = 0) -> None:
        """Publish a day's forecast once `after` more requests for it have found it missing."""
        self.forecasts[datetime.date.fromisoformat(date).isoformat()] = max(0, after)

    @control
    def shorten_pages(self, sizes: list[int]) -> None:
        """Put at most so many stations on the first, second, ... page. A size of 0 gives an empty page."""
        self.page_caps = [max(0, int(size)) for size in sizes]

    def station(self, id: str, status: int = 404) -> Json:
        for station in self.stations:
            if station["id"] == id:
                return station
        raise Refusal(status, f"There is no station {id}.")

    def reading(self, station: str, date: str = TODAY) -> Json:
        """The made-up weather of one station on one day."""
        dice = int(self.digest(self.station(station)["id"], _date(date)), 16)
        return {"station": station, "date": date, "temp_c": (dice % 220 - 80) / 10, "wind_kmh": dice // 220 % 60}

    def _alert_fields(self, sent: Json) -> Json:
        fields: Json = {"station": None, "below_c": None, "note": "", "notify": {}} | sent
        fields.pop("id", None)
        for name, value in fields.items():
            if name not in ALERT_FIELDS:
                raise Refusal(400, f"An alert has no field {name}. It has: {', '.join(ALERT_FIELDS)}.")
            if not isinstance(value, ALERT_FIELDS[name]) or isinstance(value, bool):  # type: ignore[arg-type]
                kind = {"below_c": "a number", "notify": "an object"}.get(name, "text")
                raise Refusal(400, f"{name} is required." if name not in sent else f"{name} must be {kind}.")
        self.station(str(fields["station"]), 400)
        return fields


def _json_object(request: Request) -> Json:
    if request.media_type != "application/json":
        raise Refusal(415, "This endpoint takes JSON: Content-Type must be application/json.")
    if not isinstance(body := request.json, dict):
        raise Refusal(400, "The body is not a JSON object.")
    return body


def _date(text: str) -> str:
    try:
        if datetime.date.fromisoformat(text).isoformat() == text:
            return text
    except ValueError:
        pass
    raise Refusal(400, f"A date looks like {TODAY}, and this one is: {text}")
