"""The site: settings, routes, the server and the shared look."""
