import threading


class SharedToken:
    def __init__(self, fetch):
        self.fetch, self.token, self.lock = fetch, None, threading.Lock()

    def get(self, refused=None):
        if self.token in (None, refused):
            self.lock.acquire()
            try:
                if self.token in (None, refused):  # again, after the wait
                    self.token = self.fetch()
            finally:
                self.lock.release()
        return self.token
