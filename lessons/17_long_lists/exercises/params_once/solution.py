from hooklab_provider.hooks.links import next_link


def all_invoices(hook, params):
    url, invoices = "v1/invoices", []
    while url:
        response = hook.send("GET", url, params=params)
        invoices += response.json()
        url = next_link(response)
        params = None  # the link has its own query string
    return invoices
