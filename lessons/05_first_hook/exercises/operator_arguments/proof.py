from hooklab.checking import Right, Wrong

FIX = "super().__init__(**kwargs)"
RIGHT = [Right(change={FIX: "super().__init__(task_id=task_id, **kwargs)", "*, station": "*, task_id, station"})]
WRONG = [
    Wrong("keeps the task id", "and has `oslo`", change={FIX: 'super().__init__(task_id="oslo")'}),
    Wrong("keeps the retries", "lost it", change={FIX: 'super().__init__(task_id=kwargs["task_id"])'}),
]
