// Generated from openapi.json by `make openapi`. Do not edit.

export interface components {
  schemas: {
    /**
     * Action
     * @description One of these, told apart by `type`. Later releases may add more.
     */
    Action: {
      /** @enum {string} */
      type: "draw" | "take" | "invest" | "discard" | "select" | "reveal";
    } & (
      | components["schemas"]["StartupsDraw"]
      | components["schemas"]["StartupsTake"]
      | components["schemas"]["StartupsInvest"]
      | components["schemas"]["StartupsDiscard"]
      | components["schemas"]["StellaSelect"]
      | components["schemas"]["StellaReveal"]
    );
    /**
     * AppSetup
     * @description For an app's key alone.
     *
     *     `group` is the app's own id for where the table is, such as a channel. `language` is that of the webhooks. `remind_seconds` asks for a reminder this long before each deadline.
     */
    AppSetup: {
      group?: string | null;
      metadata?: {
        [key: string]: string;
      } | null;
      /** @description Default: `"en"`. */
      language?: components["schemas"]["AppSetupLanguage"] | null;
      remind_seconds?: number | null;
    };
    /**
     * AppSetupLanguage
     * @description A value of `language`.
     * @enum {string}
     */
    AppSetupLanguage: "en" | "ja";
    /**
     * AppView
     * @description What an app keeps with its session. Only its key and its webhooks see this.
     *
     *     `players` has the app's own id for each seat's person. `language` is that of its webhooks.
     */
    AppView: {
      name: string;
      group: string | null;
      metadata: {
        [key: string]: string;
      };
      players: (string | null)[];
      /** @enum {string} */
      language: "en" | "ja";
    };
    /**
     * Bot
     * @description A bot. Not every game has each: a game's `bots` lists its own.
     * @enum {string}
     */
    Bot: "random" | "standard" | "expert";
    /**
     * BotChoice
     * @description The bot that takes the seat over, or `null` to give it back to its person.
     */
    BotChoice: {
      bot: components["schemas"]["Bot"] | null;
    };
    /**
     * Clock
     * @description The time for each decision from now on, or `null` for no clock.
     */
    Clock: {
      move_seconds: number | null;
    };
    /**
     * ClockChangedEvent
     * @description The host changed the clock, or turned it off. Each open decision's time starts again.
     */
    ClockChangedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "clock_changed";
      move_seconds: number | null;
      text: string;
      version: number;
    };
    /**
     * Created
     * @description A new session as a spectator sees it, and its tokens. Keep them: they are not shown again.
     */
    Created: {
      session: components["schemas"]["View"];
      tokens: components["schemas"]["Tokens"];
    };
    /**
     * Deal
     * @description Shows that the deal was fixed at creation, though not that it was chosen fairly.
     *
     *     `commitment` is the hex SHA-256 of the `seed`, which appears once the game is finished. If the creator supplied the seed they know the deal, and there is no commitment.
     */
    Deal: {
      seed_supplied: boolean;
      commitment: string | null;
      seed: string | null;
    };
    /**
     * FinishedEvent
     * @description The game ended. `finished_by_bot` has the seats whose game a bot finished for a person.
     */
    FinishedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "finished";
      outcome: components["schemas"]["Outcome"];
      finished_by_bot: number[];
      text: string;
      version: number;
    };
    /**
     * Game
     * @description A game that this server referees, the names of its bots, and its `rules` in paragraphs.
     */
    Game: {
      id: string;
      name: string;
      summary: string;
      min_players: number;
      max_players: number;
      /** @description `Bot` lists the known values, and later releases may add more. */
      bots: (Bot | (string & {}))[];
      rules: string[];
    };
    /**
     * Games
     * @description Every game that this server referees.
     */
    Games: {
      games: components["schemas"]["Game"][];
    };
    /**
     * Health
     * @description All is well.
     */
    Health: {
      /** @enum {string} */
      status: "ok";
    };
    /**
     * History
     * @description A View for each version, oldest first. Ask again with the last version for more.
     */
    History: {
      views: components["schemas"]["View"][];
    };
    /**
     * Invite
     * @description The session's new invite.
     */
    Invite: {
      invite: string;
    };
    /**
     * IssuedTicket
     * @description A ticket, which is sent like a token, and the time at which it stops working.
     */
    IssuedTicket: {
      ticket: string;
      expires_at: string;
    };
    /**
     * Join
     * @description Who takes the seat. `player` is an app's own id for them.
     */
    Join: {
      name: string;
      player?: string | null;
    };
    /**
     * Joined
     * @description The session as the new seat sees it, and that seat's token.
     */
    Joined: {
      session: components["schemas"]["View"];
      token: string;
    };
    /**
     * Listing
     * @description A page of an app's sessions. It may be short, or empty, while `next` is not `null`.
     */
    Listing: {
      sessions: components["schemas"]["View"][];
      next: string | null;
    };
    /**
     * NewName
     * @description The seat's new name.
     */
    NewName: {
      name: string;
    };
    /**
     * NewPlayer
     * @description Who gets the seat. With no `name` it keeps the one it has; with no `player` it has none.
     */
    NewPlayer: {
      name?: string | null;
      player?: string | null;
    };
    /**
     * Outcome
     * @description Final scores and ranks, by seat. Rank 1 is best; shared ranks go 1, 1, 3.
     */
    Outcome: {
      scores: number[];
      ranks: number[];
      winners: number[];
    };
    /**
     * Pick
     * @description A move with too many forms to list.
     *
     *     Make it as the action `type`, with `field` set to between `min` and `max` different `options`.
     */
    Pick: {
      type: string;
      field: string;
      options: number[];
      min: number;
      max: number;
    };
    /**
     * PlayedBy
     * @description A value of `played_by`.
     * @enum {string}
     */
    PlayedBy: "bot" | "clock" | "person";
    /**
     * Problem
     * @description An error. Branch on `code`, and expect new codes; `detail` is for people.
     */
    Problem: {
      type: string;
      title: string;
      status: number;
      detail: string;
      /** @description `ProblemCode` lists the known values, and later releases may add more. */
      code: ProblemCode | (string & {});
    };
    /**
     * ProblemCode
     * @description The known values of a problem's `code`.
     * @enum {string}
     */
    ProblemCode:
      | "invalid_request"
      | "invalid_token"
      | "forbidden"
      | "not_seated"
      | "not_found"
      | "method_not_allowed"
      | "not_started"
      | "game_over"
      | "not_your_turn"
      | "stale_view"
      | "wrong_phase"
      | "cannot_afford"
      | "no_such_card"
      | "anti_monopoly"
      | "not_in_hand"
      | "just_taken"
      | "not_marked"
      | "already_revealed"
      | "already_seated"
      | "session_full"
      | "already_started"
      | "too_few_players"
      | "no_player"
      | "name_taken"
      | "not_finished"
      | "too_many_changes"
      | "too_large"
      | "idempotency_mismatch"
      | "invalid_setup"
      | "rate_limited"
      | "unreadable_session"
      | "internal_error"
      | "store_unavailable"
      | "overloaded"
      | "newer_format";
    /**
     * Record
     * @description One of these, told apart by `game`. Later releases may add more.
     */
    Record: {
      /** @enum {string} */
      game: "startups" | "stella";
    } & (components["schemas"]["StartupsRecord"] | components["schemas"]["StellaRecord"]);
    /**
     * Rematch
     * @description With `return_seats`, people whose seats bots were playing have them back.
     *
     *     With `fresh`, Stella avoids the pictures and words that it has already dealt.
     */
    Rematch: {
      return_seats?: boolean | null;
      fresh?: boolean | null;
    };
    /**
     * RematchCreatedEvent
     * @description The host made a rematch, where the same tokens work.
     */
    RematchCreatedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "rematch_created";
      id: string;
      text: string;
      version: number;
    };
    /**
     * Seat
     * @description Who sits in a seat. An open one has no name.
     *
     *     `name` is as it was sent. Show `label`: it is trimmed, visible and unlike the other seats'.
     */
    Seat: {
      seat: number;
      name: string | null;
      /** @description `Bot` lists the known values, and later releases may add more. */
      bot: (Bot | (string & {})) | null;
      open: boolean;
      label: string | null;
    };
    /**
     * SeatChangedEvent
     * @description A seat changed hands or names. `token_replaced` means that the host gave it a new token.
     */
    SeatChangedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "seat_changed";
      seat: number;
      name: string | null;
      /** @description `Bot` lists the known values, and later releases may add more. */
      bot: (Bot | (string & {})) | null;
      open: boolean;
      token_replaced: boolean;
      text: string;
      version: number;
    };
    /**
     * SeatSetup
     * @description With a `bot`, the server plays the seat; with only a `name`, a person does; `{}` is open.
     *
     *     `player` is an app's own id for the person.
     */
    SeatSetup: {
      name?: string | null;
      bot?: components["schemas"]["Bot"] | null;
      player?: string | null;
    };
    /**
     * SeatToken
     * @description A seat's new token.
     */
    SeatToken: {
      token: string;
    };
    /**
     * Setup
     * @description One of these, told apart by `game`. Later releases may add more.
     */
    Setup: {
      /** @enum {string} */
      game: "startups" | "stella";
    } & (components["schemas"]["StartupsSetup"] | components["schemas"]["StellaSetup"]);
    /**
     * Start
     * @description The bot that gets the open seats. With none, they are dropped.
     */
    Start: {
      bot?: components["schemas"]["Bot"] | null;
    };
    /**
     * StartedEvent
     * @description The game began. `previous_seats` has each seat's number in the lobby.
     */
    StartedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "started";
      previous_seats: number[];
      text: string;
      version: number;
    };
    /**
     * StartupsAction
     * @description One of these, told apart by `type`. Later releases may add more.
     */
    StartupsAction: {
      /** @enum {string} */
      type: "draw" | "take" | "invest" | "discard";
    } & (
      | components["schemas"]["StartupsDraw"]
      | components["schemas"]["StartupsTake"]
      | components["schemas"]["StartupsInvest"]
      | components["schemas"]["StartupsDiscard"]
    );
    /**
     * StartupsAntiMonopolyMovedEvent
     * @description A seat got a company's anti-monopoly chip.
     */
    StartupsAntiMonopolyMovedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "anti_monopoly_moved";
      seat: number;
      /** @description The company, from 5 to 10. */
      company: number;
      /** @description The seat that held the chip, or `null` if this is the company's first investor. */
      previous_seat: number | null;
      text: string;
      version: number;
    };
    /**
     * StartupsBot
     * @description The bots that play Startups.
     * @enum {string}
     */
    StartupsBot: "random" | "standard" | "expert";
    /**
     * StartupsDiscard
     * @description Put a card from your hand at the end of the market.
     */
    StartupsDiscard: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "discard";
      /** @description The card's company, from 5 to 10. It cannot be the table's `taken`. */
      company: number;
    };
    /**
     * StartupsDiscardedEvent
     * @description A seat put a card at the end of the market.
     */
    StartupsDiscardedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "discarded";
      seat: number;
      /** @description The card's company, from 5 to 10. */
      company: number;
      text: string;
      version: number;
    };
    /**
     * StartupsDraw
     * @description Put a chip on each market card that you could take, and draw from the deck.
     */
    StartupsDraw: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "draw";
    };
    /**
     * StartupsDrewEvent
     * @description A seat drew a card from the deck.
     */
    StartupsDrewEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "drew";
      seat: number;
      /** @description The card's company. It is `null` for everyone but the seat that drew it. */
      company: number | null;
      /** @description The place, from 0, of each market card on which the seat put a chip. */
      paid: number[];
      text: string;
      version: number;
    };
    /**
     * StartupsEvent
     * @description One of these, told apart by `type`. Later releases may add more.
     */
    StartupsEvent: {
      /** @enum {string} */
      type:
        | "seat_changed"
        | "started"
        | "timed_out"
        | "finished"
        | "rematch_created"
        | "clock_changed"
        | "round_started"
        | "drew"
        | "took"
        | "invested"
        | "discarded"
        | "anti_monopoly_moved"
        | "round_scored";
    } & (
      | components["schemas"]["SeatChangedEvent"]
      | components["schemas"]["StartedEvent"]
      | components["schemas"]["TimedOutEvent"]
      | components["schemas"]["FinishedEvent"]
      | components["schemas"]["RematchCreatedEvent"]
      | components["schemas"]["ClockChangedEvent"]
      | components["schemas"]["StartupsRoundStartedEvent"]
      | components["schemas"]["StartupsDrewEvent"]
      | components["schemas"]["StartupsTookEvent"]
      | components["schemas"]["StartupsInvestedEvent"]
      | components["schemas"]["StartupsDiscardedEvent"]
      | components["schemas"]["StartupsAntiMonopolyMovedEvent"]
      | components["schemas"]["StartupsRoundScoredEvent"]
    );
    /**
     * StartupsInvest
     * @description Put a card from your hand face up in your portfolio.
     */
    StartupsInvest: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "invest";
      /** @description The card's company, from 5 to 10. */
      company: number;
    };
    /**
     * StartupsInvestedEvent
     * @description A seat put a card in its portfolio.
     */
    StartupsInvestedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "invested";
      seat: number;
      /** @description The card's company, from 5 to 10. */
      company: number;
      text: string;
      version: number;
    };
    /**
     * StartupsMarketCard
     * @description A card in the market, and the chips that lie on it.
     */
    StartupsMarketCard: {
      /** @description The card's company, from 5 to 10. */
      company: number;
      chips: number;
    };
    /**
     * StartupsMove
     * @description A seat and its action.
     */
    StartupsMove: {
      seat: number;
      action: components["schemas"]["StartupsAction"];
    };
    /**
     * StartupsOptions
     * @description The variant to play.
     */
    StartupsOptions: {
      /** @description 1 for a single round, or 4 for a match. Default: `1`. */
      rounds?: components["schemas"]["StartupsOptionsRounds"] | null;
    };
    /**
     * StartupsOptionsRounds
     * @description A value of `rounds`.
     * @enum {integer}
     */
    StartupsOptionsRounds: 1 | 4;
    /**
     * StartupsPayment
     * @description Chips paid to a company's majority holder. Each is worth 3 to the payee.
     */
    StartupsPayment: {
      /** @description The company, from 5 to 10. */
      company: number;
      /** @description The seat that pays. */
      payer: number;
      /** @description The seat that has the most cards of the company. */
      payee: number;
      /** @description One for each of the payer's cards of the company. */
      chips: number;
    };
    /**
     * StartupsPlayer
     * @description What everyone can see of a seat.
     */
    StartupsPlayer: {
      seat: number;
      chips: number;
      hand_size: number;
      /** @description The company of each card that it has laid face up, in ascending order. */
      portfolio: number[];
      /** @description The companies whose anti-monopoly chip it holds. It may not take their market cards. */
      anti_monopoly: number[];
    };
    /**
     * StartupsRecord
     * @description A whole game, with the bots' and clocks' moves.
     *
     *     Create a session from `setup` and any prefix of `moves` to reopen the game at that position. `played_by` says who made each move.
     */
    StartupsRecord: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "startups";
      /** @enum {integer} */
      format: 1;
      setup: components["schemas"]["StartupsRecordSetup"];
      moves: components["schemas"]["StartupsMove"][];
      outcome: components["schemas"]["Outcome"];
      played_by: components["schemas"]["PlayedBy"][];
    };
    /**
     * StartupsRecordSetup
     * @description A Setup, ready to post to create, with the seats as they were at the start.
     */
    StartupsRecordSetup: {
      /** @enum {string} */
      game: "startups";
      seats: components["schemas"]["SeatSetup"][];
      options: components["schemas"]["StartupsOptions"];
      first_seat: number;
      seed: string;
    };
    /**
     * StartupsResult
     * @description How a round was scored.
     */
    StartupsResult: {
      /** @description The round's number, from 1. */
      round: number;
      /** @description Whether the round ran out of turns before its deck ran out of cards. */
      stalled: boolean;
      /** @description By seat, the company of each card in its portfolio and its hand, in ascending order. */
      holdings: number[][];
      /** @description Who paid whom. Nobody pays for a company whose biggest holders are tied. */
      payments: components["schemas"]["StartupsPayment"][];
      /** @description By seat: its `chips`, less those that it paid, plus 3 for each that it received. */
      scores: number[];
      /** @description The seats, best first. Tie-breaks leave no two level. */
      ranking: number[];
      /** @description By seat, the match points that this round earned, or `null` if it is not part of a match. */
      points: number[] | null;
      /** @description By seat, the chips that it held before paying. */
      chips: number[];
      /** @description What decided first place, or `null` if the scores did. */
      tie_break: components["schemas"]["StartupsResultTieBreak"] | null;
    };
    /**
     * StartupsResultTieBreak
     * @description A value of `tie_break`.
     * @enum {string}
     */
    StartupsResultTieBreak: "chips_received" | "latest_turn";
    /**
     * StartupsRoundScoredEvent
     * @description A round ended.
     */
    StartupsRoundScoredEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "round_scored";
      result: components["schemas"]["StartupsResult"];
      text: string;
      version: number;
    };
    /**
     * StartupsRoundStartedEvent
     * @description A round was dealt.
     */
    StartupsRoundStartedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "round_started";
      /** @description The round's number, from 1. */
      round: number;
      /** @description The seat that takes the round's first turn. */
      first_seat: number;
      /** @description The company of each card that the viewer was dealt. For a spectator it is `null`. */
      hand: number[] | null;
      text: string;
      version: number;
    };
    /**
     * StartupsSetup
     * @description How to set the table. The game starts as soon as no seat is open.
     *
     *     `move_seconds` is the time for each decision, after which a bot makes that one move; after `bot_after_timeouts` of those in a row, it takes the seat over. Once a decision has been open for `replace_after` seconds, any other player may hand that seat to a bot. A `private` session cannot be watched without a token. `seed` fixes the deal, and every player is told that you chose it. `moves` are played at creation, and need a `seed` and no open seat.
     */
    StartupsSetup: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "startups";
      seats: components["schemas"]["SeatSetup"][];
      options?: components["schemas"]["StartupsOptions"] | null;
      first_seat?: number | null;
      move_seconds?: number | null;
      seed?: string | null;
      moves?: components["schemas"]["StartupsMove"][] | null;
      bot_after_timeouts?: number | null;
      app?: components["schemas"]["AppSetup"] | null;
      private?: boolean | null;
      replace_after?: number | null;
    };
    /**
     * StartupsTable
     * @description A game of Startups as one viewer sees it.
     */
    StartupsTable: {
      /** @enum {string} */
      game: "startups";
      /** @description The present round, from 1. */
      round: number;
      /** @description 1 for a single round, or 4 for a match. */
      rounds: number;
      /**
       * @description A turn is `take` and then `play`. It is `over` once the game is.
       * @enum {string}
       */
      phase: "over" | "play" | "take";
      /** @description The cards left to draw. The round ends with the turn in which the last is drawn. */
      deck_size: number;
      /** @description The cards that lie face up in the middle, oldest first. */
      market: components["schemas"]["StartupsMarketCard"][];
      /** @description The company that was taken from the market this turn, and so cannot be discarded. Otherwise it is `null`. */
      taken: number | null;
      /** @description One for each seat, in order. */
      players: components["schemas"]["StartupsPlayer"][];
      /** @description The company of each of the viewer's own cards, in ascending order. For a spectator it is `null`. */
      hand: number[] | null;
      /** @description The chips that the viewer would pay to draw. For a spectator it is `null`. */
      draw_cost: number | null;
      /** @description One for each round that has been scored. */
      results: components["schemas"]["StartupsResult"][];
      /** @description What decided first place in a finished match: more first places, more second places or the last round. It is `null` if the points did, or if no match has finished. */
      match_tie_break: components["schemas"]["StartupsTableMatchTieBreak"] | null;
    };
    /**
     * StartupsTableMatchTieBreak
     * @description A value of `match_tie_break`.
     * @enum {string}
     */
    StartupsTableMatchTieBreak: "firsts" | "last_round" | "seconds";
    /**
     * StartupsTake
     * @description Take a market card, and the chips on it.
     */
    StartupsTake: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "take";
      /** @description The card's place in the table's `market`, from 0. */
      index: number;
    };
    /**
     * StartupsTookEvent
     * @description A seat took a market card, and the chips on it.
     */
    StartupsTookEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "took";
      seat: number;
      /** @description The place, from 0, that the card had in the market. */
      index: number;
      /** @description The card's company, from 5 to 10. */
      company: number;
      /** @description The chips that lay on the card, which are now the seat's. */
      chips: number;
      text: string;
      version: number;
    };
    /**
     * StartupsView
     * @description The session as the caller may see it, what they may do now, and what they have missed.
     *
     *     `you` is the caller's seat, and `waiting_on` lists the seats that may move. Post any of `legal_actions` as it is, or compose the move that `pick` describes. `version` rises by one with each change: send the last that you have as `seen`, and `events` holds all that came after it. `text` comes only with `language`. `rewound` is true on a stream's first message after the store has lost a version that the stream had sent: read again with `seen=0`. From `replaceable_at` on, a player may hand a seat that the table is waiting for to a bot.
     */
    StartupsView: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "startups";
      id: string;
      /** @enum {string} */
      status: "active" | "finished" | "lobby";
      version: number;
      seats: components["schemas"]["Seat"][];
      you: number | null;
      waiting_on: number[];
      legal_actions: components["schemas"]["StartupsAction"][];
      pick: components["schemas"]["Pick"] | null;
      state: components["schemas"]["StartupsTable"] | null;
      events: components["schemas"]["StartupsEvent"][];
      outcome: components["schemas"]["Outcome"] | null;
      deal: components["schemas"]["Deal"];
      move_seconds: number | null;
      deadline: string | null;
      expires_at: string;
      rematch: string | null;
      rewound: boolean;
      text: components["schemas"]["Text"] | null;
      app: components["schemas"]["AppView"] | null;
      private: boolean;
      replaceable_at: string | null;
    };
    /**
     * StellaAction
     * @description One of these, told apart by `type`. Later releases may add more.
     */
    StellaAction: {
      /** @enum {string} */
      type: "select" | "reveal";
    } & (components["schemas"]["StellaSelect"] | components["schemas"]["StellaReveal"]);
    /**
     * StellaAvoid
     * @description Cards, by id, and words that are dealt only if the rest run out.
     */
    StellaAvoid: {
      cards?: string[] | null;
      words?: string[] | null;
    };
    /**
     * StellaBot
     * @description The bots that play Stella: Dixit Universe.
     * @enum {string}
     */
    StellaBot: "random" | "standard";
    /**
     * StellaCard
     * @description A picture card. `image_url` resolves against the API's origin.
     */
    StellaCard: {
      id: string;
      description: string;
      emoji: string | null;
      image_url: string | null;
      tags: string[];
    };
    /**
     * StellaCountsAnnouncedEvent
     * @description Everyone has selected. `counts` are by seat.
     */
    StellaCountsAnnouncedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "counts_announced";
      counts: number[];
      dark_seat: number | null;
      text: string;
      version: number;
    };
    /**
     * StellaCustomCard
     * @description A card of your own. Nothing fetches `image_url`; bots read `description` and `tags`.
     */
    StellaCustomCard: {
      id: string;
      description: string;
      image_url?: string | null;
      emoji?: string | null;
      tags?: string[] | null;
    };
    /**
     * StellaDeck
     * @description A built-in deck. Its ids, its words and their order never change.
     */
    StellaDeck: {
      id: string;
      cards: components["schemas"]["StellaCard"][];
      words: string[];
    };
    /**
     * StellaEvent
     * @description One of these, told apart by `type`. Later releases may add more.
     */
    StellaEvent: {
      /** @enum {string} */
      type:
        | "seat_changed"
        | "started"
        | "timed_out"
        | "finished"
        | "rematch_created"
        | "clock_changed"
        | "round_started"
        | "selected"
        | "counts_announced"
        | "revealed"
        | "round_scored";
    } & (
      | components["schemas"]["SeatChangedEvent"]
      | components["schemas"]["StartedEvent"]
      | components["schemas"]["TimedOutEvent"]
      | components["schemas"]["FinishedEvent"]
      | components["schemas"]["RematchCreatedEvent"]
      | components["schemas"]["ClockChangedEvent"]
      | components["schemas"]["StellaRoundStartedEvent"]
      | components["schemas"]["StellaSelectedEvent"]
      | components["schemas"]["StellaCountsAnnouncedEvent"]
      | components["schemas"]["StellaRevealedEvent"]
      | components["schemas"]["StellaRoundScoredEvent"]
    );
    /**
     * StellaMove
     * @description A seat and its action.
     */
    StellaMove: {
      seat: number;
      action: components["schemas"]["StellaAction"];
    };
    /**
     * StellaOptions
     * @description The built-in `deck` in a `language`. Your own `words` or `cards` replace that part of it.
     *
     *     What `avoid` names goes to the bottom of its pile after the shuffle.
     */
    StellaOptions: {
      /** @description Default: `"base-1"`. */
      deck?: components["schemas"]["StellaOptionsDeck"] | null;
      /** @description Default: `"en"`. */
      language?: components["schemas"]["StellaOptionsLanguage"] | null;
      words?: string[] | null;
      cards?: components["schemas"]["StellaCustomCard"][] | null;
      avoid?: components["schemas"]["StellaAvoid"] | null;
    };
    /**
     * StellaOptionsDeck
     * @description A value of `deck`.
     * @enum {string}
     */
    StellaOptionsDeck: "base-1";
    /**
     * StellaOptionsLanguage
     * @description A value of `language`.
     * @enum {string}
     */
    StellaOptionsLanguage: "en" | "ja";
    /**
     * StellaPlayer
     * @description What everyone can see of a seat.
     *
     *     `count` is how many cards it marked, known once all have selected. `stars` is this round's, before any penalty; `score` is the total of the scored rounds.
     */
    StellaPlayer: {
      seat: number;
      ready: boolean;
      count: number | null;
      dark: boolean;
      fallen: boolean;
      stars: number;
      score: number;
    };
    /**
     * StellaRecord
     * @description A whole game, with the bots' and clocks' moves.
     *
     *     Create a session from `setup` and any prefix of `moves` to reopen the game at that position. `played_by` says who made each move.
     */
    StellaRecord: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "stella";
      /** @enum {integer} */
      format: 1;
      setup: components["schemas"]["StellaRecordSetup"];
      moves: components["schemas"]["StellaMove"][];
      outcome: components["schemas"]["Outcome"];
      played_by: components["schemas"]["PlayedBy"][];
    };
    /**
     * StellaRecordSetup
     * @description A Setup, ready to post to create, with the seats as they were at the start.
     */
    StellaRecordSetup: {
      /** @enum {string} */
      game: "stella";
      seats: components["schemas"]["SeatSetup"][];
      options: components["schemas"]["StellaOptions"];
      first_seat: number;
      seed: string;
    };
    /**
     * StellaResult
     * @description The reckoning of a round, with everyone's marks. `scores` are after `penalties`.
     */
    StellaResult: {
      round: number;
      word: string;
      marks: number[][];
      dark_seat: number | null;
      fallen_seats: number[];
      penalties: number[];
      scores: number[];
    };
    /**
     * StellaReveal
     * @description As the scout, name one of your marks that nobody has revealed.
     */
    StellaReveal: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "reveal";
      position: number;
    };
    /**
     * StellaRevealedEvent
     * @description The scout named a mark. `seats` are all who marked it; `stars` are gained here, by seat.
     *
     *     `description` is the card's, which the next round may replace in the grid.
     */
    StellaRevealedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "revealed";
      position: number;
      scout: number;
      /** @enum {string} */
      result: "fall" | "spark" | "super_spark";
      seats: number[];
      stars: number[];
      description: string;
      text: string;
      version: number;
    };
    /**
     * StellaRevealedMark
     * @description A position revealed this round. `seats` are all who marked it.
     */
    StellaRevealedMark: {
      position: number;
      scout: number;
      /** @enum {string} */
      result: "fall" | "spark" | "super_spark";
      seats: number[];
    };
    /**
     * StellaRoundScoredEvent
     * @description A round ended.
     */
    StellaRoundScoredEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "round_scored";
      result: components["schemas"]["StellaResult"];
      text: string;
      version: number;
    };
    /**
     * StellaRoundStartedEvent
     * @description A round opened, with its word and its cards.
     */
    StellaRoundStartedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "round_started";
      round: number;
      first_scout: number;
      word: string;
      grid: components["schemas"]["StellaCard"][];
      text: string;
      version: number;
    };
    /**
     * StellaSelect
     * @description Mark, in secret and for good, the grid positions that fit the word. Any order will do.
     */
    StellaSelect: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "select";
      positions: number[];
    };
    /**
     * StellaSelectedEvent
     * @description A seat made its selection. What it marked, and how much, is still secret.
     */
    StellaSelectedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "selected";
      seat: number;
      text: string;
      version: number;
    };
    /**
     * StellaSetup
     * @description How to set the table. The game starts as soon as no seat is open.
     *
     *     `move_seconds` is the time for each decision, after which a bot makes that one move; after `bot_after_timeouts` of those in a row, it takes the seat over. Once a decision has been open for `replace_after` seconds, any other player may hand that seat to a bot. A `private` session cannot be watched without a token. `seed` fixes the deal, and every player is told that you chose it. `moves` are played at creation, and need a `seed` and no open seat.
     */
    StellaSetup: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "stella";
      seats: components["schemas"]["SeatSetup"][];
      options?: components["schemas"]["StellaOptions"] | null;
      first_seat?: number | null;
      move_seconds?: number | null;
      seed?: string | null;
      moves?: components["schemas"]["StellaMove"][] | null;
      bot_after_timeouts?: number | null;
      app?: components["schemas"]["AppSetup"] | null;
      private?: boolean | null;
      replace_after?: number | null;
    };
    /**
     * StellaTable
     * @description A game of Stella as one viewer sees it.
     *
     *     `grid` is three rows of five. `marks` is the viewer's own, once made. `results` has a row for each scored round. `grid_image_url` is the grid as one numbered picture, relative to the API's origin; custom cards have none.
     */
    StellaTable: {
      /** @enum {string} */
      game: "stella";
      round: number;
      rounds: number;
      /** @enum {string} */
      phase: "over" | "reveal" | "select";
      word: string;
      first_scout: number;
      grid: components["schemas"]["StellaCard"][];
      players: components["schemas"]["StellaPlayer"][];
      marks: number[] | null;
      reveals: components["schemas"]["StellaRevealedMark"][];
      results: components["schemas"]["StellaResult"][];
      grid_image_url: string | null;
    };
    /**
     * StellaView
     * @description The session as the caller may see it, what they may do now, and what they have missed.
     *
     *     `you` is the caller's seat, and `waiting_on` lists the seats that may move. Post any of `legal_actions` as it is, or compose the move that `pick` describes. `version` rises by one with each change: send the last that you have as `seen`, and `events` holds all that came after it. `text` comes only with `language`. `rewound` is true on a stream's first message after the store has lost a version that the stream had sent: read again with `seen=0`. From `replaceable_at` on, a player may hand a seat that the table is waiting for to a bot.
     */
    StellaView: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "stella";
      id: string;
      /** @enum {string} */
      status: "active" | "finished" | "lobby";
      version: number;
      seats: components["schemas"]["Seat"][];
      you: number | null;
      waiting_on: number[];
      legal_actions: components["schemas"]["StellaAction"][];
      pick: components["schemas"]["Pick"] | null;
      state: components["schemas"]["StellaTable"] | null;
      events: components["schemas"]["StellaEvent"][];
      outcome: components["schemas"]["Outcome"] | null;
      deal: components["schemas"]["Deal"];
      move_seconds: number | null;
      deadline: string | null;
      expires_at: string;
      rematch: string | null;
      rewound: boolean;
      text: components["schemas"]["Text"] | null;
      app: components["schemas"]["AppView"] | null;
      private: boolean;
      replaceable_at: string | null;
    };
    /**
     * Text
     * @description The View in words, unescaped. Only `table` may be shown to everyone.
     *
     *     `table` fits one chat message. `private` is what only the caller's seat knows, and `prompt` is what they must do or whom the table waits for. `labels` has a button's words for each of `legal_actions`, or of `pick.options`, in order.
     */
    Text: {
      table: string;
      private: string | null;
      prompt: string;
      labels: string[];
    };
    /**
     * TicketRequest
     * @description How long the ticket lasts.
     */
    TicketRequest: {
      /** @description Default: `43200`. */
      seconds?: number | null;
    };
    /**
     * TimedOutEvent
     * @description A seat's time ran out. The move made for it follows.
     */
    TimedOutEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "timed_out";
      seat: number;
      text: string;
      version: number;
    };
    /**
     * Tokens
     * @description The session's tokens. `seats` has one for each person, and `null` for the rest.
     */
    Tokens: {
      host: string;
      invite: string;
      seats: (string | null)[];
    };
    /**
     * View
     * @description One of these, told apart by `game`. Later releases may add more.
     */
    View: {
      /** @enum {string} */
      game: "startups" | "stella";
    } & (components["schemas"]["StartupsView"] | components["schemas"]["StellaView"]);
    /**
     * WebhookData
     * @description `events` are a spectator's, and `seats` are the people to prompt.
     *
     *     `turn_started` is `seats` without those who opened the decision with their own move, so it names a person once for each turn. In a reminder it is empty.
     *
     *     `session` is the present View for the app's key. It has no events, and may be ahead of these.
     */
    WebhookData: {
      events: components["schemas"]["WebhookEvent"][];
      seats: number[];
      turn_started: number[];
      session: components["schemas"]["View"];
    };
    /**
     * WebhookMessage
     * @description A change to one of an app's sessions, or a reminder that a deadline is near.
     *
     *     `timestamp` is the time of the message's first attempt.
     */
    WebhookMessage: {
      /** @enum {string} */
      type: "session.changed" | "session.reminder";
      timestamp: string;
      data: components["schemas"]["WebhookData"];
    };
    /**
     * WebhookEvent
     * @description What every event has. It also has the rest of its fields: to read them, decode it as an event of `session.game`, such as a `StellaEvent`.
     */
    WebhookEvent: {
      version: number;
      type: string;
      text: string;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}

export type Action = components["schemas"]["Action"];
export type AppSetup = components["schemas"]["AppSetup"];
export type AppSetupLanguage = components["schemas"]["AppSetupLanguage"];
export type AppView = components["schemas"]["AppView"];
export type Bot = components["schemas"]["Bot"];
export type BotChoice = components["schemas"]["BotChoice"];
export type Clock = components["schemas"]["Clock"];
export type ClockChangedEvent = components["schemas"]["ClockChangedEvent"];
export type Created = components["schemas"]["Created"];
export type Deal = components["schemas"]["Deal"];
export type FinishedEvent = components["schemas"]["FinishedEvent"];
export type Game = components["schemas"]["Game"];
export type Games = components["schemas"]["Games"];
export type Health = components["schemas"]["Health"];
export type History = components["schemas"]["History"];
export type Invite = components["schemas"]["Invite"];
export type IssuedTicket = components["schemas"]["IssuedTicket"];
export type Join = components["schemas"]["Join"];
export type Joined = components["schemas"]["Joined"];
export type Listing = components["schemas"]["Listing"];
export type NewName = components["schemas"]["NewName"];
export type NewPlayer = components["schemas"]["NewPlayer"];
export type Outcome = components["schemas"]["Outcome"];
export type PickMove = components["schemas"]["Pick"];
export type PlayedBy = components["schemas"]["PlayedBy"];
export type Problem = components["schemas"]["Problem"];
export type ProblemCode = components["schemas"]["ProblemCode"];
export type GameRecord = components["schemas"]["Record"];
export type Rematch = components["schemas"]["Rematch"];
export type RematchCreatedEvent = components["schemas"]["RematchCreatedEvent"];
export type Seat = components["schemas"]["Seat"];
export type SeatChangedEvent = components["schemas"]["SeatChangedEvent"];
export type SeatSetup = components["schemas"]["SeatSetup"];
export type SeatToken = components["schemas"]["SeatToken"];
export type Setup = components["schemas"]["Setup"];
export type Start = components["schemas"]["Start"];
export type StartedEvent = components["schemas"]["StartedEvent"];
export type StartupsAction = components["schemas"]["StartupsAction"];
export type StartupsAntiMonopolyMovedEvent =
  components["schemas"]["StartupsAntiMonopolyMovedEvent"];
export type StartupsBot = components["schemas"]["StartupsBot"];
export type StartupsDiscard = components["schemas"]["StartupsDiscard"];
export type StartupsDiscardedEvent = components["schemas"]["StartupsDiscardedEvent"];
export type StartupsDraw = components["schemas"]["StartupsDraw"];
export type StartupsDrewEvent = components["schemas"]["StartupsDrewEvent"];
export type StartupsEvent = components["schemas"]["StartupsEvent"];
export type StartupsInvest = components["schemas"]["StartupsInvest"];
export type StartupsInvestedEvent = components["schemas"]["StartupsInvestedEvent"];
export type StartupsMarketCard = components["schemas"]["StartupsMarketCard"];
export type StartupsMove = components["schemas"]["StartupsMove"];
export type StartupsOptions = components["schemas"]["StartupsOptions"];
export type StartupsOptionsRounds = components["schemas"]["StartupsOptionsRounds"];
export type StartupsPayment = components["schemas"]["StartupsPayment"];
export type StartupsPlayer = components["schemas"]["StartupsPlayer"];
export type StartupsRecord = components["schemas"]["StartupsRecord"];
export type StartupsRecordSetup = components["schemas"]["StartupsRecordSetup"];
export type StartupsResult = components["schemas"]["StartupsResult"];
export type StartupsResultTieBreak = components["schemas"]["StartupsResultTieBreak"];
export type StartupsRoundScoredEvent = components["schemas"]["StartupsRoundScoredEvent"];
export type StartupsRoundStartedEvent = components["schemas"]["StartupsRoundStartedEvent"];
export type StartupsSetup = components["schemas"]["StartupsSetup"];
export type StartupsTable = components["schemas"]["StartupsTable"];
export type StartupsTableMatchTieBreak = components["schemas"]["StartupsTableMatchTieBreak"];
export type StartupsTake = components["schemas"]["StartupsTake"];
export type StartupsTookEvent = components["schemas"]["StartupsTookEvent"];
export type StartupsView = components["schemas"]["StartupsView"];
export type StellaAction = components["schemas"]["StellaAction"];
export type StellaAvoid = components["schemas"]["StellaAvoid"];
export type StellaBot = components["schemas"]["StellaBot"];
export type StellaCard = components["schemas"]["StellaCard"];
export type StellaCountsAnnouncedEvent = components["schemas"]["StellaCountsAnnouncedEvent"];
export type StellaCustomCard = components["schemas"]["StellaCustomCard"];
export type StellaDeck = components["schemas"]["StellaDeck"];
export type StellaEvent = components["schemas"]["StellaEvent"];
export type StellaMove = components["schemas"]["StellaMove"];
export type StellaOptions = components["schemas"]["StellaOptions"];
export type StellaOptionsDeck = components["schemas"]["StellaOptionsDeck"];
export type StellaOptionsLanguage = components["schemas"]["StellaOptionsLanguage"];
export type StellaPlayer = components["schemas"]["StellaPlayer"];
export type StellaRecord = components["schemas"]["StellaRecord"];
export type StellaRecordSetup = components["schemas"]["StellaRecordSetup"];
export type StellaResult = components["schemas"]["StellaResult"];
export type StellaReveal = components["schemas"]["StellaReveal"];
export type StellaRevealedEvent = components["schemas"]["StellaRevealedEvent"];
export type StellaRevealedMark = components["schemas"]["StellaRevealedMark"];
export type StellaRoundScoredEvent = components["schemas"]["StellaRoundScoredEvent"];
export type StellaRoundStartedEvent = components["schemas"]["StellaRoundStartedEvent"];
export type StellaSelect = components["schemas"]["StellaSelect"];
export type StellaSelectedEvent = components["schemas"]["StellaSelectedEvent"];
export type StellaSetup = components["schemas"]["StellaSetup"];
export type StellaTable = components["schemas"]["StellaTable"];
export type StellaView = components["schemas"]["StellaView"];
export type Text = components["schemas"]["Text"];
export type TicketRequest = components["schemas"]["TicketRequest"];
export type TimedOutEvent = components["schemas"]["TimedOutEvent"];
export type Tokens = components["schemas"]["Tokens"];
export type View = components["schemas"]["View"];
export type WebhookData = components["schemas"]["WebhookData"];
export type WebhookMessage = components["schemas"]["WebhookMessage"];
export type WebhookEvent = components["schemas"]["WebhookEvent"];
