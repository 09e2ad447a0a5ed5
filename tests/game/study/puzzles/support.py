from game.study.puzzles import catalogue


def shipped(mine, theirs):
    return next(p for p in catalogue.puzzles().values() if (p.mine, p.theirs) == (mine, theirs))


# Only the 6 wins. They take it with their 2 and lead; the king beats that, and the 3 goes out.
BAIT = shipped("36K", "362")
PATH = f"/puzzles/{BAIT.id}/"
