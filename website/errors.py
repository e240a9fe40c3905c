"""An MkDocs hook: every error that a lesson shows or lists is a search result of its own, with its cause and fix.

In a section's worth of text, a message's few common words would not stand out.
"""

import json
import re
from pathlib import Path
from typing import Any

BOOST = 3
LISTED = re.compile(r"<tr>\s*<td>(?P<error>.*?)</td>(?P<about>.*?)</tr>", re.DOTALL)
RAISED = re.compile(r"<div><b>✗ Raised</b>.*?<pre[^>]*>(?P<error>.*?)</pre>(?=.*?<p>(?P<about>.*?)</p>)", re.DOTALL)
entries: list[dict[str, Any]] = []


def on_page_content(html: str, page: Any, **_: Any) -> str:
    def entered(match: re.Match[str]) -> str:
        error, about = (" ".join(re.sub("<[^>]+>", " ", match[name]).split()) for name in ("error", "about"))
        entries.append({"location": f"{page.url}#error-{len(entries)}", "title": error, "text": about, "boost": BOOST})
        return match[0].replace(">", f' id="error-{len(entries) - 1}">', 1)

    lesson, heading, rest = html.partition('<h2 id="common-errors">')
    table, next_heading, ending = rest.partition("<h2")
    return RAISED.sub(entered, lesson) + heading + LISTED.sub(entered, table) + next_heading + ending


def on_post_build(config: Any) -> None:
    path = Path(config.site_dir, "search", "search_index.json")
    index = json.loads(path.read_bytes())
    path.write_text(json.dumps(index | {"docs": index["docs"] + entries}), encoding="utf-8")
    entries.clear()
