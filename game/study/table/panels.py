"""What the practice table shows and a real one does not."""

from typing import NamedTuple

from game.tables.fragment import Fragment
from game.tables.state.snapshot import Occupant


class Button(NamedTuple):
    """It sends the command `do`, or is a link to `href`, or `opens` the dialog with that id."""

    label: str
    do: str = ""
    href: str = ""
    opens: str = ""
    is_primary: bool = False
    is_enabled: bool = True
    key: str = ""
    price: str = ""


class Panel(Fragment, frozen=True):
    def template_names(self) -> list[str]:
        return [f"study/table/{self.template}.html"]


class Guide(Panel, frozen=True):
    """The strip above the felt: what to do, and the exercise's own buttons."""

    template = "guide"
    heading: str = ""
    text: str = ""
    buttons: tuple[Button, ...] = ()
    is_warning: bool = False


class Verdict(Panel, frozen=True):
    """The panel that ends an exercise. Without a heading, there is none."""

    template = "verdict"
    heading: str = ""
    text: str = ""
    buttons: tuple[Button, ...] = ()
    has_won: bool = True
    is_spring: bool = False


class Seat(Panel, frozen=True):
    template = "seat"
    seat: int
    who: Occupant
    standing: str = ""
    role: str = ""
    raise_names: tuple[str, ...] = ()
