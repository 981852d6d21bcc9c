"""Practice: a playing page with no puzzle, and what its scripts need to make one."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from lexicon.sources import find_source
from play.page import render_page
from play.rules.rejections import WORDING
from play.scripts import modules_of
from puzzles.engine.recipe import SIDES
from puzzles.engine.search import settings_of
from puzzles.grid.surface import TOPOLOGIES
from puzzles.making import bundles
from puzzles.making.forms import LEVEL_NAMES
from puzzles.making.requests import SIZES, PuzzleRequest, dense_recipe

SEARCH_SECONDS = 60
A_YEAR = 365 * 24 * 60 * 60


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    """It reads no parameter, so that one kept copy serves for every puzzle."""
    recipes = {level: dense_recipe(PuzzleRequest(0, level=level)) for level in SIZES}
    maker = {
        **bundles.for_searcher(find_source("english")),
        "settings": {level: settings_of(recipe)._asdict() for level, recipe in recipes.items()},
        "sizes": SIZES,
        "sides": SIDES,
        "seconds": SEARCH_SECONDS,
    }
    page = {
        "maker": maker,
        "snapshot": {"rules": "classic", "status": "playing"},
        "reveals_allowed": True,
        "checks_allowed": True,
        "language": "en",
        "alphabet": {"isAscii": True, "keepsAccents": False},
        "rejections": {why: gettext(WORDING[why]) for why in ("incomplete", "not_right")},
    }
    context = {"levels": LEVEL_NAMES, "sides": SIDES, "modules": modules_of("practice/main.js")}
    return render_page(request, "play/practice.html", page, TOPOLOGIES, context)


@require_safe
def words(request: HttpRequest) -> HttpResponse:
    source = find_source("english")
    response = HttpResponse(bundles.ensure_bundle(source), "application/gzip")
    is_current = request.GET.get("version") == bundles.version_of(source)
    patch_cache_control(response, public=True, max_age=A_YEAR if is_current else 0)
    return response
