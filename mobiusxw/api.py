"""The HTTP API: each app's routes under one document, with one shape of error."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from accounts.api import router as accounts_router
from lexicon.refusal import Refusal
from play.api import router as games_router
from puzzles.api import router as puzzles_router

api = NinjaAPI(title="mobiusxw", version="1", urls_namespace="api")
api.add_router("", accounts_router)
api.add_router("", puzzles_router)
api.add_router("/games", games_router)


@api.exception_handler(Refusal)
def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    body = {"reason": refusal.reason, "message": refusal.message}
    return api.create_response(request, body, status=refusal.status)


@api.exception_handler(ValidationError)
def refuse_parameter(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = [f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors]
    return refuse(request, Refusal("bad parameter", "; ".join(problems), 422))


@api.exception_handler(HttpError)
def refuse_request(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refuse(request, Refusal("bad request", error.message, error.status_code))


@api.exception_handler(Http404)
def refuse_missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return refuse(request, Refusal("not found", _("There is nothing at this address."), 404))
