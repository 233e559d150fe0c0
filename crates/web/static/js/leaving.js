// The questions before a player resigns or calls a game off.

import { decisive } from "./buttons.js";
import { html } from "./dom.js";
import { dialogUntil, toast } from "./notices.js";
import { sideName } from "./words.js";

/** @import { HostedGame } from "./hosted.js" */

/**
 * @param {Game} game
 * @param {number} seat
 */
function stakeOf({ board, valuesAtRisk = [] }, seat) {
  return valuesAtRisk[seat] * (board.cube?.value ?? 1);
}

/**
 * Asks for as long as the question is about the same thing.
 * @param {HostedGame} hosted
 * @param {() => unknown} subject
 * @param {string[]} words The question, and what follows from it.
 * @param {Record<string, string>} choices Their labels, by value.
 */
async function confirm(hosted, subject, [title, consequence], choices) {
  const [asked, asking] = [String(subject()), new AbortController()];
  const check = () => {
    if (!hosted.game.outcome && !hosted.problem && String(subject()) === asked) return;
    asking.abort();
    toast("The game has moved on, so nothing was given up.");
  };
  hosted.addEventListener("change", check, { signal: asking.signal });
  const buttons = Object.entries(choices).map(([value, label]) =>
    decisive(html("button", { value, class: "grave" }, label)),
  );
  const choice = await dialogUntil(
    asking.signal,
    title,
    html("p", {}, consequence),
    html("div", { class: "answers" }, html("button", { value: "" }, "Play on"), ...buttons),
  );
  asking.abort();
  return choice;
}

/**
 * @param {HostedGame} hosted
 * @param {number} seat
 */
export async function resign(hosted, seat) {
  const { board, valuesAtRisk = [] } = hosted.game;
  const stake = stakeOf(hosted.game, seat);
  const choice = await confirm(
    hosted,
    () => [hosted.game.board.score?.points, stakeOf(hosted.game, seat)],
    [
      `Resign as ${sideName(board, seat)}?`,
      stake > 1 ? `Giving up this game now costs ${stake} points.` : "This cannot be undone.",
    ],
    board.score ? { game: "Resign this game", all: "Resign the match" } : { all: "Resign" },
  );
  const fields = choice === "game" ? { value: valuesAtRisk[seat] } : {};
  if (choice) await hosted.act("Resign", seat, fields);
}

/**
 * @param {HostedGame} hosted
 * @param {number} seat
 */
export async function callOff(hosted, seat) {
  const words = ["Call off the game?", "It ends without a result."];
  const choice = await confirm(hosted, () => hosted.mayAbort, words, { abort: "Call off" });
  if (choice) await hosted.act("AbortGame", seat);
}
