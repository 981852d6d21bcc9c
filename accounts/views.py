from django.contrib.auth import login
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpResponse
from django.views.generic import FormView

from accounts.forms import SignUpForm


class SignUpView(RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "/"

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        login(self.request, form.save())
        return super().form_valid(form)
