from hooklab.checking import Right, Wrong

COMMAND = """'echo "report-$LABEL"'"""
ENV = 'env={"LABEL": "{{ params.label }}"},'


def command(text):
    return {COMMAND: repr(text)}


def pasted(text):
    """A command that has the label in its own text, and no `env`."""
    return command(text) | {ENV: ""}


RIGHT = [
    Right(change={"append_env=True": "do_xcom_push=False"}),
    Right(change={"append_env=True": "output_processor=len"}),
    Right(change=command("echo starting; printf 'report-%s' \"${LABEL}\"")),
    Right(change=pasted(r"""echo 'report-{{ params.label | replace("'", "'\\''") }}'""")),
    Right(change=pasted("cat <<'EOF'\nreport-{{ params.label }}\nEOF")),
    Right(
        change=command("""python -c 'import json, os; print("report-" + json.loads(os.environ["LABEL"]))'""")
        | {"params.label }}": "params.label | tojson }}"}
    ),
    Right(file="quotes_in_execute"),
]
WRONG = [
    Wrong("executes nothing", "read the label as code", change=pasted("echo report-{{ params.label }}")),
    Wrong("executes nothing", "read the label as code", change=pasted("echo 'report-{{ params.label }}'")),
    Wrong("executes nothing", "read the label as code", change=pasted("echo report-{{ params.label | tojson }}")),
    Wrong(
        "executes nothing",
        "read the label as code",
        change=command('(eval "echo $LABEL"); echo "report-$LABEL"') | {"append_env=True,": ""},
    ),
    Wrong("prints a plain label", "between single quotes", change=command("echo 'report-$LABEL'")),
    Wrong("keeps spaces", "outside double quotes", change=command("echo report-$LABEL")),
    Wrong("keeps backslashes", "a meaning", change=command('printf "report-$LABEL"')),
    Wrong("keeps backslashes", "a meaning", change=command('echo -e "report-$LABEL"')),
    Wrong("keeps a leading dash", "for an option", change=command('printf report-; echo "$LABEL"')),
    Wrong(
        "prints shell syntax unchanged",
        "remove nothing",
        change={"params.label }}": "params.label | replace(';', '') }}"},
    ),
    Wrong("allows an empty label", "An empty label", change=command('echo "report-${LABEL:-none}"')),
    Wrong(
        "prints a label that could end a here-document",
        "here-document",
        change=pasted("IFS= read -r L <<'STOP'\n{{ params.label }}\nSTOP\necho \"report-$L\""),
    ),
    Wrong(
        "prints a plain label",
        "this run's",
        change=command("echo done") | {"append_env=True": "output_processor=lambda _: 'report-'"},
    ),
    Wrong("prints a plain label", "this run's", file="never_runs_bash"),
]
