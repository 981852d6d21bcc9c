"""Words for a bad API parameter in the caller's language. Pydantic's own are English only."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext, gettext_noop

_WHOLE_NUMBER = gettext_noop("Input should be a valid integer")
_NUMBER = gettext_noop("Input should be a valid number")
_BOOLEAN = gettext_noop("Input should be true or false")
_CHOICE = gettext_noop("Input should be %(expected)s")
_WORDS = {
    "missing": gettext_noop("Field required"),
    "extra_forbidden": gettext_noop("Extra inputs are not permitted"),
    "int_type": _WHOLE_NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "int_from_float": _WHOLE_NUMBER,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "bool_type": _BOOLEAN,
    "bool_parsing": _BOOLEAN,
    "enum": _CHOICE,
    "literal_error": _CHOICE,
    "string_type": gettext_noop("Input should be a valid string"),
    "string_too_long": gettext_noop("String should have at most %(max_length)s characters"),
    "greater_than": gettext_noop("Input should be greater than %(gt)s"),
    "greater_than_equal": gettext_noop("Input should be greater than or equal to %(ge)s"),
    "less_than_equal": gettext_noop("Input should be less than or equal to %(le)s"),
}


def what_is_wrong(problem: Mapping[str, Any]) -> str:
    if words := _WORDS.get(problem["type"]):
        return gettext(words) % dict(problem.get("ctx", {}))
    return str(problem["msg"])
