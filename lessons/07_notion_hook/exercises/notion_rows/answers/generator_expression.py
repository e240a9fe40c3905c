from airflow.providers.http.hooks.http import HttpHook


class NotionHook(HttpHook):
    def iter_rows(self, data_source_id, filter=None):
        token = self.get_connection(self.http_conn_id).password
        headers = {"Authorization": "Bearer " + token, "Notion-Version": "2025-09-03"}

        def fetch(cursor):
            body = {"start_cursor": cursor, "page_size": 37, **({"filter": filter} if filter else {})}
            return self.run(f"/v1/data_sources/{data_source_id}/query", json=body, headers=headers).json()

        def pages(page, seen):
            yield page
            while cursor := page["next_cursor"]:
                assert cursor not in seen, "the cursors go round in a circle"
                seen.add(cursor)
                yield (page := fetch(cursor))

        return (row for page in pages(fetch(None), set()) for row in page["results"])
