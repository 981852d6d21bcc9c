"""Signing up, in and out."""

from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from accounts import actions
from accounts.forms import SignUpForm
from accounts.models import Player
from accounts.signals import access_changed
from accounts.visitors import current_player, remember_player

FAREWELL_COOKIE = "farewell"


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class SignUpView(RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "/"

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        user = actions.sign_up(form, self.request.META.get("REMOTE_ADDR"))
        if user is None:
            return self.form_invalid(form)
        login(self.request, user, settings.AUTHENTICATION_BACKENDS[-1])
        actions.ensure_player(self.request)
        return super().form_valid(form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("/")  # a guest's session is the only key to their games
    return leave(request, "signed-out")


def leave(request: HttpRequest, farewell: str) -> HttpResponse:
    """End the session and its sockets, and have the browser forget what it has stored."""
    player = current_player(request)
    logout(request)
    remember_player(request, None)
    if player and player.pk:
        access_changed.send(Player, player_id=player.pk)
    response = redirect("accounts:signed_out")
    response["Clear-Site-Data"] = '"storage"'
    response.set_cookie(FAREWELL_COOKIE, farewell, 60, httponly=True, samesite="Lax")
    return response


@require_safe
@never_cache
def signed_out(request: HttpRequest) -> HttpResponse:
    """Browsers ignore Clear-Site-Data on plain HTTP, so this page's script does its work."""
    farewell = request.COOKIES.get(FAREWELL_COOKIE)
    if not farewell:
        return redirect("/")  # a mere link here must not wipe letters that wait to be sent
    response = render(request, "accounts/signed_out.html", {"deleted": farewell == "deleted"})
    response.delete_cookie(FAREWELL_COOKIE, samesite="Lax")
    return response
