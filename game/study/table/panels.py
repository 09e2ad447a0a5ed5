"""What the practice table shows and a real one does not."""

from typing import NamedTuple

from game.tables.fragment import Fragment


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


class Guide(Fragment, frozen=True):
    """The strip above the felt: what to do, and the exercise's own buttons."""

    folder = "study/table"
    heading: str = ""
    text: str = ""
    buttons: tuple[Button, ...] = ()
    is_warning: bool = False


class Verdict(Fragment, frozen=True):
    """The panel that ends an exercise. Without a heading, there is none."""

    folder = "study/table"
    heading: str = ""
    text: str = ""
    buttons: tuple[Button, ...] = ()
    has_won: bool = True
    is_spring: bool = False
