from game.rooms.models import Room

_Rooms = list[tuple[tuple[object, ...], dict[str, object]]]

_COLUMNS = ("slug", "name_zh", "name_en", "rate", "least_coins", "least_level", "experience")
_HAPPY = {"mode": "happy", "challenge": False}
_ROOMS: _Rooms = [
    (("novice", "新手场", "Novice", 10, 200, 1, 10), {"bot_level": "easy"}),
    (("regular", "初级场", "Regular", 50, 2000, 3, 15), {}),
    (("expert", "高级场", "Expert", 200, 10_000, 6, 25), {"bot_level": "master"}),
    (("happy", "欢乐场", "Happy", 5, 500, 1, 10), _HAPPY),
    (
        ("happy-expert", "欢乐高级场", "Happy Expert", 25, 5000, 6, 20),
        _HAPPY | {"bot_level": "master"},
    ),
    (("wild", "赖子场", "Wild Card", 10, 200, 1, 10), {"wild": "card"}),
    (
        ("four-wilds", "四赖子场", "Four Wilds", 5, 500, 1, 10),
        _HAPPY | {"wild": "rank", "four_with_two": True},
    ),
]
_COMMON = {"challenge": False, "four_with_two": True, "loose_wings": True}
_HOUSE_RULE_ROOMS: _Rooms = [
    (("common", "通用规则场", "Common Rules", 10, 200, 1, 10), _COMMON | {"position": 35}),
    (
        ("clumped", "不洗牌场", "No Shuffle", 2, 500, 1, 10),
        _HAPPY | _COMMON | {"is_clumped": True, "super_double": True, "position": 55},
    ),
]
_FOR_TWO = _COMMON | {"mode": "two", "reveal": False, "position": 80}
_TWO_PLAYER_ROOMS: _Rooms = [(("two", "二人场", "Two Players", 10, 200, 1, 10), _FOR_TWO)]


def install() -> None:
    for place, (figures, options) in enumerate(_ROOMS, 1):
        values = dict(zip(_COLUMNS, figures, strict=True)) | options
        Room.objects.create(position=10 * place, **values)


def install_house_rule_rooms() -> None:
    _add(_HOUSE_RULE_ROOMS)


def install_two_player_room() -> None:
    _add(_TWO_PLAYER_ROOMS)


def _add(rooms: _Rooms) -> None:
    """Add rooms to a site that has the earlier ones. It keeps its own room of the same slug."""
    for figures, options in rooms:
        values = dict(zip(_COLUMNS, figures, strict=True)) | options
        Room.objects.get_or_create(slug=values.pop("slug"), defaults=values)
