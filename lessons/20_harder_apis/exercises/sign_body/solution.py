import hmac
import time

from hooklab_provider.hooks.base import Credentials, JsonApiHook


class TicketHook(JsonApiHook):
    def sign_in(self, connection):
        def sign(request):
            timestamp = str(int(time.time()))
            message = f"{timestamp}\n{request.method}\n{request.path_url}\n".encode()
            message += request.body or b""
            signature = hmac.new(connection.password.encode(), message, "sha256")
            request.headers["X-Key-Id"] = connection.login
            request.headers["X-Timestamp"] = timestamp
            request.headers["X-Signature"] = signature.hexdigest()

        return Credentials.signing(sign)
