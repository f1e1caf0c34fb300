/* The network's inputs. `describe` gives the same numbers as the engine's
 * startups/_expert/features.py, which says what they mean. */

#include <string.h>

#include "game.h"

#define WRITE(out, count, ...)                                                  \
    do {                                                                        \
        float values[] = {__VA_ARGS__};                                         \
        _Static_assert(sizeof values == count * sizeof(float), "wrong length"); \
        memcpy(out, values, sizeof values);                                     \
    } while (0)

static bool must_not_swap(const Game *game) {
    return game->turn == game->deck_size % game->players;
}

void allowed_moves(const Game *game, bool allowed[MOVES]) {
    legal_moves(game, allowed);
    if (game->taken != NONE && must_not_swap(game))
        memset(allowed + DISCARD, 0, COMPANIES * sizeof(bool));
}

/* The seat that is so many places to the left of the seat to move. */
static int left(const Game *game, int places) { return (game->turn + places) % game->players; }

typedef struct {
    int most, second, total, holders;
} Rivals;

static Rivals rivals_in(const Game *game, Holdings holdings, int company) {
    Rivals rivals = {0};
    for (int seat = 0; seat < game->players; seat++) {
        int cards = seat == game->turn ? 0 : holdings[seat][company];
        rivals.second = max(rivals.second, min(rivals.most, cards));
        rivals.most = max(rivals.most, cards);
        rivals.total += cards;
        rivals.holders += cards > 0;
    }
    return rivals;
}

static int best_rival(const Game *game, const int values[MAX_PLAYERS]) {
    int best = left(game, 1);
    for (int seat = 0; seat < game->players; seat++)
        if (seat != game->turn && values[seat] > values[best]) best = seat;
    return best;
}

static void describe_company(const Game *game, Holdings known, const int scores[], int c,
                             float *out) {
    int me = game->turn, next = left(game, 1), after = left(game, 2);
    int previous = left(game, game->players - 1);
    int offers = 0, most_chips = 0, all_chips = 0;
    for (int i = 0; i < game->market_size; i++) {
        if (game->market[i].company != c) continue;
        offers++;
        most_chips = max(most_chips, game->market[i].chips);
        all_chips += game->market[i].chips;
    }
    Rivals rivals = rivals_in(game, known, c);
    int mine = known[me][c], lead = mine - rivals.most, holder = game->anti_monopoly[c];
    bool rival_holds = holder != NONE && holder != me;
    WRITE(out, COMPANY_FEATURES,
          c + SMALLEST, unseen(game, c), game->taken == c,
          game->hand[me][c], game->hand[me][c] > 0, game->portfolio[me][c], mine == 0, mine == 1,
          offers, offers > 0, most_chips, all_chips,
          rivals.most, rivals.second, rivals.total, rivals.holders,
          lead <= -2, lead == -1, lead == 0, lead == 1, lead == 2, lead >= 3,
          known[next][c], known[after][c], known[previous][c],
          holder == next, holder == after, holder == previous,
          holder == me, wins_anti_monopoly(game, c),
          rival_holds ? scores[holder] - scores[me] : 0, rival_holds ? game->chips[holder] : 0);
}

static void describe_table(const Game *game, const int scores[], float *out) {
    int me = game->turn, players = game->players, deck = game->deck_size;
    int market_chips = 0, invested = 0;
    for (int i = 0; i < game->market_size; i++) market_chips += game->market[i].chips;
    for (int c = 0; c < COMPANIES; c++) invested += game->portfolio[me][c];

    int neighbours[] = {left(game, 1), left(game, 2), left(game, players - 1)};
    for (int i = 0; i < 3; i++, out += 4) {
        int seat = neighbours[i], cost = draw_cost(game, seat);
        WRITE(out, 4, game->chips[seat], scores[seat] - scores[me], cost, game->chips[seat] < cost);
    }
    WRITE(out, (TABLE_FEATURES - 3 * 4),
          1, players == 3, players == 4, players == 5, players == 6, players == 7,
          deck, deck / players, deck % players,
          deck == 0, deck == 1, deck == 2, deck <= players, deck <= 2 * players,
          game->phase == PLAYING, game->taken != NONE, must_not_swap(game),
          game->chips[me], min(game->chips[me], 3), draw_cost(game, me), invested,
          game->market_size, market_chips,
          scores[me], scores[best_rival(game, scores)] - scores[me],
          game->chips[best_rival(game, game->chips)]);
}

void describe(const Game *game, float *companies, float *table) {
    Holdings known, payouts;
    int scores[MAX_PLAYERS];
    memcpy(known, game->portfolio, sizeof known);
    for (int c = 0; c < COMPANIES; c++) known[game->turn][c] = held(game, game->turn, c);
    score(game, known, payouts, scores);
    for (int c = 0; c < COMPANIES; c++)
        describe_company(game, known, scores, c, companies + c * COMPANY_FEATURES);
    describe_table(game, scores, table);
}

/* What the seat cannot know: the other hands, the deck, and which bots it faces. Only the critic
 * reads this, and the critic is not part of the bot. */
void describe_secrets(const Game *game, float *companies, float *table) {
    Holdings holdings, payouts;
    int me = game->turn, deck = game->deck_size, in_deck[COMPANIES] = {0};
    int in_market[COMPANIES] = {0}, scores[MAX_PLAYERS], bots[RANDOM + 1] = {0};
    for (int seat = 0; seat < game->players; seat++) {
        bots[game->player[seat]]++;
        for (int c = 0; c < COMPANIES; c++) holdings[seat][c] = held(game, seat, c);
    }
    for (int i = CARDS - deck; i < CARDS; i++) in_deck[game->cards[i]]++;
    for (int i = 0; i < game->market_size; i++) in_market[game->market[i].company]++;
    score(game, holdings, payouts, scores);
    int rival = best_rival(game, scores), margin = scores[me] - scores[rival];

    for (int c = 0; c < COMPANIES; c++) {
        Rivals rivals = rivals_in(game, holdings, c);
        int lead = holdings[me][c] - rivals.most;
        WRITE(companies + c * SECRET_COMPANY_FEATURES, SECRET_COMPANY_FEATURES,
              1, deck, holdings[me][c], rivals.most, rivals.second, rivals.total,
              in_deck[c], in_market[c], game->anti_monopoly[c] == me,
              lead <= -2, lead == -1, lead == 0, lead == 1, lead >= 2,
              payouts[me][c], payouts[rival][c]);
    }
    WRITE(table, SECRET_TABLE_FEATURES,
          scores[me], margin, max(-5, min(margin, 5)), margin > 0,
          deck < game->players ? margin : 0, bots[LEARNER], bots[STANDARD], bots[RANDOM]);
}
