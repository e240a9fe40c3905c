import threading


class SharedToken:
    def __init__(self, fetch):
        raise NotImplementedError

    def get(self, refused=None):
        raise NotImplementedError
