// What a page that has no socket learns from one greeting: a player, the time, and an address.

import { askServer } from "./connection.js";
import { tabPlayer } from "./storage.js";

/** @type {number | undefined} */
let clockOffset;
let origin = location.origin;

/** Learn the server's time and its address for friends. A tab with no player gets a guest. */
export async function greetServer() {
  const pong = await askServer({ type: "ping" }, "pong");
  clockOffset = pong.now - Date.now();
  origin = pong.origin;
}

/** Make a guest, unless the tab has a player. */
export async function ensurePlayer() {
  if (!tabPlayer()) await greetServer();
}

/** Until the server has been greeted, this is the device's time. */
export const serverNow = () => Date.now() + (clockOffset ?? 0);

/** It is false until the server has been greeted, so that a wrong clock keeps nobody out. @param {number} at */
export const isPast = (at) => clockOffset !== undefined && at <= serverNow();

/** The address to send to someone else. @param {string} path */
export const addressOf = (path) => origin + path;
