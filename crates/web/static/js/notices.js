// Dialogs, passing notices, and words for screen readers.

import { fixture, html, iconButton, setText } from "./dom.js";

/** @import { Child } from "./dom.js" */

const TOAST_MILLISECONDS = 6000;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string} text */
export function toast(text) {
  const toasts = fixture("#toasts");
  if (toasts.lastElementChild?.textContent === text) return;
  const element = toasts.appendChild(html("p", {}, text));
  setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}

/** @param {string} text Empty while all is well. */
export function reportConnection(text) {
  setText(fixture("#connection"), text);
}

/** @param {string} text */
export function announce(text) {
  fixture("#announcer").textContent = text;
}

/**
 * Shows a form until it is sent or dismissed.
 * @param {string} title
 * @param {Child[]} content
 * @returns {Promise<string>} The value of the button that sent it, or nothing.
 */
export function dialog(title, ...content) {
  return dialogUntil(new AbortController().signal, title, ...content);
}

/**
 * A dialog that is dismissed when what it asks about is gone.
 * @param {AbortSignal} signal
 * @param {string} title
 * @param {Child[]} content
 * @returns {Promise<string>}
 */
export function dialogUntil(signal, title, ...content) {
  const close = iconButton("close", "Close", () => element.close());
  const form = html("form", { method: "dialog" }, html("h2", {}, title), ...content, close);
  const element = html("dialog", { "aria-label": title }, form);
  document.body.appendChild(element).showModal();
  signal.addEventListener("abort", () => element.close());
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(signal.aborted ? "" : element.returnValue);
    });
  });
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {Variant} variant */
export function showRules(variant) {
  const paragraphs = variant.rules.map((text) => html("p", {}, text));
  return dialog(variant.title, html("div", { class: "prose", tabindex: 0 }, ...paragraphs));
}

/**
 * A link with a button that copies it.
 * @param {string} label
 * @param {string} fragment Browsers send no fragment to the server, so no log can have it.
 */
export function linkToShare(label, fragment) {
  const value = `${location.origin}${location.pathname}${fragment}`;
  const input = html("input", { readonly: true, value, "aria-label": label });
  input.onfocus = () => input.select();
  const click = async () => {
    input.focus();
    // Only a page from localhost or over HTTPS has a clipboard.
    if (!navigator.clipboard) return toast("The link is selected. Copy it from there.");
    await navigator.clipboard.writeText(value);
    toast("The link is copied.");
  };
  const copy = html("button", { type: "button", class: "primary", click }, "Copy");
  const warning =
    "This address works only on this computer. For others to reach it, start the server with " +
    "--listen and --allow-anonymous, and open it by its address on the network.";
  return html(
    "div",
    {},
    html("div", { class: "share" }, input, copy),
    LOOPBACK.test(location.hostname) && html("p", { class: "note" }, warning),
  );
}
