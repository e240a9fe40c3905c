"""Every use of Airflow's internals. Read this package again whenever the pinned Airflow changes.

Import it only after `home.enter()`: Airflow binds its home on import.
"""
