from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"append_env=True": "do_xcom_push=False"}),
    Right(change={"append_env=True": "output_processor=len"}),
    Right(change={"'echo \"report-$LABEL\"'": "'echo starting; printf \\'report-%s\\' \"${LABEL}\"'"}),
    Right(
        change={
            "'echo \"report-$LABEL\"'": (
                "'echo \\'report-{{ params.label | replace(\"\\'\", \"\\'\\\\\\\\\\'\\'\") }}\\''"
            ),
            'env={"LABEL": "{{ params.label }}"},': "",
        }
    ),
    Right(
        change={
            "'echo \"report-$LABEL\"'": "\"cat <<'EOF'\\nreport-{{ params.label }}\\nEOF\"",
            'env={"LABEL": "{{ params.label }}"},': "",
        }
    ),
    Right(
        change={
            "'echo \"report-$LABEL\"'": (
                "'python -c \\'import json, os; print(\"report-\" + json.loads(os.environ[\"LABEL\"]))\\''"
            ),
            "params.label }}": "params.label | tojson }}",
        }
    ),
    Right(
        change={
            "def label_task": (
                "class Mine(BashOperator):\n"
                "    def execute(self, context):\n"
                "        import shlex\n"
                "        self.bash_command = 'echo ' + shlex.quote('report-' + context['params']['label'])\n"
                "        return super().execute(context)\n"
                "\n"
                "def label_task"
            ),
            "return BashOperator": "return Mine",
        }
    ),
]
WRONG = [
    Wrong(
        "executes nothing",
        "read the label as code",
        change={
            "'echo \"report-$LABEL\"'": "'echo report-{{ params.label }}'",
            'env={"LABEL": "{{ params.label }}"},': "",
        },
    ),
    Wrong(
        "executes nothing",
        "read the label as code",
        change={
            "'echo \"report-$LABEL\"'": "\"echo 'report-{{ params.label }}'\"",
            'env={"LABEL": "{{ params.label }}"},': "",
        },
    ),
    Wrong(
        "executes nothing",
        "read the label as code",
        change={
            "'echo \"report-$LABEL\"'": "'echo report-{{ params.label | tojson }}'",
            'env={"LABEL": "{{ params.label }}"},': "",
        },
    ),
    Wrong(
        "executes nothing",
        "read the label as code",
        change={"'echo \"report-$LABEL\"'": '\'(eval "echo $LABEL"); echo "report-$LABEL"\'', "append_env=True,": ""},
    ),
    Wrong("prints the label", "between single quotes", change={"'echo \"report-$LABEL\"'": "\"echo 'report-$LABEL'\""}),
    Wrong("keeps spaces", "outside double quotes", change={"'echo \"report-$LABEL\"'": "'echo report-$LABEL'"}),
    Wrong("keeps backslashes", "a meaning", change={"'echo \"report-$LABEL\"'": "'printf \"report-$LABEL\"'"}),
    Wrong("keeps backslashes", "a meaning", change={"'echo \"report-$LABEL\"'": "'echo -e \"report-$LABEL\"'"}),
    Wrong("keeps a dash", "for an option", change={"'echo \"report-$LABEL\"'": "'printf report-; echo \"$LABEL\"'"}),
    Wrong("keeps every character", "remove nothing", change={"params.label }}": "params.label | replace(';', '') }}"}),
    Wrong("allows no label", "An empty label", change={"'echo \"report-$LABEL\"'": "'echo \"report-${LABEL:-none}\"'"}),
    Wrong(
        "survives a heredoc",
        "here-document",
        change={
            "'echo \"report-$LABEL\"'": (
                "'IFS= read -r L <<\\'STOP\\'\\n{{ params.label }}\\nSTOP\\necho \"report-$L\"'"
            ),
            'env={"LABEL": "{{ params.label }}"},': "",
        },
    ),
    Wrong(
        "prints the label",
        "this run's",
        change={"'echo \"report-$LABEL\"'": "'echo done'", "append_env=True": "output_processor=lambda _: 'report-'"},
    ),
    Wrong(
        "prints the label",
        "this run's",
        change={
            "def label_task": (
                "class Mine(BashOperator):\n"
                "    def execute(self, context):\n"
                "        return 'report-' + context['params']['label']\n"
                "\n"
                "def label_task"
            ),
            "return BashOperator": "return Mine",
        },
    ),
]
