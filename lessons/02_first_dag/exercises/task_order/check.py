from .. import _dags

NAME = "loading_dag"


def check(t, loading_dag):
    dag = _dags.parse(t, loading_dag, task_ids=["load", "drive"])
    if "drive" in dag.get_task("load").get_flat_relative_ids(upstream=True):
        t.fail("makes drive wait for load", "`load` waits for `drive`. Point the arrow at the task that comes second.")
    t.expect(
        "load" in dag.get_task("drive").get_flat_relative_ids(upstream=True),
        "makes drive wait for load",
        "`drive` does not wait for `load`. Join the two tasks with `>>`.",
    )
