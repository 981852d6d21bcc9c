"""Django's own password pages, in the site's frame."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from accounts import actions


class ChangeView(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "registration/change_password.html"
    success_url = reverse_lazy("accounts:settings")
    success_message = _("Your password is changed, and your other devices are signed out.")


class ResetView(views.PasswordResetView):
    template_name = "registration/reset.html"
    subject_template_name = "registration/reset_subject.txt"
    email_template_name = "registration/reset_mail.txt"
    success_url = reverse_lazy("accounts:reset_sent")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_URL:
            return render(request, "registration/reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        actions.count_reset(form.cleaned_data["email"], self.request.META.get("REMOTE_ADDR"))
        return super().form_valid(form)


class NewPasswordView(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    template_name = "registration/new_password.html"
    success_url = reverse_lazy("accounts:sign_in")
    success_message = _("Your new password is set. Sign in with it.")

    def form_valid(self, form: Any) -> HttpResponse:
        actions.forget_failed_sign_ins(form.user)
        return super().form_valid(form)
