// What the service says in codes, in a person's words.

import { Refusal } from "./service.js";

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  if (count === 1) return `1 ${noun}`;
  return `${count} ${noun === "man" ? "men" : `${noun}s`}`;
}

/** @param {string} piece As a board has it. */
export function pieceName(piece) {
  return piece === "crowned" ? "king" : piece;
}

/** @param {number[]} dice Those still to be played, of which a double has four. */
export function diceWords([first, second]) {
  return second ? `${first} and ${second}` : String(first);
}

/**
 * @param {Board} board
 * @param {number} seat
 */
export function sideName(board, seat) {
  if (board.layout === "LAYOUT_PITS") return ["South", "North"][seat];
  return board.colours[seat] === "COLOUR_DARK" ? "Black" : "White";
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number[]} held The seats of this browser.
 */
export function playerName(game, seat, held) {
  const { name, bot, botLevel, open } = game.players[seat];
  if (open) return "Open seat";
  if (name || bot) return name || bot || "";
  if (botLevel) return `Computer, level ${botLevel}`;
  return held.length === 1 && held[0] === seat ? "You" : sideName(game.board, seat);
}

/**
 * Such as "10 min + 5 s".
 * @param {Game["timeControl"]} control
 */
export function clockName(control) {
  if (!control) return "No clock";
  const [initial, increment] = [control.initial, control.increment].map((time = "0") =>
    Number.parseFloat(time),
  );
  const base = initial % 60 ? `${initial} s` : `${initial / 60} min`;
  return increment ? `${base} + ${increment} s` : base;
}

/** @type {Record<string, string>} */
const REASONS = {
  checkmate: "By checkmate.",
  stalemate: "By stalemate: there is no legal move.",
  insufficient_material: "Too little is left on the board to win with.",
  repetition: "The same position came up too often.",
  no_progress: "Too many moves passed without progress.",
  endgame_limit: "The endgame was not won in the moves allowed.",
  no_pieces: "LOSER has no pieces left.",
  no_moves: "LOSER cannot move.",
  empty_side: "A side ran out of seeds, and the stores were compared.",
  majority: "WINNER holds more than half of the seeds.",
  borne_off: "WINNER bore off first.",
  gammon: "A gammon: LOSER bore off nothing.",
  backgammon: "A backgammon: LOSER bore off nothing, and still had a checker far behind.",
  dropped: "LOSER dropped the double.",
  match_won: "WINNER reached the length of the match.",
  resignation: "LOSER resigned.",
  agreement: "By agreement.",
  timeout: "LOSER ran out of time.",
  forfeit: "LOSER forfeited the game.",
  adjudication: "The server's operator decided it.",
  aborted: "The game was called off.",
  expired: "The game lay idle for too long.",
};

/**
 * @param {Board} board
 * @param {{winner?: number, reason?: string}} ending
 */
export function reasonWords(board, { winner, reason = "" }) {
  const words = REASONS[reason] ?? capitalised(reason.replaceAll("_", " "));
  if (winner === undefined) {
    return reason === "timeout" ? "Time ran out, but the other side could not have won." : words;
  }
  return words
    .replace("WINNER", sideName(board, winner))
    .replace("LOSER", sideName(board, 1 - winner));
}

/**
 * @param {Board} board
 * @param {Outcome} outcome
 * @param {number[]} held The seats of this browser.
 */
export function resultWords(board, { winner, returns, reason }, held = []) {
  if (winner === undefined)
    return ["aborted", "expired"].includes(reason ?? "") ? "No result" : "Draw";
  const points = returns[winner] > 1 ? ` ${counted(returns[winner], "point")}` : "";
  if (held.length === 1) return `You ${held[0] === winner ? "win" : "lose"}${points}`;
  return `${sideName(board, winner)} wins${points}`;
}

/** @type {Record<string, string>} */
const REFUSALS = {
  GAME_NOT_FOUND: "This server has no such game. The link may be cut short, or the game deleted.",
  BAD_INVITATION: "This invitation is not valid. The link may be cut short.",
  SEAT_TAKEN: "Somebody has already taken this seat.",
  BAD_SEAT_TOKEN: "This browser no longer holds that seat.",
  STALE_MOVE_COUNT: "The game had moved on, so that move was not made.",
  NOT_YOUR_TURN: "It is not your turn.",
  GAME_OVER: "The game is already over.",
  INTERNAL: "Something went wrong in the server. Its log has the cause.",
};

/** @param {unknown} error */
export function errorWords(error) {
  if (!(error instanceof Refusal)) return "Something went wrong in this page. Try reloading it.";
  return REFUSALS[error.reason] ?? `${capitalised(error.message)}.`;
}
