// A game on the server, kept up to date.

import { call, pageSignal, requestId, watch } from "./service.js";
import { seatingOf } from "./storage.js";

/** Three of the server's usual heartbeats. */
const LONGEST_SILENCE = 45_000;
/**
 * A browser opens only six connections to a server, so a hidden tab watches for a moment now and
 * then, and leaves them to the others.
 */
const HIDDEN_WATCH = 2000;
const HIDDEN_REST = 8000;

export class HostedGame {
  /** @type {Step[]} The start, and each move that stands. */
  steps = [];
  /** How far the server's clock is ahead of ours, in milliseconds. */
  #clockOffset = 0;

  /** @param {string} gameId */
  static async open(gameId) {
    return new HostedGame(await call("GameService/GetGame", { gameId, includeEvents: true }));
  }

  /** @param {Replies["GameService/GetGame"]} reply */
  constructor({ game, events, serverTime }) {
    this.game = game;
    this.#setClock(serverTime);
    for (const event of events)
      this.#record(event.version === game.version ? { ...event, game } : event);
  }

  /** The server's time, in milliseconds since 1970. */
  get now() {
    return Date.now() + this.#clockOffset;
  }

  /** @param {string} serverTime */
  #setClock(serverTime) {
    this.#clockOffset = Date.parse(serverTime) - Date.now();
  }

  /** @param {GameEvent} event */
  #record({ kind, seat, move, rolls, position, finishedGame, moveCount, game }) {
    const view = game && { board: game.board, seat: game.seat };
    const steps = [...this.steps];
    if (move || finishedGame || !steps.length) {
      steps.push({ seat, move, rolls, position, finishedGame, view });
    } else {
      const isTakeback = kind === "EVENT_KIND_TAKEBACK_ACCEPTED";
      while (isTakeback && steps.filter((step) => step.move).length > moveCount) steps.pop();
      const last = steps[steps.length - 1];
      // A step is replaced only if it changed, so that an offer does not disturb a half-made move.
      if (isTakeback || rolls.length || position !== last.position) {
        steps[steps.length - 1] = {
          ...last,
          position,
          view,
          rolls: rolls.length ? rolls : last.rolls,
        };
      } else if (view) {
        last.view = view;
      }
    }
    this.steps = steps;
  }

  /**
   * Tells of each event, until the game ends or the page is left.
   * @param {(event: GameEvent) => void} listener
   */
  async follow(listener) {
    const page = pageSignal();
    while (!this.game.outcome) {
      const watching = new AbortController();
      let heard = Date.now();
      const timer = setInterval(() => {
        if (document.hidden || Date.now() - heard > LONGEST_SILENCE) watching.abort();
      }, HIDDEN_WATCH);
      /** @param {WatchMessage} message */
      const receive = ({ event, serverTime }) => {
        heard = Date.now();
        this.#setClock(serverTime);
        if (!event?.game) return;
        this.game = event.game;
        this.#record(event);
        listener(event);
      };
      const request = () => ({ gameId: this.game.id, afterVersion: this.game.version });
      try {
        await watch(
          "GameService/WatchGame",
          request,
          receive,
          AbortSignal.any([page, watching.signal]),
        );
      } catch (error) {
        if (page.aborted || !watching.signal.aborted) throw error;
      } finally {
        clearInterval(timer);
      }
      if (document.hidden) await restWhileHidden();
    }
  }

  /**
   * Makes a call for a seat. Its result arrives as an event.
   * @param {string} method
   * @param {number} seat
   * @param {object} [fields]
   */
  act(method, seat, fields) {
    const gameId = this.game.id;
    const seatToken = seatingOf(gameId)?.tokens[seat];
    return call(`GameService/${method}`, { gameId, seatToken, requestId: requestId(), ...fields });
  }

  /**
   * In milliseconds, in a game with a clock.
   * @param {number} seat
   */
  timeLeft(seat) {
    const { clock, seat: mover } = this.game;
    if (!clock) return undefined;
    const remaining = 1000 * Number.parseFloat(clock.remaining[seat]);
    const isRunning = clock.flagTime && seat === mover;
    return Math.max(
      0,
      isRunning ? Math.min(remaining, Date.parse(clock.flagTime ?? "") - this.now) : remaining,
    );
  }
}

function restWhileHidden() {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(HIDDEN_REST);
    signal.addEventListener("abort", resolve);
    document.addEventListener("visibilitychange", resolve, { signal });
  });
}
