"""Every use of Airflow's internals. docs/upgrading-airflow.md says how to move to a new release.

Import it only after `home.take_over()`: Airflow binds its home on import.
"""
