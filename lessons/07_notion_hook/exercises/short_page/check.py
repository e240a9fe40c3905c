from .._notion import expect_rows, table

NAME = "RowsHook"


def check(t, RowsHook):
    source, rows = table(t, [t.word()] * t.random.randint(6, 9))
    t.notion.page_caps = [3, 0, 2]
    got = list(RowsHook("notion").iter_rows(source.id))
    expect_rows(t, got, rows, "With short and empty pages")
