from game.rooms.models import Room


def hurry_rooms(**settings):
    """Take the waiting out of every room, through the settings that an operator has."""
    quick = {"bot_wait_s": 0, "bot_pause_ms": 0, "deal_card_ms": 50, "least_level": 1}
    assert Room.objects.update(**quick | settings)
