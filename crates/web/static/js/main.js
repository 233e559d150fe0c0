// Shows the page that the address names.

import { fill, fixture, html, iconButton } from "./dom.js";
import { joinPage } from "./join.js";
import { lobbyPage } from "./lobby.js";
import { closeDialogs, toast } from "./notices.js";
import { openPage } from "./open.js";
import { playPage } from "./play.js";
import { leavePage, pageSignal, Refusal } from "./service.js";
import { recall, remember } from "./storage.js";
import { studyPage } from "./study.js";
import { guardTaps } from "./taps.js";
import { errorWords } from "./words.js";

/** @type {Map<string, (...parts: string[]) => Promise<HTMLElement>>} */
const PAGES = new Map([
  ["game", playPage],
  ["join", joinPage],
  ["open", openPage],
  ["study", studyPage],
]);

async function route() {
  leavePage();
  closeDialogs();
  const [main, signal] = [fixture("main"), pageSignal()];
  const [name, ...parts] = location.hash.split("/").slice(1);
  document.title = "boardhouse";
  main.replaceChildren();
  const content = await (PAGES.get(name) ?? lobbyPage)(...parts).catch((error) => {
    signal.throwIfAborted();
    if (!(error instanceof Refusal)) reportError(error);
    return failurePage(error);
  });
  if (signal.aborted) return;
  fill(main, content);
  if (!document.querySelector("dialog")) main.focus({ preventScroll: true });
}

/** @param {unknown} error */
function failurePage(error) {
  return html(
    "section",
    { class: "card narrow" },
    html("h1", {}, "This cannot be shown"),
    html("p", {}, errorWords(error)),
    html("a", { class: "button primary", href: "#/" }, "Start a game"),
  );
}

function applyTheme() {
  document.documentElement.style.colorScheme = recall("theme") ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (recall("theme") ?? system) === "dark" ? "light" : "dark";
  remember("theme", wanted === system ? null : wanted);
  applyTheme();
}

// Whatever a click began ends here if it fails.
addEventListener("unhandledrejection", (event) => {
  const wasLeft = event.reason?.name === "AbortError";
  if (wasLeft || event.reason instanceof Refusal) event.preventDefault();
  if (!wasLeft) toast(errorWords(event.reason));
});
addEventListener("hashchange", route);
fixture(".masthead nav").append(iconButton("theme", "Switch between light and dark", switchTheme));
applyTheme();
guardTaps();
route();
