from django.urls import path

from game.study.puzzles.views import puzzles, solver

urlpatterns = [
    path("puzzles/", puzzles.front, name="puzzles"),
    path("puzzles/next/", puzzles.best_suited, name="next_puzzle"),
    path("puzzles/<int:number>/", puzzles.table, name="puzzle"),
    path("puzzles/<slug:slug>/", puzzles.shelf, name="puzzle_shelf"),
    path("solver/", solver.page, name="solver"),
    path("solver/play/", solver.table, name="solver_table"),
]
