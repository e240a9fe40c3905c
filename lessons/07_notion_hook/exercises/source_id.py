from hooklab.checking import Exercise, Right, Wrong

from ._notion import plan_hook


def check(t, source_id):
    hook, stem = plan_hook(t), t.word().title()

    def database(*names):
        title = t.word()
        return [t.notion.add_source(name, database=title) for name in names]

    [only] = database(t.word())
    several = database(f"{stem} old", stem, stem.upper())
    for source, name in [(only, None), (only, only.title), *((source, source.title) for source in several)]:
        arguments, seen = {"name": name} if name else {}, len(t.wire)
        got, error = t.attempt(lambda s=source, a=arguments: source_id(hook, s.database_id, **a))
        if error and name and len(t.wire) > seen and t.wire[-1].reply.status == 200:
            titles = [s.title for s in (several if source in several else [only])]
            t.fail(
                "finds the source",
                f"Given the name `{name}` and the data sources `{titles}`, you raised `{error!r:.90}`. "
                "Only one has exactly that name, capitals included, so return its id.",
            )
        if error:
            raise error
        t.expect(
            got != source.database_id, "returns the id", "You returned the database's own id, not a data source's."
        )
        t.expect(isinstance(got, str), "returns the id", f"You returned `{got!r:.90}`. Return only the id, as text.")
        other = t.notion.sources.get(got)
        seen = f"the id of `{other.title}`" if other else f"`{got:.60}`"
        t.expect(got == source.id, "finds the source", f"You returned {seen}. Wanted: the id of `{source.title}`.")

    twins = database(stem, t.word(), stem)
    for sources, name, case in (
        (several, None, "There were three data sources and no `name`"),
        (several, t.word(), "None of three data sources had that `name`"),
        ([only], t.word(), "The only data source had a different `name`"),
        (twins, stem, "Two data sources had that `name`"),
    ):
        arguments = {"name": name} if name else {}
        got, error = t.attempt(lambda s=sources, a=arguments: source_id(hook, s[0].database_id, **a))
        t.expect(error, "does not guess", f"{case}, and you returned `{got!r:.60}`. Raise, rather than guess.")
        t.expect(
            all(source.title in str(error) for source in sources),
            "lists the choices",
            f"{case}, and you raised `{error!r:.90}`. Its message should list every data source's name.",
        )

    got, error = t.attempt(lambda: source_id(hook, t.notion.unshared.database_id))
    t.expect(error, "raises on errors", f"The database was not shared, and you returned `{got!r:.60}`. Let it raise.")


exercise = Exercise(
    id="source-id",
    title="From database to data source",
    name="source_id",
    text="""
        Write `source_id(hook, database_id, name=None)`. `hook` has a `request` method, like the `PlanHook` above.

        - With no `name`, return the id of the database's only data source.
        - With a `name`, return the id of the data source that has exactly that name.
        - If no data source fits, or several do, raise. List the names of all the database's data sources in the
          error's message, so that whoever reads the log can choose.
        - An error status raises.
    """,
    starter="""
        def source_id(hook, database_id, name=None):
            raise NotImplementedError
    """,
    hints=(
        "One request gives you the database's `data_sources`. Make a list of those that fit, and look at its length.",
        'A source fits when `name is None or source["name"] == name`. Unless exactly one does, raise a `LookupError` '
        "with the list of names in its message.",
    ),
    solution="""
        def source_id(hook, database_id, name=None):
            sources = hook.request("GET", f"v1/databases/{database_id}")["data_sources"]
            fitting = [source for source in sources if name is None or source["name"] == name]
            if len(fitting) != 1:
                names = [source["name"] for source in sources]
                raise LookupError(f"Name exactly one of these data sources: {names}")
            return fitting[0]["id"]
    """,
    why="""
        Most databases have one data source, so the usual call needs no name. On the day someone adds a second, the task
        fails with a message that says what to do. Taking the first would have succeeded, perhaps with the wrong table.
    """,
    check=check,
    right=[
        Right(
            code="""
            def source_id(hook, database_id, name=None):
                sources = hook.request("GET", "/v1/databases/" + database_id.replace("-", ""))["data_sources"]
                try:
                    [id] = [s["id"] for s in sources if not name or s["name"] == name]
                except ValueError:
                    raise RuntimeError(" or ".join(sorted({s["name"] for s in sources}))) from None
                return id
            """
        ),
    ],
    wrong=[
        Wrong("three data sources and no `name`", change={"len(fitting) != 1": "not fitting"}),
        Wrong("Return only the id", change={'fitting[0]["id"]': "fitting[0]"}),
        Wrong("Wanted: the id of", change={'fitting[0]["id"]': 'sources[0]["id"]'}),
        Wrong("list every data source's name", change={": {names}": ""}),
        Wrong("list every data source's name", change={"for source in sources]": "for source in fitting]"}),
        Wrong("had a different `name`", change={"name is None or": "len(sources) == 1 or name is None or"}),
        Wrong("Two data sources had", change={"len(fitting) != 1": "not fitting or (not name and sources[1:])"}),
        Wrong("capitals included", change={'source["name"] == name': 'name in source["name"]'}),
        Wrong("capitals included", change={'source["name"] == name': 'source["name"].lower() == name.lower()'}),
        Wrong("database's own id", code="def source_id(hook, database_id, name=None): return database_id"),
    ],
)
