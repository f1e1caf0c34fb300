/** Matches the origins that may frame the table. The server writes origins.js from its settings. */
declare const allowedOrigins: RegExp;
export default allowedOrigins;
