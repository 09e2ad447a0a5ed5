import pytest

from accounts.club import roster
from accounts.models import Player
from tests.accounts.support import NOON
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def register(*names):
    return [make_player(name, coins=0) for name in names]


@pytest.mark.parametrize(
    "text",
    [
        "张三\nLi Si\n007",
        "\ufeff 张三，ｌｉ ｓｉ、００７ ；\r\n\r\n张三",
        "1. @张三\n2、Li  Si\n3)007",
        "①张三\n(2) Li Si\n3\ufe0f\u20e3 007",
        "- 张三\n• Li\xa0Si\n* 007",
        "张三\tLi Si\t007",
        "@张三\u2005@Li Si\u2005@007\u2005",
        "#{first} (老张), 007\nLi Si",
        "#接龙\n12.31 周五斗地主\n例 Li 两人\n\n1. 张三 晚点到，带瓜子\n2. Li Si +1\n3.007\n4. ",
        "#接龙\n1. 张三（替 Li，已付）\n2. Li Si, late\n3. 007-已付\n\n八点开始，别迟到",
        "周五名单\n张三(带家属,2人)\nLi Si: paid\n007",
        "昵称\n张三\nLi Si\n007",
        "1\t张三\t已付\t100\n2\tLi Si\t\t200\n3\t007",
        "春节红包\t\t\n\t姓名\t昵称\t介绍人\n1\tLi\t张三\tLi\n2\t\tLi Si\n\t\t\n3\t王\t007\n合计",
        '"ID","Nickname","Coins"\r\n1,"张三",5000\r\n2,"Li Si",0\r\n3,"007",7\r\n',
        "sep=;\nName;Note\n张三;a, b\nLi Si;\n007;Li",
    ],
)
def test_a_list_is_read_as_people_write_it(text):
    players = register("张三", "Li Si", "007", "Li", "Si")[:3]
    lines = roster.read(text.format(first=players[0].pk))
    assert [line.fault for line in lines if line.fault] == []
    assert set(roster.players_in(lines)) == set(players)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Li Ming", "No such player: Li Ming"),
        ("1. Li-Ming 晚点到", "No such player"),
        ("Li Wei", "No such player: Li Wei"),
        ("张三丰", "No such player"),
        ("张三, 张四", "No such player: 张四"),
        ("1. 张三、张四", "No such player: 张四"),
        ("Gone", "No such player"),
        ("张三 李四", "more than one way"),
        ("1. 张三 替 李四", "more than one way"),
        ("张三\t李四\n李四\t张三", "more than one way"),
        ("@李四", "more than one way"),
        ("Li, Ming", "more than one way"),
        ("66, 张三", "more than one way"),
        ("Name", "more than one way"),
    ],
)
def test_a_line_that_would_take_a_guess_names_nobody(text, fault):
    register("Li", "Ming", "张三", "李四", "@李四", "Li, Ming", "66", "Name")
    make_player("Gone", deleted_at=NOON)
    line = roster.read(text)[0]
    assert (line.players, fault in line.fault) == ((), True)


def test_a_written_list_is_read_back_whatever_the_nicknames():
    names = [
        "Name",
        "Li",
        "@Li",
        "1. Li",
        "Li, Bo",
        "Bo",
        "Li 妈妈",
        "'Li",
        "名单",
        "3.14",
        "👍👍",
        ",,",
    ]
    players = register(*names)
    for chosen in (players, players[::-1], *([player] for player in players)):
        lines = roster.read(roster.write(chosen))
        assert [(line.players, line.left_out) for line in lines] == [((p,), "") for p in chosen]


def test_a_long_list_takes_a_few_queries(django_assert_max_num_queries):
    Player.objects.bulk_create(
        Player(nickname=f"牌友{n}号", nickname_key=f"牌友{n}号") for n in range(300)
    )
    text = "\n".join(f"{n + 1}. @牌友{n}号 晚点到" for n in range(300))
    with django_assert_max_num_queries(5):
        assert len(roster.players_in(roster.read(text))) == 300
