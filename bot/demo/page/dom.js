// Making elements, and changing them in place.

export const $ = (selector) => document.querySelector(selector);

/** Strings become text. `html` is only for what the server has rendered. False and null leave a thing out. */
export function element(tag, { html, ...attributes } = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name === "style") made.style.cssText = value; // the content policy forbids the attribute
    else made.setAttribute(name, value);
  }
  if (html) made.innerHTML = html;
  made.append(...children.flat().filter(Boolean));
  return made;
}

/**
 * Give `parent` these children, keeping the nodes that it has where they fit.
 * So a button stays under the finger and in focus, and a picture stays until the next has loaded.
 */
export function patch(parent, children) {
  children.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old instanceof Element) morph(old, fresh);
    else if (old.data !== fresh.data) old.data = fresh.data;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function morph(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "style") old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, [...fresh.childNodes]);
}

/** Listen for events from all elements that match the selector, including those added later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest(selector);
    if (target) handle(target);
  });
}
