from game.tables.fragment import Fragment
from game.tables.play import talk
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Line


class Talk(Fragment, frozen=True):
    template = "talk"
    lines: tuple[Line, ...] = ()
    viewer_id: int | None = None

    @property
    def spoken(self) -> list[tuple[Line, str]]:
        return [(line, talk.words_of(line)) for line in self.lines]


def talk_fragment(scene: Scene) -> Talk:
    lines, me = scene.table.talk, scene.me
    return Talk(lines, me.player_id if me else None) if lines else Talk()
