"""`lab.weather` and its kin: an API's base URL, its practice credentials, and its controls."""

import json
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

from hooklab.errors import CourseError
from hooklab.lab.traffic import Traffic
from hooklab.practice.api import CONTROL_PATH, Api
from hooklab.practice.faults import Unreliable
from hooklab_harness.messages import Request


class Remote:
    def __init__(self, api: Api, traffic: Traffic) -> None:
        self.url = f"https://{api.host}"
        vars(self).update(api.addresses(self.url) | api.credentials | api.landmarks)
        vars(self).update({name: self._control(api, name, traffic) for name in api.controls()})

    def _control(self, api: Api, name: str, traffic: Traffic) -> Callable[..., Any]:
        @wraps(getattr(api, name))
        def send(*args: Any, **kwargs: Any) -> Any:
            try:
                body = json.dumps(signature(send).bind(*args, **kwargs).arguments, default=str).encode()
            except TypeError as error:
                raise CourseError(f"{name}: {error}. It takes: {', '.join(signature(send).parameters)}.") from None
            reply = traffic.respond(api.name, Request("POST", self.url + CONTROL_PATH + name, body=body))
            if reply.status != 200:
                raise CourseError(f"{name}: {reply.json['error']}")
            if hasattr(Unreliable, name):
                written = [*map(repr, args), *(f"{key}={value!r}" for key, value in kwargs.items())]
                traffic.note_plan(api.name, f"lab.{api.name}.{name}({', '.join(written)})")
            return reply.json["result"]

        return send
