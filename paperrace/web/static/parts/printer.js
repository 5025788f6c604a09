// Printing the pages on the desk, at their true size.

/** @import { Packed } from "../api.js" */

const SVG_HEAD = 200; // characters of Base64 that hold a page's width and height

/**
 * Tell whether the browser can be trusted to print a page at the size that it is given.
 * Safari before 18.2 reads `@page` and then ignores it, so no probe tells it from a later one.
 * Every browser on an iPad is Safari's engine, and has this vendor.
 */
export function printsTrueSize() {
  return !navigator.vendor.startsWith("Apple");
}

/**
 * Print the pupils' pages or the key, from the desk. print.css hides all else.
 * @param {"output" | "key"} kind
 */
export function printPages(kind) {
  document.body.dataset.print = kind;
  addEventListener("afterprint", () => delete document.body.dataset.print, { once: true });
  print();
}

/**
 * Give the printer's page an SVG's size and no margin, so that squares come out true.
 * @param {Packed} page
 */
export function sizePaper(page) {
  const head = atob(page.data.slice(0, SVG_HEAD));
  const [, width, height] = head.match(/width="([\d.]+)mm" height="([\d.]+)mm"/) ?? [];
  document.documentElement.style.setProperty("--width", width);
  document.documentElement.style.setProperty("--height", height);
  // `@page` takes no variables, and the security policy allows no new <style>.
  const { sheet } = /** @type {HTMLLinkElement} */ (document.getElementById("print-styles"));
  if (!sheet) return;
  if (sheet.cssRules[0].cssText.startsWith("@page")) sheet.deleteRule(0);
  sheet.insertRule(`@page { size: ${width}mm ${height}mm; margin: 0 }`, 0);
}
