"""DAGs to copy into a DAG folder."""
