from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.auth import recovery
from accounts.models import Player


class NicknameField(forms.CharField):
    default_validators = [nicknames.validate]

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
        help_text = _("2 to 16 characters, in any script. Emoji work too.")
        super().__init__(widget=widget, help_text=help_text, **options)


class PasswordField(forms.CharField):
    def __init__(self, label: Any, *, is_new: bool = True, **options: Any) -> None:
        purpose = "new-password" if is_new else "current-password"
        widget = forms.PasswordInput({"autocomplete": purpose})
        super().__init__(label=label, widget=widget, strip=False, max_length=256, **options)


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The nickname or the password is wrong."),
    }


class NewPasswordForm(forms.Form):
    password = PasswordField(
        _("New password"), help_text=_("At least 8 characters, and not easy to guess.")
    )
    password_again = PasswordField(_("The password again"))

    def owner(self) -> Player | None:
        return None

    def clean(self) -> None:
        password, again = map(self.cleaned_data.get, ("password", "password_again"))
        if password is None:
            return
        try:
            validate_password(password, self.owner())
        except ValidationError as error:
            self.add_error("password", error)
        if again is not None and again != password:
            self.add_error("password_again", _("The two passwords differ."))


class RegisterForm(NewPasswordForm):
    nickname = NicknameField(label=_("Nickname"))
    field_order = ["nickname"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password"].label = _("Password")

    def owner(self) -> Player:
        return Player(nickname=self.cleaned_data.get("nickname", ""))


class RecoveryForm(NewPasswordForm):
    code = forms.CharField(
        label=_("Recovery code"),
        help_text=_("You were given it when you registered or last changed your password."),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    field_order = ["code"]

    def clean_code(self) -> str:
        if code := recovery.read(self.cleaned_data["code"]):
            return code
        raise ValidationError(_("A recovery code has 20 letters and digits, and no U."))

    def owner(self) -> Player | None:
        return recovery.owner_of(self.cleaned_data.get("code", ""))


class OwnerForm(forms.Form):
    """Asks for the password again, so that a borrowed browser is not enough."""

    current_password = PasswordField(_("Current password"), is_new=False)

    def __init__(
        self, request: HttpRequest, player: Player, *, is_vouched_for: bool = False
    ) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.player = request, player
        if player.is_guest or is_vouched_for:
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        password = self.cleaned_data["current_password"]
        owner = auth.authenticate(self.request, username=self.player.nickname, password=password)
        if owner != self.player:  # it may be the password of the nickname's former owner
            raise ValidationError(_("That is not your password."))


class PasswordChangeForm(OwnerForm, NewPasswordForm):
    field_order = ["current_password"]

    def owner(self) -> Player:
        return self.player


class DeleteAccountForm(OwnerForm):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone."))
