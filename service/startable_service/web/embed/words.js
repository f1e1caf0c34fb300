// The element's own sentences. The frame words every other failure itself.

const SERVER = new URL(import.meta.url).origin;

const en = {
  unreachable: "The game server cannot be reached. Trying again…",
  forbidden: `The game server does not allow ${origin} to show its tables. Its operator can add that origin to STARTABLE_CORS_ORIGINS.`,
  blocked: `The table did not load. This page's security policy may forbid frames from ${SERVER}. Trying again…`,
  siteSilent: "The site does not answer. Trying again…",
  siteRefused: "The site refused. You may need to log in again.",
};

/** @type {typeof en} */
const ja = {
  unreachable: "ゲームのサーバーに接続できません。もう一度試しています…",
  forbidden: `ゲームのサーバーは、${origin} でのテーブルの表示を許可していません。管理者は、このオリジンを STARTABLE_CORS_ORIGINS に追加してください。`,
  blocked: `テーブルを読み込めませんでした。このページのセキュリティポリシーが、${SERVER} のフレームを禁止している可能性があります。もう一度試しています…`,
  siteSilent: "サイトから応答がありません。もう一度試しています…",
  siteRefused: "サイトに断られました。ログインし直す必要があるかもしれません。",
};

/** The sentences in the element's language, or else in the browser's. @param {string | null} language */
export function wordsFor(language) {
  const wishes = [language, ...navigator.languages];
  const known = wishes.map((tag) => tag?.toLowerCase().match(/^(en|ja)(?![a-z])/)?.[0]);
  return known.find(Boolean) === "ja" ? ja : en;
}
