"""An app that stores no token."""

from tests.support.client import Table, any_move, ok


def players(*ids):
    return [{"name": f"Name of {number}", "player": id} for number, id in enumerate(ids)]


class AppTable(Table):
    def __init__(self, api, key, seats, game="startups", **setup):
        super().__init__(api, ok(api.post_setup({"game": game, "seats": seats, **setup}, key), 201))
        self.key = key

    def seen_by(self, player=None, **rest):
        return ok(self.get(self.key, player=player, **rest))

    def move(self, player, **rest):
        return self.post(
            "/actions", self.key, any_move(self.seen_by(player)), player=player, **rest
        )
