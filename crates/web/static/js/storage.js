// What this browser remembers. Each game has a key of its own, so that two tabs never overwrite
// each other's tokens.

const PREFIX = "boardhouse.";
const GAME = "game.";

/**
 * @param {string} key
 * @param {Storage} storage
 */
export function recall(key, storage = localStorage) {
  return JSON.parse(storage.getItem(PREFIX + key) ?? "null") ?? undefined;
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Storage} storage
 */
export function remember(key, value, storage = localStorage) {
  storage.setItem(PREFIX + key, JSON.stringify(value));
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
 * @param {string[]} tokens
 * @param {string} [invitation]
 */
export function rememberSeating(gameId, tokens, invitation) {
  remember(GAME + gameId, { tokens, invitation, time: Date.now() });
}

/**
 * The seats for which this browser has a token.
 * @param {string} gameId
 */
export function seatsHeld(gameId) {
  const tokens = seatingOf(gameId)?.tokens ?? [];
  return [0, 1].filter((seat) => tokens[seat]);
}

/** Newest first. */
export function gameIds() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + GAME));
  const ids = keys.map((key) => key.slice((PREFIX + GAME).length));
  return ids.sort((a, b) => (seatingOf(b)?.time ?? 0) - (seatingOf(a)?.time ?? 0));
}
