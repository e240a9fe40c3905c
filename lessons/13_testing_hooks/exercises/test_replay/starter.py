import vcr


def test_create_alert(hook, path):
    raise NotImplementedError
