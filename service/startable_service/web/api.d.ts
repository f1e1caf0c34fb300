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
     * @description What an app keeps with its session. Only an app's key may send it, or see it.
     */
    AppSetup: {
      /** @description The app's own id for where the table is, such as a channel. Listings can filter by it. */
      group?: string | null;
      /** @description Anything that the app wants back in its Views and webhooks. */
      metadata?: {
        [key: string]: string;
      } | null;
      /** @description The language of the session's webhooks. Default: `"en"`. */
      language?: components["schemas"]["AppSetupLanguage"] | null;
      /** @description Asks for a reminder this long before each deadline. It needs a longer `move_seconds`. */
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
     * @description What an app keeps with its session.
     */
    AppView: {
      /** @description The app's name in the operator's settings. */
      name: string;
      /** @description The app's own id for where the table is, or `null` if it gave none. */
      group: string | null;
      /** @description What the app sent at creation. */
      metadata: {
        [key: string]: string;
      };
      /** @description The app's own id for each seat's person, or `null`. It stays after they leave a game. */
      players: (string | null)[];
      /**
       * @description The language of the session's webhooks.
       * @enum {string}
       */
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
     * @description Who plays the seat from now on.
     */
    BotChoice: {
      /** @description The bot that takes the seat over, or `null` to give it back to its person. */
      bot: components["schemas"]["Bot"] | null;
    };
    /**
     * Clock
     * @description How long the table waits for a player from now on.
     */
    Clock: {
      /** @description The time for each decision, or `null` for no clock. */
      move_seconds: number | null;
      /** @description The seconds after which others may hand a seat to a bot. With none, it stays as it is. */
      replace_after?: number | null;
    };
    /**
     * ClockChangedEvent
     * @description The host changed the clock, or turned it off. Both waits start again for each decision.
     */
    ClockChangedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "clock_changed";
      /** @description The time for each decision, or `null` for no clock. */
      move_seconds: number | null;
      /** @description The new wait, in seconds, before a player can be replaced. `null` means that it stayed. */
      replace_after: number | null;
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
     */
    Deal: {
      /** @description Whether the creator chose the deal, and so may know every hand. Tell the players if so. */
      seed_supplied: boolean;
      /** @description The hex SHA-256 of the seed. A supplied seed has `null`, since a short one can be guessed. */
      commitment: string | null;
      /** @description It is `null` until the game is finished. */
      seed: string | null;
    };
    /**
     * DeckList
     * @description Every deck that this server offers.
     */
    DeckList: {
      /** @description The built-in deck, and then the operator's in the order of their ids. */
      decks: components["schemas"]["DeckSummary"][];
    };
    /**
     * DeckSummary
     * @description A deck that a game of Stella can be played with.
     */
    DeckSummary: {
      /** @description What `options.deck` takes. */
      id: string;
      /** @description A name to show to players. */
      name: string;
      /** @description How many cards it has. */
      size: number;
    };
    /**
     * FinishedEvent
     * @description The game ended.
     */
    FinishedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "finished";
      outcome: components["schemas"]["Outcome"];
      /** @description The seats that a person had played, and whose last move a bot made. */
      finished_by_bot: number[];
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * Game
     * @description A game that this server referees, the names of its bots, and its `rules` in paragraphs.
     */
    Game: {
      /** @description What a Setup gives as its `game`. */
      id: string;
      name: string;
      /** @description What the game is about, in a sentence or two. */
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
      /** @description Whoever has it may watch, and take an open seat. The earlier invite no longer works. */
      invite: string;
    };
    /**
     * IssuedTicket
     * @description A ticket for a browser.
     */
    IssuedTicket: {
      /** @description Send it like a token. Give it only to its own player. */
      ticket: string;
      /** @description When it stops working. */
      expires_at: string;
    };
    /**
     * Join
     * @description Who takes the seat.
     */
    Join: {
      name: string;
      /** @description An app's own id for the person. It needs an app's key. */
      player?: string | null;
    };
    /**
     * Joined
     * @description The session as the new seat sees it, and that seat's token.
     */
    Joined: {
      session: components["schemas"]["View"];
      /** @description It shows the seat's secrets and makes its moves. Keep it, since it is not shown again. */
      token: string;
    };
    /**
     * Listing
     * @description A page of an app's sessions. It may be short, or empty, while `next` is not `null`.
     */
    Listing: {
      /** @description The newest first, with no events. */
      sessions: components["schemas"]["View"][];
      /** @description The `cursor` of the next page, or `null` after the last. */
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
     * @description Who gets the seat.
     */
    NewPlayer: {
      /** @description With none, the seat keeps the name that it has. */
      name?: string | null;
      /** @description An app's own id for the person. With none, the seat loses the id that it has. */
      player?: string | null;
    };
    /**
     * Outcome
     * @description How a game ended.
     */
    Outcome: {
      /** @description Each seat's final score. */
      scores: number[];
      /** @description Each seat's rank. 1 is best, and shared ranks go 1, 1, 3. */
      ranks: number[];
      /** @description The seats of rank 1. */
      winners: number[];
    };
    /**
     * Pause
     * @description Whether to pause the game, or to resume it.
     */
    Pause: {
      paused: boolean;
    };
    /**
     * PausedEvent
     * @description The host paused the game. Nobody times out or can be replaced, and moves are still taken.
     */
    PausedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "paused";
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * Pick
     * @description A move with too many forms to list.
     *
     *     Make it as the action `type`, with `field` set to between `min` and `max` different `options`.
     */
    Pick: {
      /** @description The action's `type`. */
      type: string;
      /** @description The action's field that takes the list of choices. */
      field: string;
      /** @description What may be chosen. The order stays the same throughout a decision. */
      options: number[];
      /** @description The fewest that must be chosen. */
      min: number;
      /** @description The most that may be chosen. */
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
     * @description An error. A refused request changes nothing.
     */
    Problem: {
      /** @description The `code` as a URN. */
      type: string;
      /** @description What the `code` means, in English. */
      title: string;
      /** @description The answer's HTTP status. */
      status: number;
      /** @description The cause, for people. With `language`, that of a 403 or a 409 is written for the player. */
      detail: string;
      /** @description What to branch on. Each code is stable, but expect new ones. `ProblemCode` lists the known values, and later releases may add more. */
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
     * RecordSeat
     * @description A seat as it was at the start.
     */
    RecordSeat: {
      /** @description The name as it was sent. A seat that was given none, such as a bot's, may have `null`. */
      name: string | null;
      /** @description The bot that played the seat, or `null` for a person. `Bot` lists the known values, and later releases may add more. */
      bot: (Bot | (string & {})) | null;
    };
    /**
     * Rematch
     * @description How the next game differs from the last.
     */
    Rematch: {
      /** @description Whether people whose seats bots were playing have them back. */
      return_seats?: boolean | null;
      /** @description Whether Stella avoids the pictures and words that it has dealt. Startups ignores it. */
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
      /** @description The new session's id. */
      id: string;
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * ResumedEvent
     * @description The pause ended. Both waits start again for each decision.
     */
    ResumedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "resumed";
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * Seat
     * @description Who sits in a seat.
     */
    Seat: {
      /** @description The seat's number, from 0. */
      seat: number;
      /** @description The name exactly as it was sent, or `null` if the seat is open. Show `label` instead. */
      name: string | null;
      /** @description The bot that plays the seat, or `null` if none does. A person may still hold its token. `Bot` lists the known values, and later releases may add more. */
      bot: (Bot | (string & {})) | null;
      /** @description Whether someone may take the seat with the invite. */
      open: boolean;
      /**
       * @description The name to show: trimmed, visible, and unlike the others. It is `null` if the seat is open.
       *
       *     A blank name becomes `Player 2`. If names differ only in case, width or spacing, the lowest seat keeps its own and the others are numbered, as in `Aya (2)`.
       */
      label: string | null;
    };
    /**
     * SeatChangedEvent
     * @description A seat changed hands or names.
     */
    SeatChangedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "seat_changed";
      seat: number;
      /** @description The seat's name now, or `null` if it is open. */
      name: string | null;
      /** @description The bot that plays the seat now, or `null` if none does. `Bot` lists the known values, and later releases may add more. */
      bot: (Bot | (string & {})) | null;
      /** @description Whether someone may now take the seat. */
      open: boolean;
      /** @description Whether the host gave the seat a new token. */
      token_replaced: boolean;
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * SeatSetup
     * @description With a `bot`, the server plays the seat; with only a `name`, a person does; `{}` is open.
     */
    SeatSetup: {
      /** @description What everyone at the table will call the player. A bot with none is given one. */
      name?: string | null;
      /** @description One of the game's `bots`, which then plays the seat. */
      bot?: components["schemas"]["Bot"] | null;
      /** @description An app's own id for the person. It needs an app's key and a `name`. */
      player?: string | null;
    };
    /**
     * SeatToken
     * @description A seat's new token.
     */
    SeatToken: {
      /** @description Give it only to the seat's person. The seat's earlier token no longer works. */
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
     * @description What to do with the open seats.
     */
    Start: {
      /** @description The bot that gets them. With none, they are dropped. */
      bot?: components["schemas"]["Bot"] | null;
    };
    /**
     * StartedEvent
     * @description The game began.
     */
    StartedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "started";
      /** @description The number that each seat had in the lobby. It differs only if open seats were dropped. */
      previous_seats: number[];
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
        | "paused"
        | "resumed"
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
      | components["schemas"]["PausedEvent"]
      | components["schemas"]["ResumedEvent"]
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
     *     Create a session from `setup` and any prefix of `moves` to reopen the game at that position.
     */
    StartupsRecord: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "startups";
      /**
       * @description The version of the record's own layout.
       * @enum {integer}
       */
      format: 1;
      setup: components["schemas"]["StartupsRecordSetup"];
      /** @description Every move, in the order in which they were made. */
      moves: components["schemas"]["StartupsMove"][];
      outcome: components["schemas"]["Outcome"];
      /** @description Who made each of `moves`. One supplied at creation counts as made by whoever had the seat. */
      played_by: components["schemas"]["PlayedBy"][];
    };
    /**
     * StartupsRecordSetup
     * @description A Setup, ready to post to create, with the seats as they were at the start.
     */
    StartupsRecordSetup: {
      /** @enum {string} */
      game: "startups";
      seats: components["schemas"]["RecordSeat"][];
      options: components["schemas"]["StartupsOptions"];
      /** @description The seat that started. */
      first_seat: number;
      /** @description What every shuffle came from. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * StartupsSetup
     * @description How to set the table. The game starts as soon as no seat is open.
     */
    StartupsSetup: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "startups";
      /** @description The seats in the order of play. They are numbered from 0. */
      seats: components["schemas"]["SeatSetup"][];
      /** @description The game's variants. */
      options?: components["schemas"]["StartupsOptions"] | null;
      /** @description The seat that starts. */
      first_seat?: number | null;
      /** @description The time for each decision, after which a bot makes that one move. `null` is no clock. */
      move_seconds?: number | null;
      /** @description Fixes the deal. You may then know every hand, so all the players are told that you did. */
      seed?: string | null;
      /** @description Moves to play at creation, before any bot moves. They need a `seed` and no open seat. */
      moves?: components["schemas"]["StartupsMove"][] | null;
      /** @description After this many time-outs in a row, a bot takes the seat over. It needs `move_seconds`. */
      bot_after_timeouts?: number | null;
      /** @description What an app keeps with the session. It needs an app's key. */
      app?: components["schemas"]["AppSetup"] | null;
      /** @description Whether watching needs a token. The default is `true` for an app, and otherwise `false`. */
      private?: boolean | null;
      /** @description After a decision has been open for this many seconds, others may hand its seat to a bot. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * StartupsView
     * @description The session as the caller may see it, what they may do now, and what they have missed.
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
      /** @description It is 1 at creation, and rises by one with each move or other change. Send it as `seen`. */
      version: number;
      seats: components["schemas"]["Seat"][];
      /** @description The caller's seat, or `null` if they have none. */
      you: number | null;
      /** @description The seats that may move. */
      waiting_on: number[];
      /**
       * @description The caller's moves, any of which can be posted as it is. They keep their order in a decision.
       *
       *     It is empty if the caller may not move, or if `pick` describes the move.
       */
      legal_actions: components["schemas"]["StartupsAction"][];
      /** @description The move that the caller must compose, or `null` if there is none. */
      pick: components["schemas"]["Pick"] | null;
      /** @description The table, with the secrets of the caller's own seat alone. It is `null` in the lobby. */
      state: components["schemas"]["StartupsTable"] | null;
      /**
       * @description What happened after the version `seen`, oldest first.
       *
       *     Without `seen`, a read has none, and a change has those that it caused.
       */
      events: components["schemas"]["StartupsEvent"][];
      /** @description The result, or `null` until the game is finished. */
      outcome: components["schemas"]["Outcome"] | null;
      deal: components["schemas"]["Deal"];
      /** @description The time for each decision, or `null` for no clock. A pause leaves it as it is. */
      move_seconds: number | null;
      /** @description When the first open decision runs out of time. It is `null` while no clock is running. */
      deadline: string | null;
      /** @description When the session will be deleted, unless a change puts that off. It never moves earlier. */
      expires_at: string;
      /** @description The id of the next game's session, or `null` until the host makes it. */
      rematch: string | null;
      /**
       * @description Whether the store has lost a version that the caller had, as after a restore from a backup.
       *
       *     `events` is then empty. Forget the events that you have, and read again with `seen=0`.
       */
      rewound: boolean;
      /** @description It is `null` unless the request has a `language`. */
      text: components["schemas"]["Text"] | null;
      /** @description Only an app's key and its webhooks see this. For everyone else it is `null`. */
      app: components["schemas"]["AppView"] | null;
      /** @description Whether watching needs a token. */
      private: boolean;
      /**
       * @description After a decision has been open for this many seconds, others may hand its seat to a bot.
       *
       *     It is `null` if the table does not allow that.
       */
      replace_after: number | null;
      /** @description When `replace_after` first allows that. It is `null` while no such wait is running. */
      replaceable_at: string | null;
      /** @description When the host paused the game, or `null` if it is not paused. */
      paused_at: string | null;
      /** @description It is `null` for a session that was stored without this time. */
      created_at: string | null;
      /** @description It is `null` until the game ends, and for a game that was stored without this time. */
      finished_at: string | null;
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
     * @description Cards and words that are dealt only if the rest run out.
     */
    StellaAvoid: {
      /** @description Ids of cards. Any that the deck lacks are ignored. */
      cards?: string[] | null;
      /** @description Words, which match whatever their case, width or spacing. */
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
     * @description A picture card.
     */
    StellaCard: {
      /** @description Unique in its deck. `avoid` and the grid image name a card by this. */
      id: string;
      /** @description What the picture shows, to use as its alternative text. */
      description: string;
      /** @description A stand-in for the picture, or `null` if the card has none. */
      emoji: string | null;
      /** @description The picture, or `null` if the card has none. Resolve it against the API's origin. */
      image_url: string | null;
      /** @description What the picture brings to mind, for bots to read. */
      tags: string[];
    };
    /**
     * StellaCountsAnnouncedEvent
     * @description Everyone has selected.
     */
    StellaCountsAnnouncedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "counts_announced";
      /** @description By seat, how many cards it marked. */
      counts: number[];
      /** @description The seat that alone marked the most, or `null` if that count is shared. */
      dark_seat: number | null;
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * StellaCustomCard
     * @description A card of your own.
     */
    StellaCustomCard: {
      /** @description Different for each card. A whole number is read as its digits. */
      id: string;
      /** @description What the picture shows. Bots read it, and players see it if there is no picture. */
      description: string;
      /** @description An http or https address, which the server never fetches, or one from an operator's deck. */
      image_url?: string | null;
      /** @description A stand-in for the picture. */
      emoji?: string | null;
      /** @description What the picture brings to mind, strongest first, for bots to read. */
      tags?: string[] | null;
    };
    /**
     * StellaDeck
     * @description Cards and words, in the order from which they are shuffled.
     */
    StellaDeck: {
      id: string;
      cards: components["schemas"]["StellaCard"][];
      /** @description The clues, of which a game draws one for each round. */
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
        | "paused"
        | "resumed"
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
      | components["schemas"]["PausedEvent"]
      | components["schemas"]["ResumedEvent"]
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
     * @description The cards and the words to play with.
     */
    StellaOptions: {
      /** @description An id from `GET /v1/games/stella/decks`. The default is the built-in deck. Default: `"base-1"`. */
      deck?: string | null;
      /** @description The language of the built-in words, descriptions and tags. Default: `"en"`. */
      language?: components["schemas"]["StellaOptionsLanguage"] | null;
      /** @description Your own clues, or `null` for the deck's. With no `seed`, repeats are dropped. */
      words?: string[] | null;
      /** @description Your own cards, or `null` for the deck's. */
      cards?: components["schemas"]["StellaCustomCard"][] | null;
      /** @description What goes to the bottom of its pile after the shuffle. */
      avoid?: components["schemas"]["StellaAvoid"] | null;
    };
    /**
     * StellaOptionsLanguage
     * @description A value of `language`.
     * @enum {string}
     */
    StellaOptionsLanguage: "en" | "ja";
    /**
     * StellaPlayer
     * @description What everyone can see of a seat.
     */
    StellaPlayer: {
      seat: number;
      /** @description Whether it has made this round's selection. */
      ready: boolean;
      /** @description How many cards it marked, or `null` until everyone has selected. */
      count: number | null;
      /** @description Whether it alone marked the most, and so loses points if it falls. */
      dark: boolean;
      /** @description Whether it has revealed a mark that nobody else made, and so earns no more this round. */
      fallen: boolean;
      /** @description The stars that it has earned this round, before any penalty. */
      stars: number;
      /** @description Its points from the rounds that have been scored. */
      score: number;
    };
    /**
     * StellaRecord
     * @description A whole game, with the bots' and clocks' moves.
     *
     *     Create a session from `setup` and any prefix of `moves` to reopen the game at that position.
     */
    StellaRecord: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "stella";
      /**
       * @description The version of the record's own layout.
       * @enum {integer}
       */
      format: 1;
      setup: components["schemas"]["StellaRecordSetup"];
      /** @description Every move, in the order in which they were made. */
      moves: components["schemas"]["StellaMove"][];
      outcome: components["schemas"]["Outcome"];
      /** @description Who made each of `moves`. One supplied at creation counts as made by whoever had the seat. */
      played_by: components["schemas"]["PlayedBy"][];
    };
    /**
     * StellaRecordSetup
     * @description A Setup, ready to post to create, with the seats as they were at the start.
     */
    StellaRecordSetup: {
      /** @enum {string} */
      game: "stella";
      seats: components["schemas"]["RecordSeat"][];
      options: components["schemas"]["StellaOptions"];
      /** @description The seat that started. */
      first_seat: number;
      /** @description What every shuffle came from. */
      seed: string;
    };
    /**
     * StellaResult
     * @description The reckoning of a round, which everyone may see.
     */
    StellaResult: {
      /** @description Counted from 1. */
      round: number;
      /** @description The round's clue. */
      word: string;
      /** @description By seat, the positions that it marked, whether or not they were revealed. */
      marks: number[][];
      /** @description The seat that alone marked the most, or `null` if that count was shared. */
      dark_seat: number | null;
      /** @description The seats that revealed a mark which nobody else had made. */
      fallen_seats: number[];
      /** @description By seat, the points lost by falling in the dark. */
      penalties: number[];
      /** @description By seat, the points for this round, after any penalty. */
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
      /** @description An index into `grid`, from 0. */
      position: number;
    };
    /**
     * StellaRevealedEvent
     * @description The scout named a mark.
     */
    StellaRevealedEvent: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "revealed";
      /** @description An index into the round's grid, from 0. */
      position: number;
      /** @description The seat that revealed it. */
      scout: number;
      /**
       * @description `fall` if no other seat marked it, `super_spark` if one did, and `spark` if more did.
       * @enum {string}
       */
      result: "fall" | "spark" | "super_spark";
      /** @description Every seat that marked it, the scout too. */
      seats: number[];
      /** @description By seat, the stars gained on this card. */
      stars: number[];
      /** @description The card's description, since the same move may open a round that replaces the card. */
      description: string;
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * StellaRevealedMark
     * @description A position revealed this round.
     */
    StellaRevealedMark: {
      /** @description An index into `grid`, from 0. */
      position: number;
      /** @description The seat that revealed it. */
      scout: number;
      /**
       * @description `fall` if no other seat marked it, `super_spark` if one did, and `spark` if more did.
       * @enum {string}
       */
      result: "fall" | "spark" | "super_spark";
      /** @description Every seat that marked it, the scout too. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
      /** @description Counted from 1. */
      round: number;
      /** @description The seat that will reveal first. */
      first_scout: number;
      /** @description The round's clue. */
      word: string;
      /** @description Three rows of five cards. A card's index here is its position. */
      grid: components["schemas"]["StellaCard"][];
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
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
      /** @description Indexes into `grid`, from 0. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * StellaSetup
     * @description How to set the table. The game starts as soon as no seat is open.
     */
    StellaSetup: {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      game: "stella";
      /** @description The seats in the order of play. They are numbered from 0. */
      seats: components["schemas"]["SeatSetup"][];
      /** @description The game's variants. */
      options?: components["schemas"]["StellaOptions"] | null;
      /** @description The seat that starts. */
      first_seat?: number | null;
      /** @description The time for each decision, after which a bot makes that one move. `null` is no clock. */
      move_seconds?: number | null;
      /** @description Fixes the deal. You may then know every hand, so all the players are told that you did. */
      seed?: string | null;
      /** @description Moves to play at creation, before any bot moves. They need a `seed` and no open seat. */
      moves?: components["schemas"]["StellaMove"][] | null;
      /** @description After this many time-outs in a row, a bot takes the seat over. It needs `move_seconds`. */
      bot_after_timeouts?: number | null;
      /** @description What an app keeps with the session. It needs an app's key. */
      app?: components["schemas"]["AppSetup"] | null;
      /** @description Whether watching needs a token. The default is `true` for an app, and otherwise `false`. */
      private?: boolean | null;
      /** @description After a decision has been open for this many seconds, others may hand its seat to a bot. */
      replace_after?: number | null;
    };
    /**
     * StellaTable
     * @description A game of Stella as one viewer sees it.
     */
    StellaTable: {
      /** @enum {string} */
      game: "stella";
      /** @description The round being played, from 1. */
      round: number;
      /** @description How many rounds the game has. */
      rounds: number;
      /**
       * @description Everyone selects at once, and then scouts reveal in turn. `over` follows the last round.
       * @enum {string}
       */
      phase: "over" | "reveal" | "select";
      /** @description This round's clue. */
      word: string;
      /** @description The seat that reveals first in this round. */
      first_scout: number;
      /** @description Three rows of five cards. A card's index here is its position. */
      grid: components["schemas"]["StellaCard"][];
      /** @description By seat. */
      players: components["schemas"]["StellaPlayer"][];
      /** @description The positions that you marked, which only you see. `null` until then, and for a spectator. */
      marks: number[] | null;
      /** @description What has been revealed this round, in order. */
      reveals: components["schemas"]["StellaRevealedMark"][];
      /** @description One for each round that has been scored. */
      results: components["schemas"]["StellaResult"][];
      /** @description The grid as one numbered JPEG, relative to the API's origin. `null` with your own `cards`. */
      grid_image_url: string | null;
    };
    /**
     * StellaView
     * @description The session as the caller may see it, what they may do now, and what they have missed.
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
      /** @description It is 1 at creation, and rises by one with each move or other change. Send it as `seen`. */
      version: number;
      seats: components["schemas"]["Seat"][];
      /** @description The caller's seat, or `null` if they have none. */
      you: number | null;
      /** @description The seats that may move. */
      waiting_on: number[];
      /**
       * @description The caller's moves, any of which can be posted as it is. They keep their order in a decision.
       *
       *     It is empty if the caller may not move, or if `pick` describes the move.
       */
      legal_actions: components["schemas"]["StellaAction"][];
      /** @description The move that the caller must compose, or `null` if there is none. */
      pick: components["schemas"]["Pick"] | null;
      /** @description The table, with the secrets of the caller's own seat alone. It is `null` in the lobby. */
      state: components["schemas"]["StellaTable"] | null;
      /**
       * @description What happened after the version `seen`, oldest first.
       *
       *     Without `seen`, a read has none, and a change has those that it caused.
       */
      events: components["schemas"]["StellaEvent"][];
      /** @description The result, or `null` until the game is finished. */
      outcome: components["schemas"]["Outcome"] | null;
      deal: components["schemas"]["Deal"];
      /** @description The time for each decision, or `null` for no clock. A pause leaves it as it is. */
      move_seconds: number | null;
      /** @description When the first open decision runs out of time. It is `null` while no clock is running. */
      deadline: string | null;
      /** @description When the session will be deleted, unless a change puts that off. It never moves earlier. */
      expires_at: string;
      /** @description The id of the next game's session, or `null` until the host makes it. */
      rematch: string | null;
      /**
       * @description Whether the store has lost a version that the caller had, as after a restore from a backup.
       *
       *     `events` is then empty. Forget the events that you have, and read again with `seen=0`.
       */
      rewound: boolean;
      /** @description It is `null` unless the request has a `language`. */
      text: components["schemas"]["Text"] | null;
      /** @description Only an app's key and its webhooks see this. For everyone else it is `null`. */
      app: components["schemas"]["AppView"] | null;
      /** @description Whether watching needs a token. */
      private: boolean;
      /**
       * @description After a decision has been open for this many seconds, others may hand its seat to a bot.
       *
       *     It is `null` if the table does not allow that.
       */
      replace_after: number | null;
      /** @description When `replace_after` first allows that. It is `null` while no such wait is running. */
      replaceable_at: string | null;
      /** @description When the host paused the game, or `null` if it is not paused. */
      paused_at: string | null;
      /** @description It is `null` for a session that was stored without this time. */
      created_at: string | null;
      /** @description It is `null` until the game ends, and for a game that was stored without this time. */
      finished_at: string | null;
    };
    /**
     * Text
     * @description The View in words. Nothing in it is escaped, and only `table` may be shown to everyone.
     */
    Text: {
      /** @description The lobby, the position, or the result and its reasons, in at most 1,900 characters. */
      table: string;
      /** @description What only the caller's seat knows. It is `null` in the lobby, and for anyone with no seat. */
      private: string | null;
      /** @description What the caller must do, or whom the table is waiting for. */
      prompt: string;
      /**
       * @description A button's words for each of `legal_actions`, or of `pick.options`, in the same order.
       *
       *     They differ from each other, and have at most 20 characters.
       */
      labels: string[];
    };
    /**
     * TicketRequest
     * @description How long the ticket lasts.
     */
    TicketRequest: {
      /** @description The ticket's life, counted from now. Default: `43200`. */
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
      /** @description The event as an unescaped sentence, which is the same for everyone and holds no secret. */
      text: string;
      /** @description The session's version that this event belongs to. */
      version: number;
    };
    /**
     * Tokens
     * @description The session's tokens. Send one as `Authorization: Bearer <token>`.
     */
    Tokens: {
      /** @description It manages the table, and sees what a spectator sees. */
      host: string;
      /** @description It takes an open seat, and can watch. */
      invite: string;
      /**
       * @description For each seat, the token that shows its secrets and makes its moves. Give it to that person.
       *
       *     A bot's seat and an open one have `null`.
       */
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
     * @description What happened, and whom to prompt.
     */
    WebhookData: {
      /** @description What happened since the last message, as a spectator sees it. A reminder has none. */
      events: components["schemas"]["WebhookEvent"][];
      /** @description The seats whose people should be prompted or reminded. */
      seats: number[];
      /**
       * @description `seats` without those who opened the decision with their own move. A reminder has none.
       *
       *     So it names a person once for each turn.
       */
      turn_started: number[];
      /** @description The present View for the app's key. It has no events, and may be ahead of `events`. */
      session: components["schemas"]["View"];
    };
    /**
     * WebhookMessage
     * @description A change to one of an app's sessions, or a reminder that a deadline is near.
     */
    WebhookMessage: {
      /** @enum {string} */
      type: "session.changed" | "session.reminder";
      /** @description The time of the message's first attempt. */
      timestamp: string;
      data: components["schemas"]["WebhookData"];
    };
    /**
     * WebhookEvent
     * @description What every event has. It also has the rest of its fields: to read them, decode it as an event of `session.game`, such as a `StellaEvent`.
     */
    WebhookEvent: {
      /** @description The version that the event belongs to. */
      version: number;
      type: string;
      /** @description A sentence that anyone may read. */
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
export type DeckList = components["schemas"]["DeckList"];
export type DeckSummary = components["schemas"]["DeckSummary"];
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
export type Pause = components["schemas"]["Pause"];
export type PausedEvent = components["schemas"]["PausedEvent"];
export type PickMove = components["schemas"]["Pick"];
export type PlayedBy = components["schemas"]["PlayedBy"];
export type Problem = components["schemas"]["Problem"];
export type ProblemCode = components["schemas"]["ProblemCode"];
export type GameRecord = components["schemas"]["Record"];
export type RecordSeat = components["schemas"]["RecordSeat"];
export type Rematch = components["schemas"]["Rematch"];
export type RematchCreatedEvent = components["schemas"]["RematchCreatedEvent"];
export type ResumedEvent = components["schemas"]["ResumedEvent"];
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
