"""JupyterLab's view of a learner's folder: the usual one, with a home page that is drawn whenever it is asked for."""

from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado.web import HTTPError

from hooklab import catalog
from hooklab.errors import CourseError
from hooklab.workspace import home_page

CHOICE = "course-home.route"  # no such file is kept: the extension saves a route's number here to choose that route


class Contents(AsyncLargeFileManager):
    async def get(self, path: str, content: bool = True, *args: Any, **kwargs: Any) -> Any:
        if path.strip("/") == home_page.PAGE and (content or not Path(self.root_dir, home_page.PAGE).exists()):
            catalog.look_again()
            try:
                home_page.write(Path(self.root_dir))
            except (OSError, CourseError) as error:
                self.log.warning("The home page could not be drawn again: %s", error)
        return await super().get(path, content, *args, **kwargs)

    async def save(self, model: Any, path: str = "") -> Any:
        if path.strip("/") != CHOICE:
            return await super().save(model, path)
        try:
            home_page.choose_route(Path(self.root_dir), str(model.get("content")))
        except CourseError as error:
            raise HTTPError(400, "%s", error) from None
        return await self.get(home_page.PAGE, content=False)
