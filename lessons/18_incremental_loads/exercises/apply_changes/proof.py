from hooklab.checking import Right, Wrong

LOOP = "for change in changes:"
RUN = "warehouse.execute(statement, change)"
GUARD = "WHERE updated_at <= :updated_at"
RIGHT = [
    Right(file="looks_first"),
    Right(change={'change["deleted"]': '"amount_cents" not in change'}),
    Right(change={GUARD: "WHERE excluded.updated_at >= invoices.updated_at"}),
]
WRONG = [
    Wrong("does not commit", "caller's transaction", change={RUN: f"{RUN}\nwarehouse.commit()"}),
    Wrong("updates a changed invoice", "a newer version", change={"customer = :customer,": ""}),
    Wrong("ignores older changes", "an older version", change={GUARD: ""}),
    Wrong(
        "applies a change from the same second",
        "version from the same second",
        change={"WHERE updated_at <=": "WHERE updated_at <"},
    ),
    Wrong(
        "updates a changed invoice",
        "only `customer` differs",
        change={GUARD: f"{GUARD} AND amount_cents != :amount_cents"},
    ),
    Wrong(
        "updates a changed invoice",
        "only `updated_at` differs",
        change={GUARD: f"{GUARD} AND (customer, amount_cents) != (:customer, :amount_cents)"},
    ),
    Wrong(
        "updates a changed invoice", "an amount of 0", change={'change["deleted"]': 'not change.get("amount_cents")'}
    ),
    Wrong(
        "deletes a row for a tombstone",
        "a newer tombstone",
        change={LOOP: 'for change in [c for c in changes if not c["deleted"]]:'},
    ),
    Wrong("leaves other rows alone", "Match on the id", change={"id = :id AND": ""}),
    Wrong("ignores older changes", "an older tombstone", change={"AND updated_at <= :updated_at": ""}),
    Wrong(
        "applies a change from the same second",
        "tombstone from the same second",
        change={"AND updated_at <=": "AND updated_at <"},
    ),
    Wrong(
        "ignores older changes", "in one list", change={LOOP: 'for change in {c["id"]: c for c in changes}.values():'}
    ),
    Wrong(
        "takes the changes in order",
        "then its tombstone",
        change={"in changes": 'in sorted(changes, key=lambda c: -c["deleted"])'},
    ),
    Wrong(
        "takes the changes in order",
        "restored",
        change={"in changes": 'in sorted(changes, key=lambda c: c["deleted"])'},
    ),
]
