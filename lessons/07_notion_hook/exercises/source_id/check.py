from .._notion import plan_hook

NAME = "source_id"


def check(t, source_id):
    hook, stem = plan_hook(t), t.word().title()

    def database(*names):
        title = t.word()
        return [t.notion.add_source(name, database=title) for name in names]

    [only] = database(t.word())
    several = database(f"{stem} old", stem, stem.upper(), f"{stem} ", t.word())
    for source, name in [(only, None), (only, only.title), *((source, source.title) for source in several)]:
        arguments, seen = {"name": name} if name else {}, len(t.wire)
        got, error = t.attempt(lambda s=source, a=arguments: source_id(hook, s.database_id, **a))
        if error and name and len(t.wire) > seen and t.wire[-1].reply.status == 200:
            titles = [s.title for s in (several if source in several else [only])]
            t.fail(
                "returns the data source's id",
                f"Given the name `{name}` and the data sources `{titles}`, you raised `{error!r:.90}`. "
                "Only one has exactly that name, capitals and spaces included, so return its id.",
            )
        if error:
            raise error
        if got == source.database_id:
            t.fail("returns the data source's id", "You returned the database's own id, not a data source's.")
        t.expect(
            isinstance(got, str),
            "returns the data source's id",
            f"You returned `{got!r:.90}`. Return only the id, as a string.",
        )
        other = t.notion.sources.get(got)
        seen = f"the id of `{other.title}`" if other else f"`{got:.60}`"
        t.expect(
            got == source.id,
            "returns the data source's id",
            f"You returned {seen}. Wanted: the id of `{source.title}`.",
        )

    twins = database(stem, t.word(), stem)
    for sources, name, case in (
        (several, None, "There were five data sources and no `name`"),
        (several, t.word(), "None of five data sources had that `name`"),
        ([only], t.word(), "The only data source had a different `name`"),
        (twins, stem, "Two data sources had that `name`"),
    ):
        arguments = {"name": name} if name else {}
        got, error = t.attempt(lambda s=sources, a=arguments: source_id(hook, s[0].database_id, **a))
        t.expect(
            error,
            "raises unless exactly one fits",
            f"{case}, and you returned `{got!r:.60}`. Raise, rather than guess.",
        )
        t.expect(
            all(source.title in str(error) for source in sources),
            "lists the names in its error",
            f"{case}, and you raised `{error!r:.90}`. Its message should list every data source's name.",
        )

    got, error = t.attempt(lambda: source_id(hook, t.notion.unshared.database_id))
    t.expect(
        error,
        "lets an API error propagate",
        f"The database was not shared, and you returned `{got!r:.60}`. Let it raise.",
    )
