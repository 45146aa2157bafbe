// The list of messages. It scrolls to a reply that the person is waiting for; other changes do not move it.

import { $, on, patch } from "./dom.js";
import { drawMessage } from "./drawing.js";
import { writeTimes } from "./language.js";

const log = $("#log");
const list = $("#messages");
const unseenButton = $("#unseen");
const find = (id) => list.querySelector(`[data-message="${id}"]`);
const drawnFrom = new WeakMap(); // the message that each article shows
const presses = new Map(); // the label of each press that is under way, by `pressKey`
const pressKey = (id) => `${viewer} ${id}`;
let viewer = null; // the person whose view this is
let touched = null; // the controls that were last pointed at or focused
let unseen = null; // a reply that arrived below the screen
let revealed = null; // the reply that was last scrolled to, until the person scrolls away
let position = 0; // where this module last scrolled to, which tells its own scrolling from the person's

/** `awaited` is true if the message, or this edit of it, answers the last action on this page. */
export function show(message, awaited) {
  const old = find(message.id);
  const arrives = !old || old.ariaBusy === "true"; // it is new, or it only said that the bot was thinking
  const oldHeight = old?.offsetHeight;
  const article = holdingStill(() => put(message));
  // An edit that changes the height is a new page to read. In a game it is only a move, and the buttons must stay.
  const turnsPage = article.offsetHeight !== oldHeight && !isReadAtEnd(article);
  if (awaited && (arrives || turnsPage)) reveal(article);
  else if (arrives) unseen = article;
  offerUnseen();
}

/** Shows a button as loading, and turns off the others of its message. Returns a function that ends this. */
export function holdButtons(id, label) {
  const key = pressKey(id);
  presses.set(key, label);
  redraw(id);
  return () => {
    presses.delete(key);
    redraw(id);
  };
}

export function notify(html) {
  holdingStill(() => ($("#notice").innerHTML = html));
}

export function remove(id) {
  holdingStill(() => find(id)?.remove());
  offerUnseen();
}

/** Replace all messages, as after a change of person or language. `redrawFrame` updates the rest of the page. */
export function showAll(person, messages, redrawFrame) {
  viewer = person;
  const wasEmpty = !list.children.length;
  holdingStill(() => {
    redrawFrame();
    const kept = new Set(messages.map(put));
    for (const article of [...list.children]) {
      if (!kept.has(article)) article.remove();
    }
  });
  const last = list.lastElementChild;
  const showsNone = ![...list.children].some(inSight);
  if (last && (wasEmpty || showsNone)) reveal(last);
  offerUnseen();
}

function redraw(id) {
  const article = find(id);
  if (article) put(drawnFrom.get(article));
}

function put(message) {
  const old = find(message.id);
  const fresh = drawMessage(message, presses.get(pressKey(message.id)));
  if (old) {
    patch(old, [...fresh.childNodes]);
  } else {
    const next = [...list.children].find((other) => Number(other.dataset.message) > message.id);
    list.insertBefore(fresh, next ?? null);
  }
  const article = old ?? fresh;
  article.ariaBusy = message.thinking;
  drawnFrom.set(article, message);
  return article;
}

/** Whatever the change does to heights, the last row of the buttons in sight stays where it is on the screen. */
function holdingStill(change) {
  const controlsFromBottom = [...list.querySelectorAll(".controls:not(:empty)")].reverse();
  const candidates = [touched, ...controlsFromBottom, ...list.children].filter(inSight);
  const anchors = candidates.map((node) => ({ node, before: bottom(node) }));
  const result = change();
  const anchor = anchors.find(({ node }) => node.isConnected && node.firstChild); // the first that the change has left
  if (anchor) scrollBy(bottom(anchor.node) - anchor.before);
  return result;
}

/** A reply with a second embed is a game or a step. What just happened is in that embed, next to the buttons. */
function isReadAtEnd(article) {
  return article.querySelectorAll(".embed").length > 1;
}

/** How far down to scroll to show the whole message or, if it is too tall, the end of it that is read first. */
function distanceTo(article) {
  const box = article.getBoundingClientRect();
  const frame = log.getBoundingClientRect();
  const toTop = box.top - frame.top;
  const toEnd = box.bottom - frame.bottom;
  if (box.height > frame.height) return isReadAtEnd(article) ? toEnd : toTop;
  return Math.max(toEnd, Math.min(0, toTop));
}

function reveal(article) {
  revealed = article;
  scrollBy(distanceTo(article));
}

function scrollBy(distance) {
  log.scrollTop += Math.round(distance);
  position = log.scrollTop;
}

function bottom(node) {
  return node.getBoundingClientRect().bottom;
}

function inSight(node) {
  if (!node?.isConnected) return false;
  const box = node.getBoundingClientRect();
  const frame = log.getBoundingClientRect();
  return box.bottom > frame.top && box.top < frame.bottom;
}

function offerUnseen() {
  if (!unseen?.isConnected || distanceTo(unseen) <= 1) unseen = null;
  const hidden = !unseen;
  if (unseenButton.hidden !== hidden) holdingStill(() => (unseenButton.hidden = hidden));
}

for (const type of ["pointerover", "focusin"]) on(type, ".controls", (controls) => (touched = controls));
unseenButton.addEventListener("click", () => reveal(unseen));
log.addEventListener("scroll", () => {
  if (log.scrollTop !== position) revealed = null;
  offerUnseen();
});
// A phone's keyboard resizes the window as it opens and closes, often just after the reply has arrived.
window.addEventListener("resize", () => {
  if (revealed?.isConnected) reveal(revealed);
  offerUnseen();
});
setInterval(() => holdingStill(() => writeTimes(list)), 30_000);
