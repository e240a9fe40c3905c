from .._loads import World

NAME = "replace_table"


def check(t, replace_table):
    world = World(t)
    world.api.expire_tokens(after=1)
    world.succeed(replace_table)
    world.expect_equal("loads every invoice", "After a first load", "Write every page, and commit.")

    world.change_everything()
    world.succeed(replace_table)
    world.expect_equal("removes the old rows", "After a second load", "Yesterday's rows must all go.")

    for situation in world.crashes(replace_table, prepare=world.change_everything):
        world.succeed(replace_table)
        world.expect_equal(
            "recovers on a retry", f"{situation} and a retry followed", "Each try must do the whole job."
        )

    world.api.delete_invoices(world.ids)
    world.succeed(replace_table)
    world.expect_equal(
        "removes the old rows", "When the API had no invoices left", "An empty list must empty the table."
    )
