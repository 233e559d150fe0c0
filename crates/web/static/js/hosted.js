// A game on the server, kept up to date.

import { call, pageSignal, pause, Refusal, requestId, watch } from "./service.js";
import { withEnding } from "./steps.js";
import { seatingOf } from "./storage.js";
import { errorWords } from "./words.js";

/** Three of the server's usual heartbeats. */
const LONGEST_SILENCE = 45_000;
/**
 * A browser opens only six connections to a server, so a hidden tab watches for a moment now and
 * then, and leaves them to the others.
 */
const HIDDEN_WATCH = 2000;
const HIDDEN_REST = 8000;
const REST_AFTER_REFUSAL = 3000;

/** Its event "change" tells that any of its fields may have changed. */
export class HostedGame extends EventTarget {
  /** @type {Step[]} The start, and each move that stands. */
  steps = [];
  /** Why the server no longer tells of the game, if it does not. */
  problem = "";
  /** The name of the bot that plays here, if the server no longer has it. */
  missingBot = "";
  /** How far the server's clock is ahead of ours, in milliseconds. */
  #clockOffset = 0;
  #isReadingClock = false;
  /** @type {Set<string>} The kind and the seat of each event since the last move. */
  #sinceMove = new Set();

  /** @param {string} gameId */
  static async open(gameId) {
    return new HostedGame(await call("GameService/GetGame", { gameId, includeEvents: true }));
  }

  /** @param {Replies["GameService/GetGame"]} reply */
  constructor(reply) {
    super();
    this.game = reply.game;
    this.rules = { variant: reply.game.variant, options: reply.game.options };
    this.#load(reply);
  }

  /** @param {Replies["GameService/GetGame"]} reply */
  #load({ game, events, serverTime }) {
    [this.game, this.steps, this.problem] = [game, [], ""];
    this.#sinceMove.clear();
    this.#setClock(serverTime);
    for (const event of events)
      this.#record(event.version === game.version ? { ...event, game } : event);
  }

  /** The server's time, in milliseconds since 1970. */
  get now() {
    return Date.now() + this.#clockOffset;
  }

  get isWaiting() {
    return !this.game.outcome && this.game.seat === undefined;
  }

  get mayAbort() {
    const played = this.steps.filter((step) => !step.fromRecord);
    const movers = new Set(played.filter((step) => step.move).map((step) => step.seat));
    return movers.size < 2 && !played.some((step) => step.finishedGame);
  }

  /** @param {number} seat */
  mayOfferDraw(seat) {
    const hasOffered = this.#sinceMove.has(`EVENT_KIND_DRAW_OFFERED ${seat}`);
    return !this.isWaiting && this.game.drawOffer === undefined && !hasOffered;
  }

  /** @param {number} seat */
  mayTakeBack(seat) {
    const own = this.steps.findLastIndex((it) => it.move && it.seat === seat && !it.fromRecord);
    return (
      own > 0 &&
      !this.steps.slice(own).some((step) => step.rolls.length) &&
      this.game.takebackOffer === undefined &&
      !this.#sinceMove.has(`EVENT_KIND_TAKEBACK_OFFERED ${seat}`)
    );
  }

  /** @param {string} serverTime */
  #setClock(serverTime) {
    this.#clockOffset = Date.parse(serverTime) - Date.now();
  }

  /** @param {GameEvent} event */
  #record({ kind, seat, move, rolls, position, finishedGame, fromRecord, moveCount, game }) {
    const view = game && { board: game.board, seat: game.seat };
    const [steps, isTakeback] = [[...this.steps], kind === "EVENT_KIND_TAKEBACK_ACCEPTED"];
    if (move) this.#sinceMove.clear();
    for (const asker of isTakeback ? [0, 1] : []) {
      this.#sinceMove.delete(`EVENT_KIND_TAKEBACK_OFFERED ${asker}`);
    }
    this.#sinceMove.add(`${kind} ${seat}`);
    if (move || finishedGame || !steps.length) {
      steps.push(...withEnding({ seat, move, rolls, position, finishedGame, fromRecord, view }));
    } else {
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
   * @param {(event: GameEvent, before: Game) => void} listener
   */
  async follow(listener) {
    const page = pageSignal();
    while (!this.game.outcome) {
      try {
        // The server may have been started on another database for a while, or on a backup.
        if (this.problem) await this.#reload(page);
        await this.#watch(listener, page);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.problem = errorWords(error);
        this.dispatchEvent(new Event("change"));
        await pause(REST_AFTER_REFUSAL);
      }
      if (document.hidden) await restWhileHidden();
    }
  }

  /** @param {AbortSignal} page */
  async #reload(page) {
    const request = { gameId: this.game.id, includeEvents: true };
    this.#load(await call("GameService/GetGame", request, page));
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Watches until the stream ends, falls silent or is not needed.
   * @param {(event: GameEvent, before: Game) => void} listener
   * @param {AbortSignal} page
   */
  async #watch(listener, page) {
    const watching = new AbortController();
    let heard = Date.now();
    const timer = setInterval(() => {
      if (document.hidden || Date.now() - heard > LONGEST_SILENCE) watching.abort();
      else if (this.timeLeft(this.game.seat ?? 0) === 0) this.#readClock(watching.signal);
    }, HIDDEN_WATCH);
    /** @param {WatchMessage} message */
    const receive = ({ event, serverTime }) => {
      heard = Date.now();
      this.#setClock(serverTime);
      if (!event?.game) return void this.#readClock(page);
      const before = this.game;
      this.game = event.game;
      this.#record(event);
      this.dispatchEvent(new Event("change"));
      listener(event, before);
    };
    const request = () => ({ gameId: this.game.id, afterVersion: this.game.version });
    const opened = () => Promise.all([this.#lookForBot(page), this.#readClock(page)]);
    const signal = AbortSignal.any([page, watching.signal]);
    try {
      await watch("GameService/WatchGame", request, { receive, opened }, signal);
    } catch (error) {
      if (page.aborted || !watching.signal.aborted) throw error;
    } finally {
      clearInterval(timer);
    }
  }

  /**
   * The server gives back the time in which it could take no move, and no event tells of that.
   * @param {AbortSignal} signal
   */
  async #readClock(signal) {
    if (!this.game.clock?.flagTime || this.#isReadingClock) return;
    this.#isReadingClock = true;
    const reply = await call("GameService/GetGame", { gameId: this.game.id }, signal)
      // The watch tells of any trouble.
      .catch(() => undefined);
    this.#isReadingClock = false;
    if (reply?.game.version !== this.game.version) return;
    this.game = reply.game;
    this.#setClock(reply.serverTime);
  }

  /**
   * A server's bots change only when it restarts, which breaks the watch.
   * @param {AbortSignal} page
   */
  async #lookForBot(page) {
    const needed = this.game.players.find((player) => player.bot)?.bot;
    if (!needed) return;
    const { bots = [] } = await call("RulesService/ListBots", this.rules, page);
    this.missingBot = bots.some(({ name }) => name === needed) ? "" : needed;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Makes a call for a seat, unless the game has changed since the page last heard of it. The result
   * arrives as an event.
   * @param {string} method
   * @param {number} seat
   * @param {object} [fields]
   */
  async act(method, seat, fields) {
    const { id: gameId, version: expectedVersion } = this.game;
    const seatToken = seatingOf(gameId)?.tokens[seat];
    const request = { gameId, seatToken, expectedVersion, requestId: requestId(), ...fields };
    await call(`GameService/${method}`, request);
  }

  /**
   * An offer that comes meanwhile does not stop a move.
   * @param {number} seat
   * @param {Move} move
   */
  move(seat, { text }) {
    const expected = { expectedVersion: undefined, expectedMoveCount: this.game.moveCount };
    return this.act("MakeMove", seat, { move: text, ...expected });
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
