from django.urls import path

from game.study.lessons import views

urlpatterns = [
    path("learn/", views.course_page, name="learn"),
    path("learn/offer/", views.answer_offer, name="answer_lessons_offer"),
    path("learn/<slug:lesson>/", views.lesson_page, name="lesson"),
]
