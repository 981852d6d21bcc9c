from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from lexicon.blocking import is_blocked


def email_field() -> forms.EmailField:
    return forms.EmailField(
        label=_("E-mail address (optional)"),
        help_text=_("Used only to reset a forgotten password."),
        required=False,
        max_length=254,
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )


class SignUpForm(UserCreationForm[User]):
    email = email_field()
    field_order = ["username", "password1", "password2", "email"]

    class Meta(UserCreationForm.Meta):
        model = User
        fields = ("username", "email")
        help_texts = {"username": _("Letters and digits, with no spaces.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and hard to guess.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        if is_blocked(self.cleaned_data["username"]):
            raise forms.ValidationError(_("That name has a word that is not allowed here."))
        return super().clean_username()


class ConfirmForm(forms.Form):
    """Asks for the password again, under the same throttle as signing in. Guests have none."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        if not request.user.is_authenticated:
            del self.fields["password"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        username = self.request.user.get_username()
        if authenticate(self.request, username=username, password=password) is None:
            raise forms.ValidationError(_("That is not your password."))
        return password


class EmailForm(ConfirmForm):
    email = email_field()
    field_order = ["email", "password"]
