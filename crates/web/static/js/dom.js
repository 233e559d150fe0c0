// Makes elements. Strings only ever become text or attribute values, never markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event that its key names.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, /** @type {EventListener} */ (value));
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out the absent ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that index.html has.
 * @param {string} selector
 */
export function fixture(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Sets an element's text only if it differs, so that screen readers do not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * One of the shapes in index.html, as a picture of its own.
 * @param {string} id
 */
export function pieceIcon(id) {
  const attributes = { class: "piece-icon", viewBox: "-48 -48 96 96", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#${id}` }));
}

const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  rules: "M12 7C10 5 7 5 3 5v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  link: "M9 15l6-6M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  hint: "M10 21h4M9 17h6c0-3 3-4 3-8A6 6 0 0 0 6 9c0 4 3 5 3 8",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  draw: "M5 9h14M5 15h14",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} click
 */
export function iconButton(name, label, click) {
  const attributes = { type: "button", class: "quiet", title: label, "aria-label": label, click };
  return html("button", attributes, icon(name));
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [note]
 */
export function field(label, control, note) {
  const labelled = html("label", {}, html("span", { class: "label" }, label), control);
  return html("div", { class: "field" }, labelled, note);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} choices Each a value and its label.
 * @param {string | undefined} chosen The first is chosen if this one is missing.
 */
export function offer(select, choices, chosen) {
  /** @param {string[]} choice */
  const option = ([value, label]) => html("option", { value, selected: value === chosen }, label);
  fill(select, ...choices.map(option));
  return select;
}

/**
 * Saves a record as a file.
 * @param {string} name
 * @param {{text: string, format: string}} record
 */
export function download(name, { text, format }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: `${name}.${format}` }).click();
  URL.revokeObjectURL(href);
}
