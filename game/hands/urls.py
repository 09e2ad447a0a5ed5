from django.urls import path

from game.hands import download, pictures, replays

urlpatterns = [
    path("hands/<slug:slug>/", replays.replay, name="replay"),
    path("hands/<slug:slug>/record.json", download.one_record, name="record"),
    path("hands/<slug:slug>/picture/", pictures.of_hand, name="hand_picture"),
    path("account/hands.jsonl", download.own_records, name="own_records"),
]
