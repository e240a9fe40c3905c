"""Puts the repository's address where a reader needs it."""

import re
import shlex

from hooklab.errors import CourseError

# No password, and over HTTP no user name, which is often a token: the site would publish it.
ADDRESS = re.compile(r"(https?://|ssh://([\w.-]+@)?)[\w.:-]+(/\S*)?")
PLACEHOLDER = re.compile(r"'([^'\n]*git\+)URL'")
ABOUT_PLACEHOLDER = re.compile(r",?\s+(and|with)\s+(this|the)\s+repository's\s+address\s+in\s+place\s+of\s+`URL`")
COMMANDS = "```sh\n"


def check(address: str) -> None:
    if address and not (ADDRESS.fullmatch(address) and address.isprintable()):
        raise CourseError("REPO must be like https://host/path or ssh://git@host/path, with no password or spaces.")


def web_page(address: str) -> str:
    """The address if a browser can open it, and otherwise nothing."""
    return address if address.startswith("http") else ""


def filled_in(text: str, page: str, address: str) -> str:
    """A page's Markdown with the address in its commands. It goes only into code blocks, quoted for the shell."""
    if not address:
        return text
    text = ABOUT_PLACEHOLDER.sub("", text)
    text = PLACEHOLDER.sub(lambda match: shlex.quote(match[1] + address), text)
    if page == "README.md":
        text = text.replace(COMMANDS, f"{COMMANDS}git clone {shlex.quote(address)} hooklab\ncd hooklab\n", 1)
    return text
