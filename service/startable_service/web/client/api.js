import { objection, server } from "../server.js";

export class Problem extends Error {
  /** @param {string} _code @param {string} text */
  constructor(_code, text) {
    super(text);
    Object.assign(this, objection(text));
    Object.setPrototypeOf(this, Object.getPrototypeOf(objection(text)));
  }
}

/** @template T @param {string} method @param {string} path @returns {Promise<T>} */
export const request = (method, path) => server().request(method, path);
