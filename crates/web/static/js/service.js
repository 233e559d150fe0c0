// Calls the service by the Connect protocol, in JSON. Every call that the page makes is safe to
// repeat, so it is repeated until the server answers.

import { field, html } from "./dom.js";
import { dialog, reportConnection } from "./notices.js";
import { recall, remember } from "./storage.js";

const CALL_TIMEOUT = 20_000;
const LONGEST_PAUSE = 3000;
const PASSING_REASONS = ["RATE_LIMITED", "BUSY", "TOO_MANY_WATCHES"];
const PASSING_CODES = ["unavailable", "deadline_exceeded"];
const ENVELOPE_HEAD = 5;
const END_OF_STREAM = 2;

const MOVE = { path: [], captures: [] };
const HOP = { fromCell: "", toCell: "", captures: [], sown: [] };
const EVENT = { version: 0, moveCount: 0, rolls: [] };

/** JSON leaves out zeros and empty lists. These are put back, by the name of the field that holds the message. */
const DEFAULTS = new Map(
  Object.entries({
    board: { dice: [], pips: [] },
    cells: { column: 0, row: 0 },
    event: EVENT,
    events: EVENT,
    finishedGame: { winner: 0 },
    game: { version: 0, moveCount: 0 },
    hops: HOP,
    lastMove: MOVE,
    lines: { value: 0 },
    move: MOVE,
    moves: MOVE,
    path: HOP,
    pockets: { column: 0, row: 0 },
    steps: { rolls: [] },
  }),
);

/** @param {string} text */
function parse(text) {
  return JSON.parse(text, (key, value) => {
    const defaults = DEFAULTS.get(key);
    /** @param {unknown} message */
    const filled = (message) =>
      typeof message === "object" ? { ...defaults, ...message } : message;
    // A pocket is drawn, picked and dragged from like any other cell.
    if (key === "board") value.cells.push(...(value.pockets ?? []));
    if (!defaults) return value;
    return Array.isArray(value) ? value.map(filled) : filled(value);
  });
}

/** The service's refusal of a call. */
export class Refusal extends Error {
  /** @param {{code?: string, message?: string, details?: {debug?: {reason?: string, metadata?: {rule?: string}}}[]}} error */
  constructor({ code = "", message, details }) {
    super(message);
    this.code = code;
    this.reason = details?.[0]?.debug?.reason ?? "";
    /** The name of the rule that an illegal move breaks. */
    this.rule = details?.[0]?.debug?.metadata?.rule;
  }
}

/**
 * Gives nothing in place of a refusal for one of these reasons.
 * @param {string[]} reasons
 * @returns {(error: unknown) => undefined}
 */
export function despite(...reasons) {
  return (error) => {
    if (!(error instanceof Refusal && reasons.includes(error.reason))) throw error;
  };
}

let page = new AbortController();

/** Ends every call of the page that is being left. */
export function leavePage() {
  page.abort();
  page = new AbortController();
}

/** Aborts when the current page is left. */
export function pageSignal() {
  return page.signal;
}

/** A secret request id. `crypto.randomUUID` is missing from pages that come over plain HTTP. */
export function requestId() {
  return toBase64(crypto.getRandomValues(new Uint8Array(18)));
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {string} method
 * @param {string} contentType
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
async function post(method, contentType, body, signal) {
  const headers = new Headers({ "content-type": contentType, "connect-protocol-version": "1" });
  const key = recall("apiKey");
  if (key) headers.set("authorization", `Bearer ${key}`);
  const response = await fetch(`boardhouse.v1.${method}`, {
    method: "POST",
    headers,
    body,
    signal,
  });
  if (response.ok) return response;
  // A proxy whose server is down answers in a form of its own.
  const code = response.status >= 500 ? "unavailable" : "unknown";
  const message = `the server answered with the status ${response.status}`;
  throw new Refusal(await response.json().catch(() => ({ code, message })));
}

/** @type {Promise<void> | undefined} */
let keyQuestion;

/** Calls that are refused together share one question. */
function askForKey() {
  const ask = async () => {
    const input = html("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
    const cause = recall("apiKey")
      ? "The server did not accept that key."
      : "This server is private. Whoever runs it can give you its key.";
    const send = html("button", { class: "primary", value: "send" }, "Continue");
    const sent = await dialog(
      "A key is needed",
      html("p", {}, cause),
      field("API key", input),
      send,
    );
    // Declining forgets the old key, since the server may by now take callers without one.
    remember("apiKey", sent ? input.value.trim() : null);
    keyQuestion = undefined;
  };
  keyQuestion ??= ask();
  return keyQuestion;
}

/**
 * Repeats an attempt until it succeeds, is refused for good, or the signal aborts.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} signal
 */
async function persist(attempt, signal) {
  for (let wait = 200; ; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
    const key = recall("apiKey");
    try {
      const result = await attempt();
      reportConnection("");
      return result;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Refusal) || PASSING_CODES.includes(error.code)) {
        reportConnection("The server cannot be reached. Nothing is lost: trying again…");
      } else if (PASSING_REASONS.includes(error.reason)) {
        reportConnection("The server is busy. Trying again…");
      } else {
        reportConnection("");
        if (error.code !== "unauthenticated") throw error;
        // Another key may have been given while this call was under way.
        if (recall("apiKey") === key) await askForKey();
        continue;
      }
      await pause(wait);
    }
  }
}

/**
 * @template {string} Method
 * @param {Method} method
 * @param {object} request
 * @param {AbortSignal} [sooner] Ends the call before the page is left.
 * @returns {Promise<Method extends keyof Replies ? Replies[Method] : unknown>}
 */
export function call(method, request, sooner = page.signal) {
  const signal = AbortSignal.any([page.signal, sooner]);
  return persist(async () => {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(CALL_TIMEOUT)]);
    const response = await post(method, "application/json", JSON.stringify(request), limited);
    return parse(await response.text());
  }, signal);
}

/**
 * Passes on each message of a stream until it ends well. A broken one is opened again.
 * @param {string} method
 * @param {() => object} request Says from where to resume.
 * @param {{opened: () => void, receive: (message: WatchMessage) => void}} listeners
 * @param {AbortSignal} signal
 */
export function watch(method, request, { opened, receive }, signal) {
  return persist(async () => {
    const text = new TextEncoder().encode(JSON.stringify(request()));
    const head = new DataView(new ArrayBuffer(ENVELOPE_HEAD));
    head.setUint32(1, text.length);
    const response = await post(method, "application/connect+json", new Blob([head, text]), signal);
    reportConnection("");
    opened();
    for await (const { flags, message } of envelopes(response)) {
      if (message.error) throw new Refusal(message.error);
      if (flags & END_OF_STREAM) return;
      receive(message);
    }
    throw new Error("the stream broke off");
  }, signal);
}

/** @param {Response} response */
async function* envelopes(response) {
  const reader = response.body?.getReader();
  let bytes = new Uint8Array();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    const joined = new Uint8Array(bytes.length + read.value.length);
    joined.set(bytes);
    joined.set(read.value, bytes.length);
    bytes = joined;
    while (bytes.length >= ENVELOPE_HEAD) {
      const end = ENVELOPE_HEAD + new DataView(bytes.buffer, bytes.byteOffset).getUint32(1);
      if (bytes.length < end) break;
      const text = new TextDecoder().decode(bytes.subarray(ENVELOPE_HEAD, end));
      yield { flags: bytes[0], message: parse(text) };
      bytes = bytes.subarray(end);
    }
  }
}

/** @type {Variant[] | undefined} */
let variants;

export async function listVariants() {
  variants ??= (await call("RulesService/ListVariants", {})).variants;
  return variants;
}

/** @param {string} id */
export async function variantOf(id) {
  return /** @type {Variant} */ ((await listVariants()).find((variant) => variant.id === id));
}
