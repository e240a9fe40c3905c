from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'packages = ["src/{package}"]': 'only-include = ["src"]\nsources = ["src"]'}),
    Right(change={">=3.3": "~=3.1", "providers-http>=6.4": "providers_HTTP", "provider_info =": "info ="}),
    Right(change={'>=6.4"]': '>=6,<7"]\n[project.optional-dependencies]\ntest = ["pytest"]'}),
]
WRONG = [
    Wrong("includes the package", "with no code in it", change={"src/{package}": "{package}"}),
    Wrong("includes the package", "import name would be `src`", change={"src/{package}": "src"}),
    Wrong("builds a wheel", "Unable to determine which files", change={'packages = ["src/{package}"]': ""}),
    Wrong("leaves other files out", "should not hold", change={'{package}"]': '{package}", "tests"]'}),
    Wrong(
        "uses Airflow's entry point group",
        "Airflow looks only in",
        change={"apache_airflow_provider": "apache-airflow-provider"},
    ),
    Wrong("names the entry point's function", "a module, a colon", change={"info:get": "info.get"}),
    Wrong("imports it from the right module", "Once installed", change={"{package}.info": "{package}"}),
    Wrong("imports it from the right module", "imports `src.", change={"{package}.info": "src.{package}.info"}),
    Wrong("allows current and later versions", "try to replace it", change={">=3.3": "==3.3.2"}),
    Wrong("refuses Airflow 2", "beside Airflow 2", change={">=3.3": ""}),
    Wrong("names its dependencies", "and nothing else", change={'"apache-airflow>=': '"airflow>='}),
    Wrong("names the distribution", "The distribution is called", change={"{name}": "parcel-provider"}),
    Wrong("is valid TOML", "not valid TOML", change={'"{name}"': "{name}"}),
    Wrong("refuses Airflow 2", "beside Airflow 2", change={">=3.3": ">2.11"}),
    Wrong("allows current and later versions", "try to replace it", change={">=3.3": ">=3.3,<3.10"}),
]
