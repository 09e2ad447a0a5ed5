from game.engine.state import Event


def gist_of(event: Event) -> object:
    """Reduce a move to what is compared with another move, which leaves out the suits."""
    play = event.play
    return event.do, event.points, event.times, play and (play.combination, sorted(play.ranks))
