from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'read_text(encoding="utf-8") == "OPEN"': 'read_text().strip() == "OPEN"'})]
WRONG = [
    Wrong(
        "does nothing at parse time",
        "Look it up in `is_open`",
        change={"super().__init__()": "super().__init__(); self.get_connection(gate_conn_id)"},
    ),
    Wrong("uses its connection", "looked up `gate`", change={"(self.gate_conn_id)": '("gate")'}),
    Wrong("says whether the gate is open", "returned `'OPEN'`", change={'== "OPEN"': ""}),
    Wrong("says whether the gate is open", "The file says `CLOSED`", change={'== "OPEN"': '!= ""'}),
]
