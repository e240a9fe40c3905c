from hooklab.checking import brief
from hooklab_provider.hooks.notion import NotionHook

from .._notion import table

NAME = "count_rows"


def check(t, count_rows):
    source, rows = table(t, [t.word()] * t.random.randint(6, 9))
    t.notion.shorten_pages(5)
    got = count_rows(NotionHook("notion"), source.id)
    t.expect(isinstance(got, int), "returns a number", f"You returned a `{type(got).__name__}`. Return a number.")
    t.expect(got == len(rows), "counts every row", f"The table has {len(rows)} rows, and you returned `{brief(got)}`.")
