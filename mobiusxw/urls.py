from django.contrib import admin
from django.urls import include, path

from accounts.views.settings import set_language
from mobiusxw import health
from mobiusxw.api import api

urlpatterns = [
    path("", include("play.urls")),
    path("", include("play.offline.urls")),
    path("", include("accounts.urls")),
    path("", include("lexicon.urls")),
    path("admin/", admin.site.urls),
    path("api/", api.urls),
    path("healthz", health.healthz),
    path("i18n/setlang/", set_language, name="set_language"),
]

handler400 = "mobiusxw.problems.bad_request"
