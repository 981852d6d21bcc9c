from django.urls import get_resolver


def all_routes(patterns=None, prefix=""):
    """Each route of the site, as `resolve` spells it, with its name."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if hasattr(pattern, "url_patterns"):
            yield from all_routes(pattern.url_patterns, route)
        else:
            yield route, pattern.name
