from django.urls import path

from game.study.puzzles import views

urlpatterns = [
    path("puzzles/", views.front, name="puzzles"),
    path("puzzles/next/", views.best_suited, name="next_puzzle"),
    path("puzzles/<int:number>/", views.table, name="puzzle"),
    path("puzzles/<slug:slug>/", views.shelf, name="puzzle_shelf"),
]
