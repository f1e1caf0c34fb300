"""Any order of joins, changes to seats and clocks, pauses, time-outs and moves, against a model."""

from itertools import count
from math import inf
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

import startable_engine
from startable_engine import GAMES
from startable_service.sessions.commands import clock, create, play, seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import AnySetup, Clock, Join, NewPlayer
from startable_service.sessions.model import codec
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.played_by import movers
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.views.events import newest_events_first
from startable_service.sessions.views.history import past
from startable_service.sessions.views.view import render

CLOCK_MS = 10_000
HOST = Viewer("host")
NUMBERS = st.integers(0, 3)
NAMES = st.sampled_from(["Aya", "aya ", "Bot 2", " "])


class Person:
    def __init__(self, token):
        self.token, self.lent, self.timeouts = token, False, 0


class Table(RuleBasedStateMachine):
    """`people` has a `Person` for each seat that one holds, "bot" or "open" for the rest."""

    @initialize(
        game=st.sampled_from(sorted(GAMES)),
        limit=st.sampled_from([None, 1, 2]),
        patience=st.sampled_from([None, 30]),
    )
    def lay(self, game, limit, patience):
        body = {"game": game, "seats": [{"name": "Aya"}, {}, {"bot": "random"}, {}]}
        body |= {"move_seconds": CLOCK_MS // 1000} | (
            {"bot_after_timeouts": limit} if limit else {}
        )
        body |= {"replace_after": patience} if patience else {}
        self.clock_ms, self.patience, self.waits = CLOCK_MS, patience, {}
        self.paused = False
        setup = msgspec.convert(body, AnySetup)
        tokens = create.first_tokens(setup, "secret", b"")
        self.people = [Person(tokens.seats[0]), "open", "bot", "open"]
        self.limit, self.now, self.revoked, self.fresh = limit, 1, [], map("t{}".format, count())
        self.log, self.served, self.deadlines, self.own_moves = [], {}, {}, 0
        self.save(create.create(setup, tokens, create.Randomness("id", "seed", b""), self.now))

    def save(self, draft):
        list(draft.bots_moves())
        draft.renew(1000)
        assert draft.session.expires_at >= getattr(self, "session", draft.session).expires_at
        stored = codec.pack(draft.session)
        self.session, self.options = codec.unpack_session(stored), draft.options
        self.log += [codec.unpack_entry(self.session.game_id, codec.pack(e)) for e in draft.entries]
        if self.session.status != "lobby":
            self.people = [person for person in self.people if person != "open"]
        for decision in self.session.decisions:
            self.deadlines.setdefault((decision.seat, decision.opened), self.next_deadline())
            self.waits.setdefault((decision.seat, decision.opened), self.now)

    def next_deadline(self):
        return None if self.paused else self.clock_ms and self.now + self.clock_ms

    def replaceable_at(self, decision):
        if self.paused:
            return None
        return self.patience and self.waits[decision.seat, decision.opened] + self.patience * 1000

    def attempt(self, decide, refusal=None):
        """Make a change that must succeed, or else be refused with this code."""
        draft = Draft(self.session, self.now, self.options)
        if refusal is None:
            decide(draft)
            return draft
        with pytest.raises(Refusal) as refused:
            decide(draft)
        assert refused.value.code == refusal
        return None

    def change_seat(self, number, decide, person, refusal=None):
        if number >= len(self.people):
            refusal = "not_found"
        elif self.session.status == "finished":
            refusal = "game_over"
        if draft := self.attempt(decide, refusal):
            before = self.people[number]
            self.people[number] = after = person(before)
            if isinstance(before, Person) and before is not after:
                self.revoked.append(before.token)
                if isinstance(after, Person) and (decision := self.session.decision_of(number)):
                    self.waits[number, decision.opened] = self.now
            self.save(draft)

    @rule(name=NAMES)
    def join(self, name):
        token, full = next(self.fresh), "open" not in self.people
        who = Join(name)
        if draft := self.attempt(
            lambda d: seats.join(d, Viewer("invite"), who, token), "session_full" if full else None
        ):
            self.people[self.people.index("open")] = Person(token)
            self.save(draft)

    @rule(bot=st.sampled_from([None, "random"]))
    def start(self, bot):
        too_few = not bot and len(self.people) - self.people.count("open") < 3
        refusal = "too_few_players" if too_few else None
        refusal = refusal if self.session.status == "lobby" else "already_started"
        if draft := self.attempt(lambda d: seats.start(d, bot), refusal):
            self.people = ["bot" if bot and each == "open" else each for each in self.people]
            self.save(draft)

    @rule(number=NUMBERS, bot=st.sampled_from([None, None, "random"]))
    def set_bot(self, number, bot):
        def lent(person):
            if not isinstance(person, Person):
                return "bot"
            if person.lent != bool(bot):
                person.lent, person.timeouts = bool(bot), 0
            return person

        held = number < len(self.people) and isinstance(self.people[number], Person)
        refusal = None if bot or held else "no_player"
        self.change_seat(number, lambda d: seats.set_bot(d, HOST, number, bot), lent, refusal)

    @rule(number=NUMBERS)
    def vacate(self, number):
        left = "open" if self.session.status == "lobby" else "bot"
        self.change_seat(number, lambda d: seats.vacate(d, HOST, number), lambda _: left)

    @rule(number=NUMBERS, name=st.none() | NAMES)
    def replace_token(self, number, name):
        token, who = next(self.fresh), NewPlayer(name)
        self.change_seat(
            number,
            lambda d: seats.replace_token(d, HOST, number, who, token),
            lambda _: Person(token),
        )

    @rule(number=NUMBERS, name=st.sampled_from(["Aya", "aya ", "Zed"]))
    def rename(self, number, name):
        shown = render(self.session, HOST).seats
        own = shown[number].name if number < len(shown) else None
        others = [seat.label.lower() for seat in shown if seat.label and seat.seat != number]
        taken = name != own and name.strip().lower() in others
        refusal = "no_player" if own is None else "name_taken" if taken else None
        self.change_seat(
            number, lambda d: seats.rename(d, HOST, number, name), lambda same: same, refusal
        )

    @rule(
        ms=st.sampled_from([None, CLOCK_MS, 2 * CLOCK_MS]), patience=st.sampled_from([None, 30, 60])
    )
    def set_clock(self, ms, patience):
        refusal = "game_over" if self.session.status == "finished" else None
        asked = Clock(ms and ms // 1000, patience)
        if draft := self.attempt(lambda d: clock.set_clock(d, HOST, asked), refusal):
            self.retime(draft, ms, patience or self.patience, self.paused)

    @rule(paused=st.booleans())
    def set_pause(self, paused):
        refusal = {"lobby": "not_started", "finished": "game_over"}.get(self.session.status)
        if draft := self.attempt(lambda d: clock.set_pause(d, HOST, paused), refusal):
            self.retime(draft, self.clock_ms, self.patience, paused)

    def retime(self, draft, *timing):
        changed = timing != (self.clock_ms, self.patience, self.paused)
        assert len(draft.entries) == changed
        if changed:
            self.clock_ms, self.patience, self.paused = timing
            self.deadlines = dict.fromkeys(self.deadlines, self.next_deadline())
            self.waits = dict.fromkeys(self.waits, self.now)
        self.save(draft)

    @precondition(lambda self: self.session.decisions)
    @rule(choice=st.integers(0, 3), by=NUMBERS, ms=st.sampled_from([0, 29_999, 30_000]))
    def replace_an_absent_player(self, choice, by, ms):
        self.now += ms
        decision = self.session.decisions[choice % len(self.session.decisions)]
        if by == decision.seat or by >= len(self.people) or not isinstance(self.people[by], Person):
            return
        overdue = (self.replaceable_at(decision) or inf) <= self.now
        refusal = None if overdue and not self.people[by].lent else "forbidden"
        asker = Viewer("seat", by)
        if draft := self.attempt(
            lambda d: seats.set_bot(d, asker, decision.seat, "standard"), refusal
        ):
            self.people[decision.seat].lent, self.people[decision.seat].timeouts = True, 0
            self.save(draft)

    @precondition(lambda self: self.session.decisions)
    @rule(choice=st.integers(0, 99), stale=st.sampled_from([False, False, True]))
    def move(self, choice, stale):
        session, rng = self.session, Random(choice)
        decision = rng.choice(session.decisions)
        action = session.game.BOTS["random"](
            startable_engine.decision(session.game, session.state, decision.seat), rng
        )
        seen = decision.opened - stale
        if draft := self.attempt(
            lambda d: play.act(d, decision.seat, action, seen), "stale_view" if stale else None
        ):
            self.people[decision.seat].timeouts = 0
            self.own_moves += 1
            self.save(draft)

    @rule(ms=st.sampled_from([CLOCK_MS // 2, CLOCK_MS - 1, CLOCK_MS]))
    def wait(self, ms):
        self.now += ms
        late = [
            d.seat
            for d in self.session.decisions
            if (self.deadlines[d.seat, d.opened] or inf) <= self.now
        ]
        draft = self.attempt(play.time_out)
        assert [entry.move[0] for entry in draft.entries if entry.move] == late
        for seat in late:
            person = self.people[seat]
            person.timeouts += 1
            if person.timeouts == self.limit and draft.session.seats[seat].bot:
                person.lent, person.timeouts = True, 0
            assert person.timeouts != self.limit or draft.session.status == "finished"
        self.save(draft)

    @invariant()
    def each_token_opens_its_own_seat_until_it_is_revoked(self):
        for number, (person, seat) in enumerate(zip(self.people, self.session.seats, strict=True)):
            if isinstance(person, Person):
                assert identify(self.session, Caller(person.token)).seat == number
                assert bool(seat.bot) == person.lent
            else:
                assert (seat.token, seat.open, bool(seat.bot)) == (
                    None,
                    person == "open",
                    person == "bot",
                )
        for token in self.revoked:
            with pytest.raises(Refusal):
                identify(self.session, Caller(token))

    @invariant()
    def only_people_are_waited_for_and_no_clock_is_reset(self):
        assert self.session.version == len(self.log)
        for decision in self.session.decisions:
            assert not self.session.seats[decision.seat].bot
            assert decision.deadline == self.deadlines[decision.seat, decision.opened]
            assert decision.replaceable_at == self.replaceable_at(decision)

    @invariant()
    def the_past_never_changes(self):
        session = self.session
        self.served[session.version] = self.shown(session)
        for then in past(session, self.log, self.options):
            if then.version in self.served:
                assert self.shown(then) == self.served[then.version]
        if session.status != "lobby":
            assert [mover for _, mover in movers(self.log)].count("person") == self.own_moves

    def shown(self, session):
        events = [*newest_events_first(session, [self.log[session.version - 1]], 0, "en")]
        view = render(session, Viewer(seat=0), events)
        return replace(view, deadline=None, replaceable_at=None, expires_at=None)


TestTable = Table.TestCase
TestTable.settings = settings(
    max_examples=80,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
