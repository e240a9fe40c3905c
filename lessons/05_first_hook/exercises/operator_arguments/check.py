NAME = "CityOperator"


def check(t, CityOperator):
    station, task_id = t.station(), t.word()
    dag, task = t.dag(lambda: CityOperator(task_id=task_id, station=station["id"], retries=2))
    message = f"The task was given the id `{task_id}`, and has `{task.task_id}`. Pass `**kwargs` on."
    t.expect(task.task_id == task_id, "keeps the task id", message)
    t.expect(task.retries == 2, "keeps the retries", "The task was given `retries=2`, and lost it. Pass `**kwargs` on.")
    got = t.succeeded(t.run(dag)).value
    t.expect(got == station["city"], "returns the city", f"The XCom is `{got!r:.80}`, not `{station['city']!r}`.")
