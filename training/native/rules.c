/* The rules of one round. There is no limit on turns, because none of the players can stall. */

#include <string.h>

#include "game.h"

enum { REMOVED = 5, STARTING_CHIPS = 10 };

void deal(Game *game) {
    int next = REMOVED;
    for (int seat = 0; seat < game->players; seat++) {
        game->chips[seat] = STARTING_CHIPS;
        for (int i = 0; i < HAND_SIZE; i++) game->hand[seat][game->cards[next++]]++;
    }
    for (int c = 0; c < COMPANIES; c++) game->anti_monopoly[c] = NONE;
    game->deck_size = CARDS - next;
    game->taken = NONE;
}

int held(const Game *game, int seat, int company) {
    return game->hand[seat][company] + game->portfolio[seat][company];
}

/* How many of the company's cards the seat to move cannot see. */
int unseen(const Game *game, int company) {
    int cards = company + SMALLEST - game->hand[game->turn][company];
    for (int seat = 0; seat < game->players; seat++) cards -= game->portfolio[seat][company];
    for (int i = 0; i < game->market_size; i++) cards -= game->market[i].company == company;
    return cards;
}

int draw_cost(const Game *game, int seat) {
    int cost = 0;
    for (int i = 0; i < game->market_size; i++)
        cost += game->anti_monopoly[game->market[i].company] != seat;
    return cost;
}

/* The market index of the company's first card with the most chips, or NONE. */
int best_offer(const Game *game, int company) {
    int best = NONE;
    for (int i = 0; i < game->market_size; i++) {
        if (game->market[i].company != company) continue;
        if (best == NONE || game->market[i].chips > game->market[best].chips) best = i;
    }
    return best;
}

/* Whether one more face-up card would bring the seat to move the company's chip. */
bool wins_anti_monopoly(const Game *game, int company) {
    int holder = game->anti_monopoly[company];
    if (holder == NONE) return true;
    return holder != game->turn &&
           game->portfolio[game->turn][company] == game->portfolio[holder][company];
}

void legal_moves(const Game *game, bool legal[MOVES]) {
    int seat = game->turn;
    memset(legal, 0, MOVES * sizeof(bool));
    if (game->phase == TAKING) {
        legal[DRAW] = game->chips[seat] >= draw_cost(game, seat);
        for (int i = 0; i < game->market_size; i++) {
            int c = game->market[i].company;
            legal[TAKE + c] = game->anti_monopoly[c] != seat;
        }
    } else {
        for (int c = 0; c < COMPANIES; c++) {
            legal[INVEST + c] = game->hand[seat][c] > 0;
            legal[DISCARD + c] = game->hand[seat][c] > 0 && c != game->taken;
        }
    }
}

/* What each company would pay or cost each seat if these were the final holdings. */
void score(const Game *game, Holdings holdings, Holdings payouts, int scores[MAX_PLAYERS]) {
    memset(payouts, 0, sizeof(Holdings));
    memcpy(scores, game->chips, sizeof game->chips);
    for (int c = 0; c < COMPANIES; c++) {
        int most = 0, total = 0, payee = NONE;
        for (int seat = 0; seat < game->players; seat++) {
            int cards = holdings[seat][c];
            if (cards >= most) payee = cards > most ? seat : NONE;
            most = max(most, cards);
            total += cards;
        }
        if (payee == NONE) continue;
        for (int seat = 0; seat < game->players; seat++) {
            int income = RECEIVED_CHIP_VALUE * (total - most);
            payouts[seat][c] = seat == payee ? income : -holdings[seat][c];
            scores[seat] += payouts[seat][c];
        }
    }
}

static int income(const Game *game, int seat) {
    int total = 0;
    for (int c = 0; c < COMPANIES; c++) total += max(game->payouts[seat][c], 0);
    return total;
}

static void finish(Game *game) {
    Holdings holdings;
    for (int seat = 0; seat < game->players; seat++)
        for (int c = 0; c < COMPANIES; c++) holdings[seat][c] = held(game, seat, c);
    score(game, holdings, game->payouts, game->scores);

    /* The last tie-break favours the latest turn, so look at the seats in that order. */
    game->winner = game->turn;
    for (int ago = 1; ago < game->players; ago++) {
        int seat = (game->turn - ago + game->players) % game->players;
        int lead = game->scores[seat] - game->scores[game->winner];
        if (lead > 0 || (lead == 0 && income(game, seat) > income(game, game->winner)))
            game->winner = seat;
    }
    game->phase = OVER;
}

static void draw(Game *game) {
    int seat = game->turn;
    game->chips[seat] -= draw_cost(game, seat);
    for (int i = 0; i < game->market_size; i++)
        game->market[i].chips += game->anti_monopoly[game->market[i].company] != seat;
    game->hand[seat][game->cards[CARDS - game->deck_size--]]++;
}

static void take(Game *game, int company) {
    int index = best_offer(game, company);
    game->chips[game->turn] += game->market[index].chips;
    game->hand[game->turn][company]++;
    game->taken = company;
    game->market_size--;
    for (int i = index; i < game->market_size; i++) game->market[i] = game->market[i + 1];
}

static void invest(Game *game, int company) {
    if (wins_anti_monopoly(game, company)) game->anti_monopoly[company] = game->turn;
    game->hand[game->turn][company]--;
    game->portfolio[game->turn][company]++;
}

static void discard(Game *game, int company) {
    game->hand[game->turn][company]--;
    game->market[game->market_size++] = (MarketCard){company, 0};
}

void play(Game *game, int move) {
    if (move >= DISCARD) discard(game, move - DISCARD);
    else if (move >= INVEST) invest(game, move - INVEST);
    else if (move >= TAKE) take(game, move - TAKE);
    else draw(game);

    if (game->phase == TAKING) {
        game->phase = PLAYING;
    } else if (game->deck_size == 0) {
        finish(game);
    } else {
        game->turn = (game->turn + 1) % game->players;
        game->phase = TAKING;
        game->taken = NONE;
    }
}
