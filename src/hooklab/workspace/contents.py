"""JupyterLab's view of a learner's folder: the usual one, with the home page drawn whenever it is asked for."""

from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from hooklab import catalog
from hooklab.errors import CourseError
from hooklab.workspace import home


class Contents(AsyncLargeFileManager):
    async def get(self, path: str, content: bool = True, *args: Any, **kwargs: Any) -> Any:
        if path.strip("/") == home.PAGE and (content or not Path(self.root_dir, home.PAGE).exists()):
            catalog.look_again()
            try:
                home.write(Path(self.root_dir))
            except (OSError, CourseError) as error:
                self.log.warning("The home page could not be drawn again: %s", error)
        return await super().get(path, content, *args, **kwargs)
