import pytest


@pytest.fixture
def hooks(t):
    from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
    from hooklab_provider.hooks.notion import NotionHook

    return {"notion": NotionHook, "amplitude": AmplitudeTaxonomyHook}


@pytest.fixture
def notion(hooks):
    return hooks["notion"]("notion")


@pytest.fixture
def amplitude(hooks):
    return hooks["amplitude"]("amplitude")


@pytest.fixture
def errors(t):
    from hooklab_provider import exceptions

    return exceptions
