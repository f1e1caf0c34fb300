"""The bot's own few words. All that is said about a game comes from the service."""

WORDS = {
    "en": {
        "help": "Choose a game, or type /new GAME SEATS. /games shows the games that you are in.",
        "join": "Join",
        "start": "Start with bots",
        "done": "Done",
        "rematch": "Rematch",
        "hurry": "Your time is nearly up.",
        "no_games": "You have no game in play.",
    },
    "ja": {
        "help": "ゲームを選ぶか、/new ゲーム 人数 と入力してください。対局の一覧は /games です。",
        "join": "参加する",
        "start": "ボットを入れて開始",
        "done": "決定",
        "rematch": "もう一度遊ぶ",
        "hurry": "まもなく時間切れです。",
        "no_games": "対局中のゲームはありません。",
    },
}
