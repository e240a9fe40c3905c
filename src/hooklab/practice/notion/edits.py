"""Notices edits to rows, even those that a check makes directly, so that a query's result can be kept between pages."""

from collections.abc import Callable
from typing import Any

count = 0  # of edits, in every workspace: an unchanged count promises unchanged rows


def _counted(method: Callable[..., Any]) -> Any:
    def edit(*args: Any, **kwargs: Any) -> Any:
        global count
        count += 1
        return method(*args, **kwargs)

    return edit


class CountedObject:
    __setattr__ = _counted(object.__setattr__)


class CountedDict(dict[str, Any]):
    """A dict that counts its edits.

    It sees an item set or removed, but not a change inside an item: replace a cell whole.
    """

    __init__ = _counted(dict.__init__)
    __setitem__ = _counted(dict.__setitem__)
    __delitem__ = _counted(dict.__delitem__)
    __ior__ = _counted(dict.__ior__)
    clear = _counted(dict.clear)
    pop = _counted(dict.pop)
    popitem = _counted(dict.popitem)
    setdefault = _counted(dict.setdefault)
    update = _counted(dict.update)
