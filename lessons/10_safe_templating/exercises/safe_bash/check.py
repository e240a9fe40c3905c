import os
import re
import subprocess
from unittest.mock import patch

from airflow.providers.standard.hooks.subprocess import SubprocessHook
from airflow.providers.standard.operators.bash import BashOperator

from .. import _tasks

NAME = "label_task"


def run_watching(t, dag, made, label):
    """Run the DAG. Returns the run, the task's last line of output, and the command that printed it.

    The line is taken from the hook that runs bash: the XCom can be switched off or rewritten, and the log is masked.
    """
    real, seen = SubprocessHook.run_command, []

    def run_command(hook, command, *args, **kwargs):
        result = real(hook, command, *args, **kwargs)
        if os.environ.get("AIRFLOW_CTX_TASK_ID", made.task_id) == made.task_id:
            seen.append((result.output, " ".join(map(str, command))))
        return result

    with (
        patch.object(SubprocessHook, "run_command", run_command),
        patch.object(subprocess.Popen, "__init__", autospec=True, side_effect=subprocess.Popen.__init__) as started,
    ):
        run = t.run(dag, params={"label": label})
    if seen:
        return run, *seen[-1]
    # A subclass may start its process in another way. Then its XCom is all there is to go by.
    return run, (run.tasks[made.task_id].value or "") if started.called else "", ""


def check(t, label_task):
    marker = t.folder / "marker"
    os.environ["MARKER"] = str(marker)
    (t.folder / "marker.txt").touch()  # for the glob to find
    # A path that would need quoting stays out of the labels, so that no shell can split it.
    target = str(marker) if re.fullmatch(r"[\w/.-]+", str(marker), re.ASCII) else '"$MARKER"'
    touch, word = f"touch {target}", t.word()
    dag, made = _tasks.build(t, label_task, BashOperator, "label")

    def show(text):
        text = str(text).replace(str(marker), "marker")
        home = os.environ.get("HOME", "")
        return _tasks.code(text.replace(home, "(your home folder)") if len(home) > 1 else text)

    def prints(label, point, advice):
        run, line, command = run_watching(t, dag, made, label)
        task, lead = run.tasks[made.task_id], f"With the label {show(label)},"
        if marker.exists():
            t.fail(
                "executes nothing",
                "A label containing `$(touch marker)` created that file, so bash read the label as code. "
                "Keep it out of `bash_command`, and away from `eval` and `bash -c`.",
            )
        t.expect(task.state == "success", point, f"{lead} the task {_tasks.ending(run, task)}. {advice}")
        if line != f"report-{label}":
            if re.fullmatch(r"report-\$\{?\w+\}?", str(line)):
                advice = "Bash fills in no variable between single quotes."
            t.fail(point, f"{lead} the last line was {show(line)}, not {show('report-' + label)}. {advice}")
        return command

    # This one goes first, so that an answer which would alter or shorten the marker's path never gets to touch it.
    command = prints(
        f"{word.title()} for the depot in {target}" if target == str(marker) else word.title(),
        "prints a plain label",
        "Print `report-` and then this run's `params.label`, unchanged.",
    )
    keep = "Every character must arrive as it is: pass the label in `env`, and remove nothing."
    prints(
        f"{word}; {touch}; echo $({touch}) `{touch}` '$({touch})' \"$({touch})\" end",
        "prints shell syntax unchanged",
        keep,
    )
    prints(f"O'Fallon, 12\" box in $HOME & {word}!", "keeps quotes", keep)
    prints(
        f"  {word}   {target}* end",
        "keeps spaces",
        "Spaces and `*` must stay as they are. Bash splits and expands a variable that is outside double quotes.",
    )
    prints(
        rf"{word} 100% %s a\nb \\ \c end" + "\\",
        "keeps backslashes",
        "`echo -e` and the first argument of `printf` give `\\` or `%` a meaning, so keep the label out of them.",
    )
    prints(
        f"Tromsø 東京 📦 {{a,b}} {{{{ 7*7 }}}} #{word}.sql {word}.sh",
        "keeps accents and braces",
        "Accents, braces and endings are plain text too: render the label once, and do not convert it.",
    )
    prints("-n", "keeps a leading dash", "A command took the label for an option.")
    prints("1.50", "keeps a number as a string", "The label must stay a string, even when it looks like a number.")
    prints("", "allows an empty label", "An empty label is a label too.")
    for end in sorted({"EOF", *re.findall(r"<<-?\s*['\"\\]?(\w+)", command)}):
        prints(
            end,
            "prints a label that could end a here-document",
            "A label can be the very word that ends a here-document. Use `env`.",
        )
