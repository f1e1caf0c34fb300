/* What games.py calls. Each function handles many games, to keep Python out of the inner loop. */

#include "game.h"

/* The only move that the seat to move is allowed, or NONE if it has a choice. */
static int forced_move(const Game *game) {
    bool allowed[MOVES];
    allowed_moves(game, allowed);
    int forced = NONE, count = 0;
    for (int move = 0; move < MOVES; move++)
        if (allowed[move]) forced = move, count++;
    return count == 1 ? forced : NONE;
}

/* Play until a learner has a choice to make or the round is over. */
static void advance(Game *game) {
    while (game->phase != OVER) {
        int move = forced_move(game);
        if (move == NONE && game->player[game->turn] == LEARNER) return;
        play(game, move == NONE ? opponent_move(game) : move);
    }
}

void deal_all(Game *games, int count) {
    for (int i = 0; i < count; i++) {
        deal(&games[i]);
        advance(&games[i]);
    }
}

void play_all(Game *games, const int64_t *indexes, int count, const int64_t *moves) {
    for (int i = 0; i < count; i++) {
        play(&games[indexes[i]], moves[i]);
        advance(&games[indexes[i]]);
    }
}

void observe_all(const Game *games, const int64_t *indexes, int count,
                 float companies[][COMPANIES * COMPANY_FEATURES], float table[][TABLE_FEATURES],
                 float secret_companies[][COMPANIES * SECRET_COMPANY_FEATURES],
                 float secret_table[][SECRET_TABLE_FEATURES], bool allowed[][MOVES]) {
    for (int i = 0; i < count; i++) {
        const Game *game = &games[indexes[i]];
        describe(game, companies[i], table[i]);
        describe_secrets(game, secret_companies[i], secret_table[i]);
        allowed_moves(game, allowed[i]);
    }
}
