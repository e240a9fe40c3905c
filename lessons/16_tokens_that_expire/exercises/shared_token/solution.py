import threading


class SharedToken:
    def __init__(self, fetch):
        self.fetch = fetch
        self.token = None
        self.lock = threading.Lock()

    def get(self, refused=None):
        with self.lock:
            if self.token is None or self.token == refused:
                self.token = self.fetch()
            return self.token
