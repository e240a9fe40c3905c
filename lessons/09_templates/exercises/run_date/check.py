from .._runs import expect_rendered, explain_template_errors

NAME = "file_name_task"


def check(t, file_name_task):
    dag, _ = t.dag(file_name_task)
    day = t.day()
    run = t.run(dag, logical_date=str(day))
    explain_template_errors(t, run)
    got, wanted = str(t.succeeded(run).value), f"frost-{day:%Y%m%d}.csv"
    expect_rendered(t, got, "The task printed")
    why = "Leave the dashes out of the date." if str(day) in got else "Take the day from the run, with a template."
    message = f"For the logical date {day}, the task printed `{got:.80}`, not `{wanted}`. {why}"
    t.expect(got == wanted, "prints the run's day", message)
