from django.urls import path

from game.study.drills import views
from game.study.history import views as history

urlpatterns = [
    path("drills/", views.page, name="drills"),
    path("drills/catch-up/", history.catch_up, name="catch_up"),
    path("drills/mistakes/", views.next_mistake, name="next_mistake"),
    path("drills/mistakes/<int:pk>/", views.mistake, name="mistake"),
    path("drills/bidding/", views.new_round, name="bidding_drill"),
    path("drills/bidding/<signed>/", views.bidding_round, name="bidding_round"),
    path("players/<int:pk>/hands/", history.hands, name="hand_list"),
    path("hands/<slug:slug>/star/", history.star, name="star"),
]
