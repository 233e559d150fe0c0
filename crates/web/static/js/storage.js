// What this browser remembers. Each game has a key of its own, so that two tabs never overwrite
// each other's tokens.

import { toast } from "./notices.js";

const PREFIX = "boardhouse.";
const GAME = "game.";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Map<string, string>} What the browser would not store, kept until the page is closed. */
const unstored = new Map();

/**
 * @param {string} key
 * @param {Area} area
 */
export function recall(key, area = "localStorage") {
  try {
    const text = unstored.get(key) ?? window[area].getItem(PREFIX + key);
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} area
 */
export function remember(key, value, area = "localStorage") {
  const text = JSON.stringify(value);
  try {
    window[area].setItem(PREFIX + key, text);
    unstored.delete(key);
  } catch {
    if (!unstored.has(key)) {
      toast(
        "This browser's storage is blocked or full. Keep this page open, or its games are lost.",
      );
    }
    unstored.set(key, text);
  }
}

/**
 * @param {string} gameId
 * @returns {Seating | undefined}
 */
export function seatingOf(gameId) {
  return recall(GAME + gameId);
}

/**
 * @param {string} gameId
 * @param {Omit<Seating, "time">} seating
 */
export function rememberSeating(gameId, seating) {
  remember(GAME + gameId, { ...seating, time: Date.now() });
}

/**
 * Keeps what the list of games goes by, if the game is one of this browser's.
 * @param {Game} game
 * @param {Partial<Seating>} [changes]
 */
export function noteGame({ id, updateTime, outcome }, changes) {
  const seating = seatingOf(id);
  const state = { time: Date.parse(updateTime), isOver: Boolean(outcome) };
  if (seating) remember(GAME + id, { ...seating, ...state, ...changes });
}

/**
 * The seats for which this browser has a token.
 * @param {string} gameId
 */
export function seatsHeld(gameId) {
  const tokens = seatingOf(gameId)?.tokens ?? [];
  return [0, 1].filter((seat) => tokens[seat]);
}

function storedKeys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Those that have not been removed from the list, by their last move as far as it is known. */
export function gameIds() {
  const keys = [...new Set([...storedKeys(), ...unstored.keys()])];
  const ids = keys.filter((key) => key.startsWith(GAME)).map((key) => key.slice(GAME.length));
  const listed = ids.filter((id) => !seatingOf(id)?.isRemoved);
  return listed.sort((a, b) => (seatingOf(b)?.time ?? 0) - (seatingOf(a)?.time ?? 0));
}
