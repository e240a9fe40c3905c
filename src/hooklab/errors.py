"""The one exception that is meant for a person to read."""


class CourseError(Exception):
    """Something the user can fix. Notebooks and the command line show its message and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
