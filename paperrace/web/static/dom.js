// Elements are built from values and never parsed from strings, so a user's text stays text.

/** @typedef {Node | string | number | null | undefined} Child Null and "" show nothing. */
/** @typedef {(Child | Child[])[]} Children */
/** @typedef {Record<string, unknown>} Attributes A function under "onclick" is a listener. */

/**
 * Make an HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * Make an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * Give an element attributes and listeners. Those that are false or null are left out.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.replace(/^on/, ""), /** @type {EventListener} */ (value));
    } else if (value === true) {
      element.setAttribute(name, "");
    } else if (value !== false && value != null) {
      element.setAttribute(name, String(value));
    }
  }
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child != null && child !== "");
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Return the element that an event happened on.
 * @param {Event} event
 */
export function targetOf(event) {
  return /** @type {Element} */ (event.target);
}

const ICONS = {
  sheet: "M6 3h12v18H6zM9 7h6v6H9zM9 17h6",
  class: "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6M3 20c0-8 12-8 12 0M16 5c3 1 3 5 0 6M18 14c2 1 3 3 3 6",
  lessons: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  league: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 4 5M17 6h3c0 3-1 5-4 5M12 14v6M8 20h8",
  reprint: "M9 8h11v13H9zM5 17H4V3h11v1M12 13h5M12 17h5",
  tracks: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  template: "M5 7V5h14v2M12 5v14M9 19h6",
  blank: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  import: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  referee: "M5 21V4h14v10H5M5 9h14M12 4v10",
  play: "M7 4l13 8-13 8z",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  again: "M20 12a8 8 0 1 1-2.5-5.8M20 4v5h-5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  marks: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  add: "M12 5v14M5 12h14",
  quit: "M12 3v9M7 6a8 8 0 1 0 10 0",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

/** @typedef {keyof typeof ICONS} Icon */

/**
 * Tell whether there is an icon of this name.
 * @param {string} name
 * @returns {name is Icon}
 */
export function isIcon(name) {
  return name in ICONS;
}

/**
 * Draw an icon.
 * @param {Icon} name
 */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "data-icon": name, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * Make a button with words, and perhaps an icon before them.
 * @param {string} label
 * @param {Icon | null} iconName
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [className]
 */
export function button(label, iconName, onclick, className = "") {
  const attributes = { type: "button", class: className, onclick };
  return html("button", attributes, iconName ? icon(iconName) : null, label);
}

/**
 * Make a button that shows only its icon.
 * @param {string} label For the tooltip and for screen readers.
 * @param {Icon} iconName
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(label, iconName, onclick) {
  const attributes = { type: "button", class: "bare", onclick, "aria-label": label, title: label };
  return html("button", attributes, icon(iconName));
}

/**
 * Return a listener that ignores the second click of a double click. It is for a button that must
 * not act twice, or that may have come under the pointer by the first.
 * @param {() => unknown} action
 */
export function onFirstClick(action) {
  return (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) action();
  };
}

/**
 * Return a function that runs `action` once the calls to it have paused.
 * @param {number} milliseconds
 * @param {() => unknown} action
 */
export function afterPause(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
