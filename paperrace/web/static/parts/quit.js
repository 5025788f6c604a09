// The way out of the app, which may have no window of its own to close.

import { fill, html, icon } from "../dom.js";
import { stopServer } from "../server.js";
import { say } from "../words.js";

/** Make the button that stops the server. */
export function quitButton() {
  const label = say("app.quit");
  const attributes = { type: "button", class: "quit", title: label, onclick: quit };
  return html("button", attributes, icon("quit"), html("span", {}, label));
}

/** Ask first, since this cannot be undone. Then stop the server, and say so in place of the page. */
async function quit() {
  if (!confirm(say("app.quit_question"))) return;
  await stopServer();
  const farewell = html(
    "main",
    { class: "farewell", tabindex: -1 },
    document.querySelector(".brand img"),
    html("h1", {}, say("app.stopped")),
    html("p", {}, say("app.close_tab")),
  );
  fill(document.body, farewell);
  farewell.focus();
}
