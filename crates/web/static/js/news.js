// What a move brought about that the board alone does not tell.

import { diceWords, endingWords, reasonWords, sideName } from "./words.js";

/**
 * @param {Board} board Any of the game.
 * @param {Step[]} steps
 * @param {number} index
 */
export function newsOf(board, steps, index) {
  const { seat, move, finishedGame, grandSlam, view } = steps[index];
  if (finishedGame) {
    return `${endingWords(finishedGame)}. ${reasonWords(finishedGame.board, finishedGame)}`;
  }
  if (!move) return "";
  const [who, before] = [sideName(board, seat ?? 0), steps[index - 1]];
  const dice = before.rolls.at(-1)?.dice.toSorted().reverse() ?? before.view?.board.dice;
  const nextSeat = view ? view.seat : steps[index + 1]?.seat;
  if (move.kind === "MOVE_KIND_PASS" && dice?.length) {
    return `${who} cannot play ${diceWords(dice)}.`;
  }
  if (move.kind === "MOVE_KIND_HUFF") {
    return `${who} passed up a capture, and lost the piece on ${move.captures.at(-1)} for it.`;
  }
  if (move.text === "take") return `${who} takes the double.`;
  if (grandSlam) return `A grand slam: ${who} would capture every seed, and so captures none.`;
  if (move.path[0]?.sown.length && nextSeat === seat) return `${who} earned an extra turn.`;
  return "";
}
