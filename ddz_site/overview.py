"""What `ddz` and `ddz --help` print: the site's own commands, a line each."""

from gettext import gettext as _

from ddz_site import __version__


def commands() -> dict[str, str]:
    return {
        "serve": _("start the site"),
        "createsuperuser": _("make an account for the admin"),
        "backup": _("copy the site to a file or a folder"),
        "restore": _("put a backup into a new site"),
        "audit": _("check every coin and every hand"),
        "referee": _("judge hand records"),
        "solve": _("find the winning moves of an ending"),
        "puzzles": _("print the puzzles that come with the site"),
        "arena": _("play bots against each other"),
        "train": _("train the master bot"),
    }


def text() -> str:
    return "\n".join(
        [
            _("Dou Dizhu %(version)s. Usage: ddz COMMAND") % {"version": __version__},
            "",
            *(f"  {name:<17}{line}" for name, line in commands().items()),
            "",
            _("For a command's options: ddz COMMAND --help"),
        ]
    )
