/* One round of Startups, as training plays it. tests/ai/test_training.py compares the rules,
 * the `standard` bot and the features with the engine's, move for move.
 *
 * Here a company is an index from 0 to 5, so company `c` has `c + SMALLEST` cards. */

#include <stdbool.h>
#include <stdint.h>

enum { COMPANIES = 6, SMALLEST = 5, CARDS = 45, MAX_PLAYERS = 7, HAND_SIZE = 3, NONE = -1 };
enum { RECEIVED_CHIP_VALUE = 3 };
enum Phase { TAKING, PLAYING, OVER };
enum Player { LEARNER, STANDARD, RANDOM };

/* A move is DRAW, or one of the other three plus a company. Of a company's cards in the market,
 * TAKE picks the first that has the most chips. */
enum { DRAW, TAKE, INVEST = TAKE + COMPANIES, DISCARD = INVEST + COMPANIES };
enum { MOVES = DISCARD + COMPANIES };

typedef int Holdings[MAX_PLAYERS][COMPANIES];

typedef struct {
    int company, chips;
} MarketCard;

/* `GAME` in games.py has the same layout. */
typedef struct {
    /* Set before `deal`. */
    uint32_t random_state;
    int players, player[MAX_PLAYERS], cards[CARDS], turn;

    int phase, deck_size, taken, market_size;
    MarketCard market[CARDS];
    int chips[MAX_PLAYERS], anti_monopoly[COMPANIES]; /* the seat that holds each chip */
    Holdings hand, portfolio;

    /* Set when the round ends. */
    int winner, scores[MAX_PLAYERS];
    Holdings payouts;
} Game;

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }

/* rules.c */
void deal(Game *game);
void legal_moves(const Game *game, bool legal[MOVES]);
void play(Game *game, int move);
int draw_cost(const Game *game, int seat);
int best_offer(const Game *game, int company);
int unseen(const Game *game, int company);
int held(const Game *game, int seat, int company);
bool wins_anti_monopoly(const Game *game, int company);
void score(const Game *game, Holdings holdings, Holdings payouts, int scores[MAX_PLAYERS]);

/* opponents.c */
int standard_move(Game *game, double noise);
int opponent_move(Game *game);

/* features.c */
enum { COMPANY_FEATURES = 32, TABLE_FEATURES = 38 };
enum { SECRET_COMPANY_FEATURES = 16, SECRET_TABLE_FEATURES = 8 };
void allowed_moves(const Game *game, bool allowed[MOVES]);
void describe(const Game *game, float *companies, float *table);
void describe_secrets(const Game *game, float *companies, float *table);
