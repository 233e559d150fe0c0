// A line of play as a list of steps, and how the server is asked about one of them.

import { call, despite } from "./service.js";

/** Only in crazyhouse can a position come again after longer. */
const MOVES_THAT_COUNT = 200;

/** @param {Step} step A choice not to double is not written down, nor is the start of a game. */
export function isWritten({ seat, move }) {
  return seat !== undefined && move?.text !== "roll";
}

/**
 * A step that ends a game of a match leads straight to the next. This gives the last board of the
 * one and the first of the other a step each.
 * @param {Step} step
 * @returns {Step[]}
 */
export function withEnding(step) {
  if (!step.finishedGame) return [step];
  const { rolls, position, view, finishedGame } = step;
  const { board, winner } = finishedGame;
  const ending = { ...step, rolls: [], view: { board } };
  const isLast = board.score && board.score.points[winner] >= board.score.matchLength;
  return isLast ? [ending] : [ending, { rolls, position, view }];
}

/**
 * The whole line of play to which a step belongs.
 * @param {Step[]} main
 * @param {Step} step
 * @returns {Step[]}
 */
export function lineThrough(main, { variation }) {
  if (!variation) return main;
  const before = lineThrough(main, variation.fork);
  return [...before.slice(0, before.indexOf(variation.fork) + 1), ...variation.steps];
}

/**
 * Adds steps to a variation, or makes a new one of them.
 * @param {Step} fork The step that they follow.
 * @param {Step[]} steps
 */
export function branch(fork, steps) {
  let { variation } = fork;
  if (variation?.steps.at(-1) !== fork) {
    variation = { fork, steps: [] };
    fork.branches = [...(fork.branches ?? []), variation];
  }
  variation.steps.push(...steps);
  for (const step of steps) step.variation = variation;
}

/** @param {Step} step No position repeats across dice or a null move. */
function isReplayable({ move, rolls }) {
  return move?.path.length && !move.path[0].die && !rolls.length;
}

/**
 * What the server says of a step, given the moves that count for repetition there.
 * @param {Rules} rules
 * @param {Step[]} line
 * @param {number} index
 * @returns {Promise<Required<Pick<View, "query">> & View>}
 */
export async function inspect(rules, line, index) {
  /** @param {number} first */
  const from = async (first) => {
    const moves = line.slice(first + 1, index + 1).map((step) => step.move?.text);
    const query = { ...rules, position: line[first].position, moves };
    const reply = await call("RulesService/InspectPosition", query);
    const { board, seat, outcome, claimableDraw } = reply;
    return { board, seat, outcome, claimableDraw, query };
  };
  let first = index;
  while (index - first < MOVES_THAT_COUNT && isReplayable(line[first])) first--;
  // Players over the board may go on past a draw rule, which the server does not.
  return (await from(first).catch(despite("GAME_OVER"))) ?? from(index);
}

/**
 * A step's board and who is to move there.
 * @param {Rules} rules
 * @param {Step[]} line
 * @param {number} index
 */
export async function viewOf(rules, line, index) {
  const step = line[index];
  step.view ??= await inspect(rules, line, index);
  return step.view;
}
