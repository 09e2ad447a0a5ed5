from django.urls import path
from django.views.generic import TemplateView

from game.rules_page.views import rules

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="lobby"),
    path("rules/", rules, name="rules"),
]
