"""Judging a learner's test by what it passes and what it catches."""

import pytest

from hooklab.checking.verdict import own_line

RIGHT, REWRITTEN = "right", "rewritten"


def failure(test, *arguments):
    """What a test raised, or None. pytest's own outcomes are not Exceptions."""
    try:
        test(*arguments)
    except NotImplementedError:
        raise
    except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
        return error
    return None


def described(error):
    text = f"{type(error).__name__}: {(str(error).splitlines() or [''])[0]}".removesuffix(": ")
    line = own_line(error)
    where = f", at `{line:.110}`" if line else ""
    return f"`{text.replace('`', ''):.180}`{where}"


def expect_catches(t, run, bugs, *, thing, differs, advice):
    """`run(variant)` gives the test's failure or None. `bugs` maps a variant to what it does, and a nudge.

    `advice(error)` gives the cause when the test fails on what is right, or "" if it cannot tell.
    """
    if error := run(RIGHT):
        t.fail(
            "passes on correct code",
            f"Your test should pass on a right {thing}. It raised {described(error)}. {advice(error)}".strip(),
        )
    missed = [name for name in bugs if isinstance(run(name), pytest.skip.Exception | None)]
    if error := run(REWRITTEN):
        t.fail(
            "passes on a rewrite",
            f"Your test refused a second right {thing}, which {differs}. It raised {described(error)}.",
        )
    if missed:
        t.fail(
            f"catches the bug '{missed[0]}'",
            f"Your test caught {len(bugs) - len(missed)} of {len(bugs)} bugs. "
            f"It passed on a {thing} that {bugs[missed[0]]}",
        )
