import hmac
import time

from hooklab_provider.hooks.base import Credentials, JsonApiHook


class TicketHook(JsonApiHook):
    def sign_in(self, connection):
        raise NotImplementedError
