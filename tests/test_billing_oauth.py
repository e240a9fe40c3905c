"""The billing practice API's token endpoint is as strict as the RFCs, and as varied as real services."""

import runpy
from urllib.parse import quote_plus

import pytest
import requests

from hooklab import catalog

EXERCISES = catalog.ROOT / "lessons" / "16_tokens_that_expire" / "exercises"


def ask(t, secret=None, **form):
    client = t.billing.client_id, secret or t.billing.client_secret
    form = {"grant_type": "client_credentials"} | form
    return requests.post(t.url("billing") + "/oauth/token", data=form, auth=client, timeout=10).json()


def refresh(t, token):
    return ask(t, grant_type="refresh_token", refresh_token=token)


def solution(exercise, name):
    return runpy.run_path(str(EXERCISES / exercise / "solution.py"))[name]


def test_reusing_a_refresh_token_revokes_the_one_that_replaced_it(t):
    first = t.billing.grant_refresh_token()
    newest = refresh(t, refresh(t, first)["refresh_token"])["refresh_token"]
    assert [refresh(t, token).get("error") for token in (first, newest)] == ["invalid_grant"] * 2
    assert "access_token" in refresh(t, t.billing.grant_refresh_token())


def test_a_token_from_outside_the_grant_revokes_nothing(t):
    earlier, current = t.billing.grant_refresh_token(), t.billing.grant_refresh_token()
    assert [refresh(t, token)["error"] for token in (earlier, "made-up")] == ["invalid_grant"] * 2
    assert "access_token" in refresh(t, current)


def test_a_revoked_grant_changes_the_state_digest(t):
    refresh(t, first := t.billing.grant_refresh_token())
    before = t.billing.state_digest()
    refresh(t, first)
    assert t.billing.state_digest() != before


@pytest.mark.parametrize("style, expected", [("number", [3600]), ("string", ["3600"]), ("missing", [])])
def test_expires_in_comes_in_each_style_that_services_use(t, style, expected):
    t.billing.set_expires_in_style(style)
    assert [value for name, value in ask(t).items() if name == "expires_in"] == expected
    with pytest.raises(ValueError, match="number, string, missing"):
        t.billing.set_expires_in_style("float")


def test_a_secret_with_symbols_must_be_form_encoded(t):
    secret = t.billing.rotate_secret(with_symbols=True)
    assert ask(t, secret)["error"] == "invalid_client"
    assert "access_token" in ask(t, quote_plus(secret))


@pytest.fixture(params=["number", "string", "missing"])
def conn_id(t, request):
    """A connection whose secret needs encoding, to an API that sends `expires_in` in one of its styles."""
    t.billing.set_expires_in_style(request.param)
    secret = t.billing.rotate_secret(with_symbols=True)
    return t.connection("awkward", host=t.url("billing"), login=t.billing.client_id, password=secret)


def test_the_providers_hook_authenticates_once(t, conn_id):
    from hooklab_provider.hooks.billing import BillingHook

    assert sum(len(page.invoices) for page in BillingHook(conn_id).iter_pages()) == 250
    assert len(t.billing.issued) == 1


def test_the_model_hook_encodes_its_secret(t, conn_id):
    assert len(solution("renew_once", "InvoiceHook")(conn_id).send("GET", "v1/invoices").json()) == 25


def test_the_model_token_keeper_reads_each_style(t, conn_id):
    keeper = solution("early_renewal", "TimedToken")(lambda: ask(t, quote_plus(t.billing.client_secret)))
    assert [keeper.get(), keeper.get()] == t.billing.issued * 2
