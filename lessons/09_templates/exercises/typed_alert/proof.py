from hooklab.checking import Right, Wrong

DATA = 'data="{{ dict(station=params.station, below_c=params.below_c, note=ds_nodash) | tojson }}"'
FIELDS = '{"station": "{{ params.station }}", "below_c": "{{ params.below_c }}", "note": "{{ ds_nodash }}"}'

RIGHT = [
    Right(file="http_operator"),
    Right(
        file="templated_arguments",
        change={
            '"below_c": below_c': '"below_c": float(below_c)',
            "@task": "@task(render_template_as_native_obj=False)",
            "params.below_c": "params.below_c | string",
        },
    ),
    Right(change={"params=None, ds_nodash=None):": "params, **context):", ": ds_nodash": ': context["ds_nodash"]'}),
]
WRONG = [
    Wrong("keeps the types", "Rendering makes a string", file="templated_arguments"),
    Wrong(
        "keeps the types",
        "read the id as a number",
        file="templated_arguments",
        change={'"below_c": below_c': '"below_c": float(below_c)'},
    ),
    Wrong(
        "keeps the types",
        "cannot undo",
        file="templated_arguments",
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
        "renders the template",
        "cannot render a number",
        file="templated_arguments",
        change={
            '"below_c": below_c': '"below_c": float(below_c)',
            "@task": "@task(render_template_as_native_obj=False)",
        },
    ),
    Wrong(
        "sends JSON",
        "makes a dict of a JSON string",
        file="http_operator",
        change={"render_template_as_native_obj=False,": ""},
    ),
    Wrong(
        "renders the template",
        "never rendered",
        file="http_operator",
        change={DATA: 'request_kwargs={"json": ' + FIELDS + "}"},
    ),
    Wrong(
        "sends JSON",
        "goes as a form",
        file="http_operator",
        change={DATA: "data=" + FIELDS},
    ),
    Wrong("renders the template", "never rendered", change={'"note": ds_nodash': '"note": "{{ ds_nodash }}"'}),
    Wrong("sends the values", "`below_c` arrived as", change={'params["below_c"]': 'int(params["below_c"])'}),
    Wrong(
        "sends the values",
        "`note` arrived as",
        change={"ds_nodash=None": "ds=None", ": ds_nodash": ": ds"},
    ),
    Wrong("makes a task", "made no task", change={"return create()": "return create"}),
    Wrong("sends the values", "`below_c` arrived as", change={'params["below_c"]': 'params["below_c"] or -2.5'}),
    Wrong("sends the values", "`below_c` arrived as", change={'params["below_c"]': 'round(params["below_c"], 1)'}),
    Wrong(
        "sends the values",
        "Use the logical date",
        change={"ds_nodash=None": "dag_run=None", ": ds_nodash": ': f"{dag_run.run_after:%Y%m%d}"'},
    ),
    Wrong(
        "sends the values",
        "Use the logical date",
        file="http_operator",
        change={"note=ds_nodash": "note=data_interval_start | ds_nodash"},
    ),
]
