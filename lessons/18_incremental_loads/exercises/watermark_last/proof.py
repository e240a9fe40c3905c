from hooklab.checking import Right, Wrong

SAVE = 'state["watermark"] = began'

RIGHT = [Right(file="starter", change={SAVE: f"warehouse.commit()\n{SAVE}"})]
WRONG = [
    Wrong("keeps the watermark when the commit fails", "moved anyway", change={SAVE: "", "with ": f"{SAVE}\nwith "}),
    Wrong("records a successful load", "was not set", change={SAVE: ""}),
    Wrong("commits the invoices", "were not committed", change={"with warehouse:": "if True:"}),
]
