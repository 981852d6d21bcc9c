"""The HTTP API: each app's routes under one document, with one shape of error."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser

from accounts.api import router as accounts_router
from mobiusxw.lib.refusal import Refusal
from mobiusxw.parameters import what_is_wrong
from play.api import router as games_router
from play.groups.api import router as groups_router
from play.puzzle_api import router as puzzle_router
from puzzles.api import router as puzzles_router
from puzzles.studio.api import router as studio_router

_ERROR_SCHEMA = {
    "type": "object",
    "required": ["reason", "message"],
    "properties": {
        "reason": {"type": "string", "description": "For programs, such as `no solution`."},
        "message": {"type": "string", "description": "For people, in their language."},
    },
}
_ERROR_RESPONSE = {
    "description": "Refused",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
}


class ObjectParser(Parser):
    """Ninja would read any other JSON value as an object with no fields."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = super().parse_body(request)
        if not isinstance(body, dict):
            raise ValueError("not an object")
        return body


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**options)
        document["components"]["schemas"]["Error"] = _ERROR_SCHEMA
        for path in document["paths"].values():
            for operation in path.values():
                operation["responses"]["4XX"] = _ERROR_RESPONSE
                if "security" in operation:
                    # A token is optional, and a visitor without a session becomes a guest.
                    operation["security"] = [*operation["security"], {}]
        return document


api = Api(
    title="mobiusxw",
    version="1",
    description="Make, read and play crosswords on a Möbius strip.",
    urls_namespace="api",
    parser=ObjectParser(),
    # Otherwise the page would ask swagger.io to validate the document.
    # Deep links would nest a link in each button, which screen readers cannot work.
    docs=Swagger(settings={"validatorUrl": None, "deepLinking": False}),
)
api.add_router("", accounts_router)
api.add_router("", puzzles_router)
api.add_router("", studio_router)
api.add_router("/puzzles", puzzle_router)
api.add_router("/games", games_router)
api.add_router("/groups", groups_router)


@api.exception_handler(Refusal)
def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    body = {"reason": refusal.reason, "message": refusal.message}
    response = api.create_response(request, body, status=refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if refusal.reason == "busy":
        response["Retry-After"] = "1"
    return response


@api.exception_handler(ValidationError)
def refuse_parameter(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = [f"{_parameter(each['loc'])}: {what_is_wrong(each)}" for each in error.errors[:10]]
    return refuse(request, Refusal("bad parameter", "; ".join(problems), 422))


def _parameter(location: tuple[str | int, ...]) -> str:
    # Within a body, the second step is only the name of the view's argument.
    steps = location[2:] if location[0] == "body" else location[1:]
    return ".".join(map(str, steps or location[:1]))[:80]


@api.exception_handler(HttpError)
def refuse_request(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, ValueError | RecursionError):
        return refuse(request, Refusal("bad json", _("The request’s body is not a JSON object.")))
    return refuse(request, Refusal("bad request", error.message, error.status_code))


@api.exception_handler(RequestDataTooBig)
def refuse_size(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return refuse(request, Refusal("too large", _("The request’s body is too large."), 413))


@api.exception_handler(Http404)
def refuse_missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return refuse(request, Refusal("not found", _("There is nothing at this address."), 404))


class ApiErrorMiddleware(MiddlewareMixin):
    """Gives the same shape to the errors that arise outside a route."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        status, is_json = response.status_code, "json" in response.get("Content-Type", "")
        if status < 400 or is_json or not request.path_info.startswith("/api/"):
            return response
        if status == 404:
            return refuse_missing(request, Http404())
        if status == 405:
            message = _("This address takes only %(methods)s.") % {"methods": response["Allow"]}
            refused = refuse(request, Refusal("method not allowed", message, status))
            refused["Allow"] = response["Allow"]
            return refused
        if status >= 500 and isinstance(response, HttpResponse):
            # In place, since Django would log a new response again, and without its cause.
            body = refuse(request, Refusal("server error", _("Something went wrong here."), status))
            response.content = body.content
            response["Content-Type"] = body["Content-Type"]
            response["Content-Length"] = len(body.content)
            return response
        return refuse(request, Refusal("bad request", _("The request cannot be read."), status))
