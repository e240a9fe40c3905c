from hooklab.checking import Right, Wrong

QUERY = "SELECT count(*) = 0 FROM depots WHERE name NOT IN (SELECT depot FROM closings WHERE day = :day)"

RIGHT = [
    Right(change={"count(*) = 0": "count(*)", "mode=": "success=lambda missing: missing == 0, mode="}),
    Right(change={":day": "'{{ ds }}'", 'parameters={"day": "{{ ds }}"},': "soft_fail=True,"}),
    Right(
        change={
            QUERY: (
                "SELECT 'yes' WHERE (SELECT count(*) FROM depots) = (SELECT count(DISTINCT depot) FROM "
                "closings JOIN depots ON name = depot WHERE day = :day)"
            )
        }
    ),
]
WRONG = [
    Wrong("succeeds when all have closed", "was `0`", change={"count(*) = 0": "count(*)"}),
    Wrong("succeeds when all have closed", "does not use the run's logical date", change={"{{ ds }}": "2026-10-01"}),
    Wrong(
        "waits for every depot",
        "on other days",
        change={" WHERE day = :day": "", 'parameters={"day": "{{ ds }}"},': ""},
    ),
    Wrong(
        "waits for every depot",
        "closed twice",
        change={QUERY: "SELECT count(*) FROM closings WHERE day = :day"},
    ),
    Wrong("waits for every depot", "on other days", change={"day = :day": "day >= :day"}),
    Wrong(
        "waits for every depot",
        "a sold depot had",
        change={QUERY: "SELECT count(DISTINCT depot) = (SELECT count(*) FROM depots) FROM closings WHERE day = :day"},
    ),
    Wrong(
        "succeeds when all have closed",
        "was `0`",
        change={QUERY: "SELECT count(DISTINCT depot) >= 3 FROM closings WHERE day = :day"},
    ),
    Wrong("succeeds when all have closed", "was `0`", change={"day = :day": "day = :day AND late_vans = 0"}),
    Wrong(
        "waits for every depot",
        "a new one",
        change={"WHERE name NOT IN": "JOIN closings ON depot = name WHERE name NOT IN"},
    ),
    Wrong(
        "succeeds when all have closed",
        "does not use the run's logical date",
        change={"{{ ds }}": "{{ dag_run.run_after | ds }}"},
    ),
]
