import { Startable } from "startable";

export const SERVER_URL = "http://127.0.0.1:8000";
export const server = new Startable(SERVER_URL, { language: "en" });
