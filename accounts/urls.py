from django.urls import path
from django.views.generic import RedirectView

from accounts.views import account, login, login_links, progress, recovery

urlpatterns = [
    path("login/", login.LoginView.as_view(), name="login"),
    path("logout/", login.logout, name="logout"),
    path("register/", login.register, name="register"),
    path("recover/", recovery.recover, name="recover"),
    path("continue/<slug:token>/", login_links.open_link, name="login_link"),
    path("account/recovery-code/", recovery.own_code, name="recovery_code"),
    path("account/recovery-code/saved/", recovery.put_code_away, name="recovery_code_saved"),
    path("account/other-device/", login_links.other_device, name="other_device"),
    path("account/password/", login.password_change, name="password_change"),
    # The admin's own form would let the present password be guessed without a throttle.
    path("admin/password_change/", RedirectView.as_view(pattern_name="password_change")),
    path("account/", account.overview, name="account"),
    path("account/avatar/", account.choose_avatar, name="choose_avatar"),
    path("account/voice/", account.choose_voice, name="choose_voice"),
    path("titles/", progress.ladder, name="titles"),
    path("tasks/", progress.task_list, name="tasks"),
    path("tasks/claim-all/", progress.claim_all, name="claim_all"),
    path("tasks/sign-in/", progress.claim_sign_in, name="claim_sign_in"),
    path("tasks/<int:task_id>/claim/", progress.claim_task, name="claim_task"),
    path("pets/", progress.pet_list, name="pets"),
    path("pets/<int:pet_id>/adopt/", progress.adopt, name="adopt_pet"),
    path("pets/<int:pet_id>/take/", progress.take_along, name="take_pet"),
    path("pets/rest/", progress.leave_at_home, name="rest_pet"),
]
