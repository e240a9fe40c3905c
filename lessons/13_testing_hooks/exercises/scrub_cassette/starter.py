import json

import vcr


def make_recorder():
    raise NotImplementedError
