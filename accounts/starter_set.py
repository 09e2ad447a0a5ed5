"""The economy, tasks, pets and moderator group of a new site."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from accounts.models import Economy, Pet, Task

MODERATORS = "版主 Moderators"
_MODERATORS_MAY = ("view_player", "ban_player", "mute_player", "view_moderationentry")

# Names, goal, scope, how many, reward, least level.
_DAILY = (
    ("小试身手", "Warm Up", "play", "", 3, 100, 1),
    ("旗开得胜", "First Win of the Day", "win", "", 1, 100, 1),
    ("炸出精彩", "With a Bang", "bomb", "", 2, 150, 1),
    ("欢乐时光", "Happy Hour", "play", "happy", 3, 150, 1),
    ("当家作主", "Master of the House", "landlord_win", "", 2, 200, 2),
    ("百变赖子", "Wild at Heart", "win", "wild", 2, 200, 3),
    ("五谷丰登", "A Good Harvest", "win", "", 5, 400, 6),
)
_ACHIEVEMENTS = (
    ("初战告捷", "First Victory", "win", "", 1, 200, 1),
    ("初为地主", "New Landlord", "landlord_win", "", 1, 300, 1),
    ("春风得意", "Spring Breeze", "spring", "", 1, 500, 1),
    ("三星高照", "Three Lucky Stars", "three_stars", "", 1, 500, 1),
    ("初登赛场", "Into the Arena", "play", "tournament", 5, 500, 1),
    ("牌桌常客", "A Regular", "play", "", 100, 1000, 1),
    ("爆破专家", "Demolition Expert", "bomb", "", 50, 1500, 2),
    ("经典传人", "Old School", "win", "classic", 50, 1500, 2),
    ("百战百胜", "A Hundred Victories", "win", "", 100, 3000, 6),
    ("四季如春", "Eternal Spring", "spring", "", 20, 5000, 11),
    ("一方豪强", "Landed Gentry", "landlord_win", "", 200, 8000, 11),
    ("千胜传奇", "A Thousand Victories", "win", "", 1000, 20000, 16),
)
# Drawing, names, price, least level.
_PETS = (
    ("cat", "招财猫", "Lucky Cat", 1000, 1),
    ("corgi", "旺财", "Corgi", 2000, 2),
    ("panda", "团团", "Panda", 5000, 6),
    ("koi", "锦鲤", "Koi", 12000, 11),
    ("crane", "仙鹤", "Crane", 30000, 16),
    ("qilin", "麒麟", "Qilin", 88000, 26),
)


def install_economy() -> None:
    Economy.objects.get_or_create()


def install_tasks() -> None:
    fields = ("name_zh", "name_en", "goal", "scope", "needed", "reward", "least_level")
    Task.objects.bulk_create(
        Task(is_daily=row in _DAILY, **dict(zip(fields, row, strict=True)))
        for row in (*_DAILY, *_ACHIEVEMENTS)
    )


def install_puzzle_task() -> None:
    """Add the puzzle task, apart from the others, so that a site which has those gets it too."""
    names = {"name_zh": "残局高手", "name_en": "Puzzle It Out"}
    Task.objects.create(goal=Task.Goal.PUZZLE, needed=3, reward=150, **names)


def install_task_for_two() -> None:
    names = {"name_zh": "棋逢对手", "name_en": "Head to Head"}
    Task.objects.create(
        is_daily=False, goal=Task.Goal.WIN, scope=Task.Scope.TWO, needed=10, reward=500, **names
    )


def install_pets() -> None:
    fields = ("slug", "name_zh", "name_en", "price", "least_level")
    Pet.objects.bulk_create(Pet(**dict(zip(fields, row, strict=True))) for row in _PETS)


def install_moderators() -> None:
    # Django makes the permissions on the same signal, but later.
    create_permissions(apps.get_app_config("accounts"), verbosity=0)
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.add(
        *Permission.objects.filter(content_type__app_label="accounts", codename__in=_MODERATORS_MAY)
    )


def let_moderators_rename() -> None:
    """Give the group the mild answer to a nickname, if it has the harsh one. Older sites too."""
    for group in Group.objects.filter(name=MODERATORS, permissions__codename="ban_player"):
        group.permissions.add(Permission.objects.get(codename="rename_player"))
