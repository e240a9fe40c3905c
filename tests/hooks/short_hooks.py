"""For any drill, the hook that someone would write on JsonApiHook after reading its docs."""

import re

from jinja2 import StrictUndefined, Template

SIGN_IN = {
    "KeyHeader": 'return Credentials({"{{ d.auth.header }}": connection.password})',
    "KeyAsUser": 'return Credentials.basic(connection.password, "")',
    "KeyInQuery": 'return Credentials.in_query("{{ d.auth.parameter }}", connection.password)',
    "OAuthInForm": """login, secret = connection.login, connection.password
        return self.client_credentials("oauth/token", login, secret, in_form=True)""",
    "OAuthWithAudience": """login, secret = connection.login, connection.password
        fields = {"audience": "{{ d.auth.audience }}"}
        return self.client_credentials("oauth/token", login, secret, fields=fields)""",
    "Signature": r"""def sign(request):
            timestamp, body = str(int(time.time())), request.body or b""
            message = f"{timestamp}\n{request.method}\n{request.path_url}\n".encode()
            message += body.encode() if isinstance(body, str) else body
            signature = hmac.new(connection.password.encode(), message, "sha256")
            request.headers["X-Key-Id"] = connection.login
            request.headers["X-Timestamp"] = timestamp
            request.headers["X-Signature"] = signature.hexdigest()

        return Credentials.signing(sign)""",
    "Bearer": "",
}
PAGINATION = {
    "Cursor": 'Cursor("{{ p.sent }}", "{{ p.given }}")',
    "PageNumbers": 'PageNumber(total_pages="meta.total_pages", first={{ p.first }})',
    "Offset": 'Offset("{{ p.skip }}", total="total")',
    "LastId": 'LastId("{{ p.after }}", "{{ d.id_field }}")',
    "NextUrl": 'NextUrl("links.next")',
    "LinkHeader": "LinkHeader()",
    "GraphQLConnection": 'Cursor("variables.after", f"{info}.endCursor", f"{info}.hasNextPage")',
}
HOOK = """
{% if auth == "Signature" %}
import hmac
import time
{% endif %}
{% if d.repeats.has_key %}
import uuid
{% endif %}

from hooklab_provider.exceptions import ApiError
from hooklab_provider.hooks.base import Complaint, Credentials, JsonApiHook
from hooklab_provider.hooks.pagination import {{ style.partition("(")[0] }}
{% if d.is_graphql %}

FIELDS = "{ {{ d.record_fields | join(" ") }} }"
PAGE = "{ nodes " + FIELDS + " pageInfo { hasNextPage endCursor } }"
LIST = "query ($after: String) { {{ d.plural }}(first: {{ d.max_page }}, after: $after) " + PAGE + " }"
GET = "query ($id: ID!) { one: {{ d.noun }}(id: $id) " + FIELDS + " }"
CREATE = "mutation ($new: {{ d.noun.title() }}Input!) { one: create{{ d.noun.title() }}(input: $new) " + FIELDS + " }"
{% endif %}


class DrillHook(JsonApiHook):
{% if sign_in %}
    def sign_in(self, connection):
        {{ sign_in }}

{% endif %}
{% if d.is_graphql %}
    def complaint(self, response, body):
        for error in body.get("errors", []):
            return Complaint(error["message"], error["extensions"]["code"])

{% elif d.errors.is_in_200 %}
    def complaint(self, response, body):
        if body.get("ok") is False:
            return Complaint(body["message"], body["error"])

{% endif %}
{% if d.limit.status == 200 %}
    def asked_wait(self, response, body):
{% if d.is_graphql %}
        for error in body.get("errors", []):
            return error["extensions"].get("retry_in")
{% else %}
        return body.get("retry_in")
{% endif %}

{% endif %}
    def get_record(self, record_id):
        try:
{% if d.is_graphql %}
            body = {"query": GET, "variables": {"id": record_id}}
            return self.request("POST", "{{ d.path }}", json=body, safe=True)["data"]["one"]
{% else %}
            return self.request("GET", f"{{ d.path }}/{record_id}"){{ unwrap }}
{% endif %}
        except ApiError as error:
            if {{ 'error.code == "' ~ d.errors.gone ~ '"' if d.errors.is_in_200 else "error.status == 404" }}:
                return None
            raise

    def list_records(self):
{% if d.is_graphql %}
        info = "data.{{ d.plural }}.pageInfo"
        style = {{ style }}
        options = {"method": "POST", "json": {"query": LIST}, "safe": True}
        return self.paginate("{{ d.path }}", style, "data.{{ d.plural }}.nodes", **options)
{% else %}
        style = {{ style }}
        params = {"{{ p.size }}": {{ d.max_page }}}
        return self.paginate("{{ d.path }}", style, "{{ d.list_key }}", params=params)
{% endif %}

    def create_record(self, fields):
{% if d.repeats.field %}
        fields = fields | {"{{ d.repeats.field }}": str(uuid.uuid4())}
{% elif d.repeats.header %}
        headers = {"{{ d.repeats.header }}": str(uuid.uuid4())}
{% endif %}
        options = { {{- '"headers": headers, ' if d.repeats.header }}"safe": {{ d.repeats.has_key }}}
{% if d.is_graphql %}
        body = {"query": CREATE, "variables": {"new": fields}}
        return self.request("POST", "{{ d.path }}", json=body, **options)["data"]["one"]
{% else %}
        return self.request("POST", "{{ d.path }}", {{ d.body.argument }}=fields, **options){{ unwrap }}
{% endif %}
"""


def short_hook(drill):
    def filled(text, **values):
        template = Template(text, trim_blocks=True, undefined=StrictUndefined)
        return template.render(d=drill, p=drill.pagination, **values)

    auth, style = type(drill.auth).__name__, filled(PAGINATION[type(drill.pagination).__name__])
    unwrap = f'["{drill.record_key}"]' if drill.record_key else ""
    source = filled(HOOK, auth=auth, sign_in=filled(SIGN_IN[auth]), style=style, unwrap=unwrap).strip()
    return re.sub(r"(Complaint|Credentials), ", lambda name: name[0] * (source.count(name[1]) > 1), source)
