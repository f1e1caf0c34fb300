/** The origins that may frame the table. The server writes origins.js from its settings. */
declare const origins: string[];
export default origins;
