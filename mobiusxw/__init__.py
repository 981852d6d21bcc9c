"""The site: settings, routes, the server and the shared look."""

__version__ = "1.0.0"
