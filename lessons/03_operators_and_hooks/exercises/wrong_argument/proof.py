from hooklab.checking import Right, Wrong

FIX = "sqlite_conn_id=conn_id"
RIGHT = [Right(change={FIX: "conn_id"})]
WRONG = [
    Wrong("uses the given connection id", "looked up `sqlite_default`", change={FIX: "sql_conn_id=conn_id"}),
    Wrong("uses the given connection id", "looked up `depot_db`", change={FIX: 'sqlite_conn_id="depot_db"'}),
]
