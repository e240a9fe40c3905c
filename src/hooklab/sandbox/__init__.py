"""A private Airflow for one process: its home, its connections, and DAG runs in the process itself."""
