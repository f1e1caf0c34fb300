"""The bot's own few words. Every sentence about a game comes from Startable."""

WORDS = {
    "en": {
        "help": (
            "Choose a game, or type /new GAME SEATS. /games shows the games that you are in. "
            "/pause stops a game's clock, and /resume starts it again."
        ),
        "join": "Join",
        "start_standard": "Start with bots",
        "start_expert": "Start with experts",
        "more": "More…",
        "done": "Done",
        "rematch": "Rematch",
        "pause": "Pause",
        "resume": "Resume",
        "nothing_to_pause": "You have no game to pause.",
        "nothing_to_resume": "You have no paused game.",
        "hurry": "Your time is nearly up.",
        "no_games": "You have no game in play.",
        "unreachable": "{name} must move, but I cannot message them. They can type /games to play.",
    },
    "ja": {
        "help": (
            "ゲームを選ぶか、/new ゲーム 人数 と入力してください。対局の一覧は /games です。"
            "一時停止は /pause、再開は /resume です。"
        ),
        "join": "参加する",
        "start_standard": "ボットを入れて開始",
        "start_expert": "強いボットを入れて開始",
        "more": "ほかの選択肢…",
        "done": "決定",
        "rematch": "もう一度遊ぶ",
        "pause": "一時停止",
        "resume": "再開",
        "nothing_to_pause": "一時停止できるゲームはありません。",
        "nothing_to_resume": "一時停止中のゲームはありません。",
        "hurry": "まもなく時間切れです。",
        "no_games": "対局中のゲームはありません。",
        "unreachable": "{name}さんの番ですが、個別のメッセージを送れません。/games で遊べます。",
    },
}
