from airflow.sdk import Connection


def page_size(conn_id):
    extra = Connection.get(conn_id).extra_dejson
    return extra.get("page_size", 50)
