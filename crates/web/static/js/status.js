// What the page says of a hosted game: only what is true of the board in view.

import { newsOf } from "./news.js";
import { seatingOf } from "./storage.js";
import { diceWords, endingWords, reasonWords, resultWords, sideName } from "./words.js";

/** @import { HostedGame } from "./hosted.js" */
/** @import { Table } from "./table.js" */

const MOST_NEWS = 2;

/**
 * What has happened since a lone player's last move, or else in the last move.
 * @param {Table} table
 * @param {number[]} held
 */
function recentNews({ steps, index, playing, board }, held) {
  // A roll that cannot be played is told while its dice are shown.
  const isPassing = playing?.move?.kind === "MOVE_KIND_PASS" && playing === steps[index + 1];
  const told = steps.slice(0, index + (isPassing ? 2 : 1));
  const since = told.findLastIndex(
    ({ seat, move }) => move?.path.length && (held.length !== 1 || seat === held[0]),
  );
  const news = told.map((_, at) => (at >= since ? newsOf(board, steps, at) : ""));
  return [...new Set(news.filter(Boolean))].slice(-MOST_NEWS);
}

/**
 * @param {HostedGame} hosted
 * @param {Table} table
 * @param {number[]} held The seats of this browser.
 * @param {string} remark The answer to a tap or to a request for a hint.
 * @returns {{headline: string, detail: string, isResult?: boolean}}
 */
export function statusOf(hosted, table, held, remark) {
  const { game, problem, missingBot } = hosted;
  const { outcome, drawOffer, takebackOffer } = game;
  const { finishedGame } = table.shown;
  const isPlaying = table.isFollowing && Boolean(table.playing);
  if (problem) return { headline: "Out of touch", detail: `${problem} Trying again…` };
  if (outcome && !isPlaying) {
    const headline = resultWords(game.board, outcome, held);
    return {
      headline,
      detail: reasonWords(game.board, outcome, hosted.steps.at(-1)?.seat),
      isResult: true,
    };
  }
  if (hosted.isWaiting) {
    const advice = seatingOf(game.id)?.isRematch
      ? "Your friend joins with their own Rematch button, or by this link."
      : "Send this link to your friend. The game begins when they join.";
    return { headline: "Waiting for an opponent", detail: held.length ? advice : "" };
  }

  const { board, seat = 0 } = table.isFollowing ? table.view : game;
  const isOurs = held.length === 1 && game.seat === held[0];
  const isSlow = isPlaying && !table.isAhead && board.layout !== "LAYOUT_SQUARES";
  let headline = isOurs && !isPlaying ? "Your move" : `${sideName(board, seat)} to move`;
  if (table.isAhead) headline = "Moving…";
  if (isPlaying && finishedGame) headline = endingWords(finishedGame);
  const isStalled = missingBot && game.players[seat].bot && !isPlaying;
  if (isStalled) headline = "The computer cannot move";
  /** @param {number | undefined} asker */
  const isUnanswerable = (asker) => asker !== undefined && !held.includes(1 - asker);
  const advice = table.draft?.advice;
  const news =
    isPlaying && finishedGame ? [reasonWords(board, finishedGame)] : recentNews(table, held);
  const details = [
    isStalled &&
      `This server no longer has the bot “${missingBot}”. It plays on once that is back.`,
    remark,
    table.draft?.refusal,
    ...(table.isFollowing ? news : ["You are looking at an earlier position."]),
    board.cube?.offered &&
      `${sideName(board, 1 - seat)} doubles the stake to ${2 * board.cube.value}.`,
    board.dice.length > 0 && !table.isAhead && `The roll is ${diceWords(board.dice)}.`,
    board.checkCell && !table.isAhead && "Check!",
    !table.draft?.refusal && advice,
    isSlow && isOurs && game.clock && "Your clock is running.",
    isSlow && "Tap the board to skip ahead.",
    isUnanswerable(drawOffer) && "A draw is on offer.",
    isUnanswerable(takebackOffer) && "A takeback has been asked for.",
    !held.length && "You are watching.",
  ];
  return { headline, detail: details.filter(Boolean).join(" ") };
}
