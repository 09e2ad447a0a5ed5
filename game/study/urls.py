from django.urls import path

from game.study.coach import views as coach
from game.study.lessons import views

urlpatterns = [
    path("learn/", views.course_page, name="learn"),
    path("learn/offer/", views.answer_offer, name="answer_lessons_offer"),
    path("learn/<slug:lesson>/", views.lesson_page, name="lesson"),
    path("hands/<slug:slug>/analysis/", coach.page, name="analysis"),
    path("hands/<slug:slug>/coach/", coach.page, name="coach"),
    path("hands/<slug:slug>/play/", coach.play_again, name="play_again"),
]
