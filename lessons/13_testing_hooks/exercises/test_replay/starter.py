import vcr


def keep_first_word(key, value, request):  # the same as in the lesson
    return value.split()[0] + " HIDDEN"


def test_create_alert(hook, path):
    # Make a strict recorder, replay the call, and then assert.
    raise NotImplementedError
