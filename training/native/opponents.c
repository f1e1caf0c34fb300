/* The `standard` and `random` bots. The engine's startups/_bot.py explains the names here. */

#include <math.h>

#include "game.h"

static const double CHIP = 1.5, LOST_CARD = 1 + RECEIVED_CHIP_VALUE, ANTI_MONOPOLY = 0.6;
static const double EXPOSURE = 0.06, NOISE = 0.05, SELECTION_BONUS = 1.4;
enum { COUNTS = SMALLEST + COMPANIES }; /* a seat holds from 0 to 10 of a company's cards */

/* A number from 0 to 1, by Marsaglia's xorshift. */
static double uniform(Game *game) {
    uint32_t x = game->random_state;
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    game->random_state = x;
    return x / 4294967296.0;
}

/* `rows[n][k]` becomes the chance of k successes in n tries. */
static void binomials(double chance, double rows[COUNTS][COUNTS]) {
    rows[0][0] = 1;
    for (int n = 1; n < COUNTS; n++) {
        rows[n][0] = rows[n - 1][0] * (1 - chance);
        rows[n][n] = rows[n - 1][n - 1] * chance;
        for (int k = 1; k < n; k++)
            rows[n][k] = rows[n - 1][k] * (1 - chance) + rows[n - 1][k - 1] * chance;
    }
}

typedef struct {
    const Game *game;
    int unseen_total;
    double to_rival, rival_gets[COUNTS][COUNTS], seat_gets[COUNTS][COUNTS];
} Prospects;

static double payout(const Prospects *prospects, int company, int cards) {
    const Game *game = prospects->game;
    int size = company + SMALLEST, rivals = 0, shown[MAX_PLAYERS], all_shown = 0, most_shown = 0;
    for (int seat = 0; seat < game->players; seat++) {
        if (seat == game->turn) continue;
        all_shown += shown[rivals++] = game->portfolio[seat][company];
        most_shown = max(most_shown, game->portfolio[seat][company]);
    }
    int loose = size - cards - all_shown;
    double theirs = all_shown + rivals * prospects->to_rival * loose, at_most[COUNTS], sum = 0;
    for (int k = 0; k < COUNTS; k++)
        at_most[k] = k <= loose ? sum += prospects->rival_gets[loose][k] : 1;

    double expected = 0, wins = 0;
    for (int mine = cards - 1; mine <= cards + loose; mine++) {
        double wins_or_ties = mine >= most_shown;
        for (int i = 0; i < rivals && mine >= most_shown; i++)
            wins_or_ties *= at_most[mine - shown[i]];
        if (mine >= cards) {
            double income = RECEIVED_CHIP_VALUE * (theirs < size - mine ? theirs : size - mine);
            expected += prospects->seat_gets[loose][mine - cards] *
                        (wins * income - (1 - wins_or_ties) * LOST_CARD * mine);
        }
        wins = wins_or_ties;
    }
    return expected;
}

static double change(const Prospects *prospects, int company, int cards) {
    int now = held(prospects->game, prospects->game->turn, company);
    return payout(prospects, company, now + cards) - payout(prospects, company, now);
}

static void judge_taking(const Prospects *prospects, const bool legal[], double merits[]) {
    const Game *game = prospects->game;
    merits[DRAW] = -CHIP * draw_cost(game, game->turn);
    for (int c = 0; c < COMPANIES; c++) {
        int cards = unseen(game, c);
        double gain = cards || legal[TAKE + c] ? change(prospects, c, +1) : 0;
        if (gain > 0) merits[DRAW] += gain * cards / prospects->unseen_total;
        if (legal[TAKE + c])
            merits[TAKE + c] = gain + CHIP * game->market[best_offer(game, c)].chips;
    }
}

static void judge_playing(const Prospects *prospects, const bool legal[], double merits[]) {
    const Game *game = prospects->game;
    for (int c = 0; c < COMPANIES; c++) {
        if (!legal[INVEST + c]) continue;
        double loss = change(prospects, c, -1);
        merits[INVEST + c] = EXPOSURE * loss - ANTI_MONOPOLY * wins_anti_monopoly(game, c);
        merits[DISCARD + c] = game->taken == NONE ? loss : -INFINITY;
    }
}

static int best_move(Game *game, const bool legal[], const double merits[], double noise) {
    int best = NONE;
    double highest = -INFINITY;
    for (int move = 0; move < MOVES; move++) {
        if (!legal[move]) continue;
        double merit = merits[move] + noise * uniform(game);
        if (merit > highest) highest = merit, best = move;
    }
    return best;
}

int standard_move(Game *game, double noise) {
    Prospects prospects;
    prospects.game = game;
    prospects.unseen_total = 0;
    for (int c = 0; c < COMPANIES; c++) prospects.unseen_total += unseen(game, c);
    double from_deck = (double)game->deck_size / game->players;
    prospects.to_rival = (HAND_SIZE + from_deck) / prospects.unseen_total;
    binomials(prospects.to_rival, prospects.rival_gets);
    binomials(SELECTION_BONUS * from_deck / prospects.unseen_total, prospects.seat_gets);

    bool legal[MOVES];
    double merits[MOVES];
    legal_moves(game, legal);
    (game->phase == TAKING ? judge_taking : judge_playing)(&prospects, legal, merits);
    return best_move(game, legal, merits, noise);
}

/* Unlike the engine's, this bot keeps the expert's rule against stalling. */
static int random_move(Game *game) {
    bool allowed[MOVES];
    allowed_moves(game, allowed);
    return best_move(game, allowed, (double[MOVES]){0}, 1);
}

int opponent_move(Game *game) {
    return game->player[game->turn] == STANDARD ? standard_move(game, NOISE) : random_move(game);
}
