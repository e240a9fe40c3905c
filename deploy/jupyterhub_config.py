"""JupyterHub for a hooklab class on one Linux server. docs/hub.md has the steps.

Learners sign in with their own Unix accounts, and each one's server runs under that account.
"""

from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)
course = Path(__file__).resolve().parents[1]

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # nginx.conf puts HTTPS in front
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"hooklab"}

c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = [str(course / ".venv/bin/hooklab"), "start", "--hub"]  # fills ~/hooklab-course, then serves it

# A whole room signs in within the same minute.
c.Spawner.http_timeout = c.Spawner.start_timeout = 300
c.JupyterHub.concurrent_spawn_limit = 0  # no limit; the default turns learners away while 100 servers are starting
