import os
import re
import subprocess
from unittest.mock import patch

from hooklab.checking import Exercise, Right, Wrong

from . import _tasks


def run_watching(t, dag, made, label):
    """Run the DAG. Returns the run, the task's last line of output, and the command that printed it.

    The line is taken from the hook that runs bash: the XCom can be switched off or rewritten, and the log is masked.
    """
    from airflow.providers.standard.hooks.subprocess import SubprocessHook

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
    from airflow.providers.standard.operators.bash import BashOperator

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
        t.expect(
            not marker.exists(),
            "executes nothing",
            "A label containing `$(touch marker)` created that file, so bash read the label as code. "
            "Keep it out of the command's text, and away from `eval` and `bash -c`.",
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
        "prints the label",
        "Print `report-` and then this run's `params.label`, unchanged.",
    )
    keep = "Every character must arrive as it is: pass the label in `env`, and remove nothing."
    prints(f"{word}; {touch}; echo $({touch}) `{touch}` '$({touch})' \"$({touch})\" end", "keeps every character", keep)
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
        "keeps any text",
        "Accents, braces and endings are plain text too: render the label once, and do not convert it.",
    )
    prints("-n", "keeps a dash", "A command took the label for an option.")
    prints("1.50", "keeps digits", "The label must stay text, even when it looks like a number.")
    prints("", "allows no label", "An empty label is a label too.")
    for end in sorted({"EOF", *re.findall(r"<<-?\s*['\"\\]?(\w+)", command)}):
        prints(end, "survives a heredoc", "A label can be the very word that ends a here-document. Use `env`.")


COMMAND = """'echo "report-$LABEL"'"""
ENV = 'env={"LABEL": "{{ params.label }}"},'


def command(text, env=True):
    return {COMMAND: repr(text)} | ({} if env else {ENV: ""})


def subclass(body):
    return {
        "def label_task": f"class Mine(BashOperator):\n{body}\n\ndef label_task",
        "return BashOperator": "return Mine",
    }


exercise = Exercise(
    id="safe-bash",
    title="Any label at all",
    name="label_task",
    text="""
        Each report gets a label, typed by whoever starts the run. Write `label_task`. The check calls it inside a DAG
        of its own, which has a string param `label`. Return a `BashOperator`, with any task id.

        - Its last line of output is `report-` and then `params.label`, exactly. The label `O'Fallon` gives
          `report-O'Fallon`.
        - That holds for any line of printable text that does not end in a space, even an empty one.
        - Nothing in the label is executed.
    """,
    starter="""
        from airflow.providers.standard.operators.bash import BashOperator


        def label_task():
            raise NotImplementedError
    """,
    hints=(
        "If `bash_command` has no braces in it, no label can change it. How else can a value reach bash?",
        "Render the label into a variable with `env`. Use that variable in the command, between double quotes.",
    ),
    solution="""
        from airflow.providers.standard.operators.bash import BashOperator


        def label_task():
            return BashOperator(
                task_id="label",
                bash_command='echo "report-$LABEL"',
                env={"LABEL": "{{ params.label }}"},
                append_env=True,
            )
    """,
    why=r"""
        The command is the same text in every run, so no label can change what it means. The double quotes keep the
        label in one piece. `echo` is enough because `report-` comes first; to print a value alone, use
        `printf '%s\n' "$LABEL"`, as `echo` would take the label `-n` for an option.
    """,
    check=check,
    right=[
        Right(change={"append_env=True": "do_xcom_push=False"}),
        Right(change={"append_env=True": "output_processor=len"}),
        Right(change=command("echo starting; printf 'report-%s' \"${LABEL}\"")),
        Right(change=command("echo 'report-{{ params.label | replace(\"'\", \"'\\\\''\") }}'", env=False)),
        Right(change=command("cat <<'EOF'\nreport-{{ params.label }}\nEOF", env=False)),
        Right(
            change=command("""python -c 'import json, os; print("report-" + json.loads(os.environ["LABEL"]))'""")
            | {"params.label }}": "params.label | tojson }}"}
        ),
        Right(
            change=subclass(
                "    def execute(self, context):\n"
                "        import shlex\n"
                "        self.bash_command = 'echo ' + shlex.quote('report-' + context['params']['label'])\n"
                "        return super().execute(context)"
            )
        ),
    ],
    wrong=[
        Wrong("read the label as code", change=command("echo report-{{ params.label }}", env=False)),
        Wrong("read the label as code", change=command("echo 'report-{{ params.label }}'", env=False)),
        Wrong("read the label as code", change=command("echo report-{{ params.label | tojson }}", env=False)),
        Wrong(
            "read the label as code",
            change=command('(eval "echo $LABEL"); echo "report-$LABEL"') | {"append_env=True,": ""},
        ),
        Wrong("between single quotes", change=command("echo 'report-$LABEL'")),
        Wrong("outside double quotes", change=command("echo report-$LABEL")),
        Wrong("a meaning", change=command('printf "report-$LABEL"')),
        Wrong("a meaning", change=command('echo -e "report-$LABEL"')),
        Wrong("for an option", change=command('printf report-; echo "$LABEL"')),
        Wrong("remove nothing", change={"params.label }}": "params.label | replace(';', '') }}"}),
        Wrong("An empty label", change=command('echo "report-${LABEL:-none}"')),
        Wrong(
            "here-document",
            change=command("IFS= read -r L <<'STOP'\n{{ params.label }}\nSTOP\necho \"report-$L\"", env=False),
        ),
        Wrong("this run's", change=command("echo done") | {"append_env=True": "output_processor=lambda _: 'report-'"}),
        Wrong(
            "this run's",
            change=subclass("    def execute(self, context):\n        return 'report-' + context['params']['label']"),
        ),
    ],
)
