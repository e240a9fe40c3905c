def recipe(name, package):
    return f"""
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "{name}"
version = "0.1.0"
dependencies = ["apache-airflow>=3.3", "apache-airflow-providers-http>=6.4"]

[project.entry-points.apache_airflow_provider]
provider_info = "{package}.info:get_provider_info"

[tool.hatch.build.targets.wheel]
packages = ["src/{package}"]
"""
