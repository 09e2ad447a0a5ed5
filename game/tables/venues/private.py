from msgspec.structs import replace

from game.tables.state.draft import Draft
from game.tables.state.snapshot import Party, Table
from game.tables.venues.casual import CasualKind


class PrivateKind(CasualKind):
    absent_after_ms = 300_000  # a host leaves the page to send his invitations

    def prepare(self, draft: Draft) -> bool:
        if not super().prepare(draft):
            return False
        party = party_of(draft.table)
        if party.is_match_over:
            draft.update(party=replace(party, hands_played=0, scores_of_leavers={}))
            for seat, _ in draft.table.occupants():
                draft.update_occupant(seat, tally=0)
        return True

    def after_hand(self, draft: Draft) -> None:
        party = party_of(draft.table)
        draft.update(party=replace(party, hands_played=party.hands_played + 1))
        super().after_hand(draft)

    def leave(self, draft: Draft, seat: int) -> None:
        """His score is kept for his return. The host's role passes to the next person."""
        leaver, party = draft.table.occupant(seat), party_of(draft.table)
        super().leave(draft, seat)
        if leaver.player_id:
            scores = party.scores_of_leavers | {leaver.player_id: leaver.tally}
            party = replace(party, scores_of_leavers=scores)
        heirs = [person.player_id for _, person in draft.table.people() if person.player_id]
        if heirs and party.host_id not in heirs:
            party = replace(party, host_id=heirs[0])
        draft.update(party=party)


def party_of(table: Table) -> Party:
    assert table.party
    return table.party
