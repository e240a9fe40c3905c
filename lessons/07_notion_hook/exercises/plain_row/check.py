from copy import deepcopy

from hooklab.checking.verdict import own_line
from hooklab.practice.notion import objects
from hooklab.practice.notion.values import Column

NAME = "plain_row"

EMPTY = {"title": "", "rich_text": "", "select": None, "status": None, "multi_select": []}
EMPTY |= {"number": None, "checkbox": False, "date": None}


def with_mentions(page, user):
    """Turn each bold piece into a mention of a person, which has a `plain_text` but no `text`."""
    page = deepcopy(page)
    for prop in page["properties"].values():
        for piece in prop.get("title") or prop.get("rich_text") or ():
            if piece["annotations"]["bold"]:
                del piece["text"]
                piece |= {"type": "mention", "mention": {"type": "user", "user": user}}
    return page


def with_ranges(page):
    """Give each date with a time an end as well."""
    for prop in page["properties"].values():
        if prop.get("date") and "T" in prop["date"]["start"]:
            prop["date"]["end"] = "2028-01-01T09:00:00.000+00:00"
    return page


def check(t, plain_row):
    word, kinds = t.word, [*EMPTY, "rich_text", "select"]
    t.random.shuffle(kinds)
    status, day = f"In {word()}", f"2027-0{t.random.randint(1, 9)}-{t.random.randint(10, 28)}"
    columns = [Column(f"{word().title()} på {word()}", kind, [status] if kind == "status" else []) for kind in kinds]
    source = t.notion.add_source(word(), columns)

    def filled(kind, formatted):
        text = f"{word()} *{word()}*, {word()} " if formatted else word()  # stars mark a bold piece
        values = {"title": text, "rich_text": text, "select": f"{word().title()} & Co", "status": status}
        values |= {"multi_select": [initial + word() for initial in "mZazb"], "checkbox": True}
        values |= {"date": f"{day}T08:30:00.000+00:00" if formatted else day}
        return (values | {"number": 0 if formatted else t.random.randint(1, 99) + 0.5})[kind]

    for values in (
        {column.name: filled(column.type, False) for column in columns},
        {column.name: filled(column.type, True) for column in columns},
        {},
    ):
        page = with_mentions(objects.page(t.notion.add_row(source, values), source, None), objects.BOT)
        got, error = t.attempt(lambda page=page: plain_row(with_ranges(page)))
        if error and not own_line(error):
            raise error
        if error and not values:
            t.fail("allows empty values", "That was for a row with every property empty.")
        if isinstance(error, KeyError) and error.args and error.args[0] in t.notion.plan.columns:
            t.fail("goes by type", "This table has other columns. Go by each one's `type`.")
        if isinstance(error, KeyError) and error.args == ("text",):
            t.fail("reads every piece", "A piece that mentions a person has no `text` key. Read its `plain_text`.")
        if error:
            raise error
        t.expect(isinstance(got, dict), "returns a dict", f"You returned `{got!r:.60}`. Return a dict.")
        for column in columns:
            wanted = values.get(column.name, EMPTY[column.type])
            pieces = wanted.split("*") if isinstance(wanted, str) else []
            wanted = "".join(pieces) if pieces else wanted
            what = f"{'the' if values else 'the empty'} `{column.type}` property `{column.name}`"
            if column.name not in got:
                t.fail("keeps every property", f"Your dict leaves out {what}.")
            value = got[column.name]
            advice = " That is only its first piece." if pieces[1:] and value == pieces[0] else ""
            if pieces[1:] and value == "".join(pieces[::2]):
                advice = " One piece was a mention. Join the `plain_text` of every piece."
            t.expect(
                value == wanted and isinstance(value, bool) == isinstance(wanted, bool),
                "gives plain values",
                f"For {what} you gave `{value!r:.90}`, not `{wanted!r}`.{advice}",
            )
        extra = [key for key in got if key not in source.columns]
        if extra:
            t.fail("adds no other key", f"Your dict also has `{extra!r:.90}`. Give only the row's properties.")
