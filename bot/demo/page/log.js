// The list of messages. It scrolls to a reply that the person is waiting for; other changes do not move it.

import { $, on, patch } from "./dom.js";
import { drawMessage } from "./drawing.js";
import { writeTimes } from "./language.js";

const [log, sheet, list, unseenButton] = ["#log", "#sheet", "#messages", "#unseen"].map($);
const MARGIN = 12;
const find = (id) => list.querySelector(`[data-message="${id}"]`);
let touched = null; // the controls that were last pointed at or focused
let unseen = null; // a reply that arrived out of sight

/** `awaited` is true if the message answers the last action on this page. */
export function show(message, awaited) {
  const arrives = !find(message.id) || find(message.id).ariaBusy === "true";
  const article = holdingStill(() => put(message));
  if (arrives && awaited) reveal(article);
  else if (arrives) unseen = article;
  offerUnseen();
}

export function remove(id) {
  holdingStill(() => find(id)?.remove());
  offerUnseen();
}

/** Replace all messages, as after a change of person or language. `redrawFrame` updates the rest of the page. */
export function showAll(messages, redrawFrame) {
  const first = !list.children.length;
  holdingStill(() => {
    redrawFrame();
    const kept = new Set(messages.map(put));
    for (const article of [...list.children]) if (!kept.has(article)) article.remove();
  });
  const last = list.lastElementChild;
  if (last && (first || ![...list.children].some(inSight))) reveal(last);
  offerUnseen();
}

function put(message) {
  const [old, fresh] = [find(message.id), drawMessage(message)];
  const article = old ?? fresh;
  if (old) patch(old, [...fresh.childNodes]);
  else list.insertBefore(fresh, [...list.children].find((other) => other.dataset.message > message.id) ?? null);
  article.ariaBusy = message.thinking;
  fit(article, message.rows.length);
  return article;
}

/** Tell the style sheet the message's height without its picture. This is done once, so edits keep the layout. */
function fit(article, rows) {
  const picture = article.querySelector(".picture");
  if (!picture || article.style.length) return;
  article.classList.toggle("keypad", rows > 1);
  article.style.setProperty("--rest", `${article.offsetHeight - picture.offsetHeight}px`);
}

/** Whatever the change does to heights, the buttons in sight stay where they are on the screen. */
function holdingStill(change) {
  const candidates = [touched, ...[...list.querySelectorAll(".controls:not(:empty)")].reverse(), ...list.children];
  const anchors = candidates.filter(inSight).map((node) => [node, top(node)]);
  sheet.style.minHeight = `${log.scrollHeight}px`;
  const result = change();
  const [anchor, before] = anchors.find(([node]) => node.isConnected && node.firstChild) ?? [sheet, top(sheet)];
  scrollTo(log.scrollTop + top(anchor) - before);
  return result;
}

/** Scroll the whole message into view. If it is too tall, show its end, where the buttons are. */
function reveal(article) {
  const [box, frame] = [article, log].map((node) => node.getBoundingClientRect());
  const distance = Math.max(box.bottom + MARGIN - frame.bottom, Math.min(0, box.top - MARGIN - frame.top));
  scrollTo(log.scrollTop + distance);
}

/** Scroll to this position, first making the content tall enough in case the last message has shrunk. */
function scrollTo(position) {
  sheet.style.minHeight = `calc(100% + ${position}px)`;
  log.scrollTop = position;
}

function top(node) {
  return node.getBoundingClientRect().top;
}

function inSight(node) {
  const [box, frame] = [node, log].map((each) => each?.getBoundingClientRect());
  return node?.isConnected && box.bottom > frame.top && box.top < frame.bottom;
}

function offerUnseen() {
  if (!unseen?.isConnected || (inSight(unseen) && inSight(unseen.querySelector(".controls")))) unseen = null;
  unseenButton.hidden = !unseen;
}

for (const type of ["pointerover", "focusin"]) on(type, ".controls", (controls) => (touched = controls));
unseenButton.addEventListener("click", () => reveal(unseen));
log.addEventListener("scroll", offerUnseen);
setInterval(() => holdingStill(() => writeTimes(list)), 30_000);
