"""The `pages` part of a game's plug-in."""


class GamePages:
    """What a game adds to the pages. The defaults add nothing."""

    urls = ""
    """The name of a module with `urlpatterns`."""
    templates = ""
    """The name of a package with a folder `templates`."""
    static = ""
    """The name of a package with a folder `static`."""
