"""Small pieces that the rules of every game need."""

from collections.abc import Sequence
from typing import Any, TypeVar

from startable_engine._prose import listed
from startable_engine.game import GameInfo, IllegalMove, InvalidSetup, Outcome

T = TypeVar("T")


def check_table(info: GameInfo, players: int, first_seat: int) -> None:
    if not info.min_players <= players <= info.max_players:
        raise InvalidSetup(
            f"{info.name} is for {info.min_players} to {info.max_players} players, not {players}."
        )
    if not 0 <= first_seat < players:
        raise InvalidSetup(f"`first_seat` must be a seat, 0 to {players - 1}, not {first_seat}.")


def check_turn(waiting_on: Sequence[int], seat: int) -> None:
    if not waiting_on:
        raise IllegalMove("game_over", "The game is over.")
    if seat not in waiting_on:
        seats = listed(f"seat {other}" for other in waiting_on)
        raise IllegalMove("not_your_turn", f"The game is waiting on {seats}, not seat {seat}.")


def ranked(scores: Sequence[int], merits: Sequence[Any]) -> Outcome:
    """Rank the seats by `merits`, highest first. Equals share a rank."""
    ranks = tuple(1 + sum(other > merit for other in merits) for merit in merits)
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    return Outcome(tuple(scores), ranks, winners)


def standings(outcome: Outcome) -> list[tuple[int, int]]:
    """Each rank and its seat, best first."""
    return sorted((rank, seat) for seat, rank in enumerate(outcome.ranks))


def sole_highest(counts: Sequence[int]) -> int | None:
    """The seat that alone has the highest count."""
    highest = max(counts)
    return counts.index(highest) if counts.count(highest) == 1 else None


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without_item(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return items[:index] + items[index + 1 :]
