from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="operator"),
    Right(
        file="arguments",
        change={
            '"below_c": below_c': '"below_c": float(below_c)',
            "@task": "@task(render_template_as_native_obj=False)",
            "params.below_c": "params.below_c | string",
        },
    ),
    Right(
        change={
            (
                '(params=None, ds_nodash=None): alert = {"station": params["station"], "below_c": '
                'params["below_c"], "note": ds_nodash}'
            ): (
                "(**c):\n"
                '    alert = {"station": c["params"]["station"], "below_c": c["params"]["below_c"], '
                '"note": c["ds_nodash"]}'
            )
        }
    ),
]
WRONG = [
    Wrong("keeps the types", "Rendering makes text", file="arguments"),
    Wrong(
        "keeps the types",
        "read the id as a number",
        file="arguments",
        change={'"below_c": below_c': '"below_c": float(below_c)'},
    ),
    Wrong(
        "keeps the types",
        "cannot undo",
        file="arguments",
        change={
            '"below_c": below_c': '"below_c": float(below_c)',
            ": station": ": str(station)",
            ": note": ": str(note)",
        },
    ),
    Wrong(
        "keeps the types",
        "makes a number of digits",
        change={
            "params=None, ds_nodash=None": "day, params=None",
            ": ds_nodash": ": day",
            "return create()": 'return create("{{ ds_nodash }}")',
        },
    ),
    Wrong(
        "renders",
        "cannot render a number",
        file="arguments",
        change={
            '"below_c": below_c': '"below_c": float(below_c)',
            "@task": "@task(render_template_as_native_obj=False)",
        },
    ),
    Wrong(
        "sends JSON", "makes a dict of JSON text", file="operator", change={"render_template_as_native_obj=False,": ""}
    ),
    Wrong(
        "renders",
        "never rendered",
        file="operator",
        change={
            ('data="{{ dict(station=params.station, below_c=params.below_c, note=ds_nodash) | tojson }}"'): (
                'request_kwargs={"json": {"station": "{{ params.station }}", "below_c": "{{ '
                'params.below_c }}", "note": "{{ ds_nodash }}"}}'
            )
        },
    ),
    Wrong(
        "sends JSON",
        "goes as a form",
        file="operator",
        change={
            ('data="{{ dict(station=params.station, below_c=params.below_c, note=ds_nodash) | tojson }}"'): (
                'data={"station": "{{ params.station }}", "below_c": "{{ params.below_c }}", "note": "{{ ds_nodash }}"}'
            )
        },
    ),
    Wrong("renders", "never rendered", change={'"note": ds_nodash': '"note": "{{ ds_nodash }}"'}),
    Wrong("sends the values", "`below_c` arrived as", change={'params["below_c"]': 'int(params["below_c"])'}),
    Wrong(
        "sends the values",
        "`note` arrived as",
        change={
            (
                'ds_nodash=None): alert = {"station": params["station"], "below_c": params["below_c"], '
                '"note": ds_nodash}'
            ): ('ds=None):\n    alert = {"station": params["station"], "below_c": params["below_c"], "note": ds}')
        },
    ),
    Wrong("makes a task", "made no task", change={"return create()": "return create"}),
]
