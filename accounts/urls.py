from django.urls import path
from django.views.generic import RedirectView

from accounts.views import account, login, login_links, pets, recovery, rewards, titles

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
    path("titles/", titles.ladder, name="titles"),
    path("tasks/", rewards.task_list, name="tasks"),
    path("tasks/claim-all/", rewards.claim_all, name="claim_all"),
    path("tasks/sign-in/", rewards.claim_sign_in, name="claim_sign_in"),
    path("tasks/<int:task_id>/claim/", rewards.claim_task, name="claim_task"),
    path("pets/", pets.pet_list, name="pets"),
    path("pets/<int:pet_id>/adopt/", pets.adopt, name="adopt_pet"),
    path("pets/<int:pet_id>/take/", pets.take_along, name="take_pet"),
    path("pets/rest/", pets.leave_at_home, name="rest_pet"),
]
