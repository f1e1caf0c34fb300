/* What games.py calls. Each function handles many games, to keep Python out of the inner loop. */

#include "game.h"

/* Play until a learner must move or the round is over. */
static void play_opponents(Game *game) {
    while (game->phase != OVER && game->player[game->turn] != LEARNER)
        play(game, opponent_move(game));
}

void deal_all(Game *games, int count) {
    for (int i = 0; i < count; i++) {
        deal(&games[i]);
        play_opponents(&games[i]);
    }
}

void play_all(Game *games, const int64_t *indexes, int count, const int64_t *moves) {
    for (int i = 0; i < count; i++) {
        play(&games[indexes[i]], moves[i]);
        play_opponents(&games[indexes[i]]);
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
