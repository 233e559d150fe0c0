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

/**
 * A text of the server's, which speaks to programmers, with a player's words for theirs. What it
 * quotes is left alone.
 * @param {string} text
 */
export function plain(text) {
  /** @param {string} part */
  const reworded = (part) =>
    part
      .replace(
        /\b([a-z_]{3,})=([a-z\d_]+)/g,
        (_, name, value) => `“${optionWord(name)}: ${optionWord(value).toLowerCase()}”`,
      )
      .replace(/\b[a-z]+(_[a-z]+)+\b/g, (name) => name.replaceAll("_", " "))
      .replace(/\bseat 0\b/g, "the first player")
      .replace(/\bseat 1\b/g, "the second player")
      .replace(/\bseat(s?)\b/g, "player$1");
  const parts = text.split(/("(?:[^"\\]|\\.)*")/);
  return parts.map((part, index) => (index % 2 ? part : reworded(part))).join("");
}

/** @param {string} message Of the server's. */
export function sentence(message) {
  return `${capitalised(plain(message))}.`;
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
  if (open) return "Nobody yet";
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

/** @param {string} word An option's name, or one of its choices. */
export function optionWord(word) {
  return { true: "Yes", false: "No" }[word] ?? capitalised(word.replaceAll("_", " "));
}

/**
 * The options that differ from the variant's own, each in a few words.
 * @param {Record<string, string>} values
 * @param {Variant} variant
 * @param {Board | undefined} board
 */
export function changedOptions(values, variant, board) {
  return variant.options.flatMap(({ name, defaultValue }) => {
    const value = values[name];
    if (value === undefined || value === defaultValue || name === "encoding") return [];
    if (name === "match_length") return `Match to ${value}`;
    if (name === "first" && board) return `${sideName(board, Number(value))} starts`;
    return `${optionWord(name)}: ${optionWord(value).toLowerCase()}`;
  });
}

/**
 * @param {Game} game
 * @param {Variant} variant
 */
export function termsOf({ timeControl, options, board }, variant) {
  return [clockName(timeControl), ...changedOptions(options, variant, board)];
}

/** @type {Record<string, string>} */
const REASONS = {
  checkmate: "By checkmate.",
  stalemate: "By stalemate: there is no legal move.",
  insufficient_material: "Too little is left on the board to win with.",
  repetition: "The same position came up too often.",
  no_progress: "Too many moves passed without progress.",
  endgame_limit: "The endgame was not won in the moves allowed.",
  first_king: "WINNER made the first king.",
  king_on_hill: "WINNER's king reached the centre.",
  three_checks: "WINNER gave the third check.",
  eighth_rank: "WINNER's king reached the eighth rank.",
  king_exploded: "LOSER's king was blown up.",
  empty_side: "A side ran out of seeds, so the rest were swept into their own side's store.",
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

/** @type {Record<string, string>} Where nobody wins. */
const DRAWN_REASONS = {
  timeout: "Time ran out, but the other side could not have won.",
  eighth_rank: "Both kings reached the eighth rank.",
};

/**
 * Being left without a piece or a move loses some games, and wins others.
 * @param {Board} board
 * @param {{winner?: number, reason?: string}} ending
 * @param {number | undefined} lastMover
 */
function stuckWords(board, { winner, reason }, lastMover) {
  const hasPieces = board.cells.some(({ stack }) => stack?.seat === 0);
  const next = lastMover === undefined ? undefined : 1 - lastMover;
  const [seat, plight] =
    reason === "no_pieces" ? [Number(hasPieces), "has no pieces left"] : [next, "cannot move"];
  if (seat === undefined) return `The side whose turn it is ${plight}.`;
  return `${sideName(board, seat)} ${plight}${seat === winner ? ", which is the goal" : ""}.`;
}

/**
 * @param {Board} board At the end.
 * @param {{winner?: number, reason?: string}} ending
 * @param {number} [lastMover]
 */
export function reasonWords(board, { winner, reason = "" }, lastMover) {
  if (["no_pieces", "no_moves"].includes(reason))
    return stuckWords(board, { winner, reason }, lastMover);
  const stores = board.cells.filter(({ kind }) => kind === "CELL_KIND_STORE");
  let words = REASONS[reason] ?? capitalised(reason.replaceAll("_", " "));
  if (stores.length && reason === "repetition") {
    words = "The position came up again, so the rest were swept into their own side's store.";
  }
  if (stores.length && ["empty_side", "repetition", "majority"].includes(reason)) {
    const tallies = stores.map((it) => `${sideName(board, it.owner ?? 0)} ${it.stack?.count ?? 0}`);
    words += ` ${tallies.join(", ")}.`;
  }
  if (winner === undefined) return DRAWN_REASONS[reason] ?? words;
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

/** @param {FinishedGame} ending Of one game in a match. */
export function endingWords({ board, winner, points }) {
  return `${sideName(board, winner)} wins ${counted(points, "point")}`;
}

/** @type {Record<string, string>} */
const REFUSALS = {
  GAME_NOT_FOUND: "This server has no such game. The link may be cut short, or the game deleted.",
  BAD_INVITATION: "This invitation is not valid. The link may be cut short.",
  SEAT_TAKEN: "Somebody else has already joined.",
  BAD_SEAT_TOKEN: "This browser can no longer play in this game.",
  STALE_MOVE_COUNT: "The game had moved on, so that move was not made.",
  STALE_VERSION: "The game had moved on, so that was not done.",
  UNKNOWN_BOT: "This server no longer has that bot.",
  NOT_YOUR_TURN: "It is not your turn.",
  GAME_OVER: "The game is already over.",
  INTERNAL: "Something went wrong in the server. Its log has the cause.",
};

/** @param {unknown} error */
export function errorWords(error) {
  if (!(error instanceof Refusal)) return "Something went wrong in this page. Try reloading it.";
  return REFUSALS[error.reason] ?? sentence(error.message.replace(/^illegal move ".*?": /, ""));
}
