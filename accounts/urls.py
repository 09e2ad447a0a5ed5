from django.urls import path

from accounts.views import access, rewards

urlpatterns = [
    path("login/", access.LoginView.as_view(), name="login"),
    path("logout/", access.logout, name="logout"),
    path("register/", access.register, name="register"),
    path("account/password/", access.password_change, name="password_change"),
    path("relief/", rewards.claim_relief, name="relief"),
]
