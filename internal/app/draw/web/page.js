// Helpers for both pages. Text from a puzzle enters a page only as text nodes.

/**
 * Returns the first element that matches a selector, which must exist.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {number} n */
export const count = n => n.toLocaleString("en", { maximumFractionDigits: 3 });

/** @type {(n: number, noun: string) => string} */
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(n: number, least: number, most: number) => number} */
export const clamp = (n, least, most) => Math.max(least, Math.min(n, most));

/**
 * Undoes pack in page.go: the result is a JSON value and the bytes after it.
 * @param {HTMLElement} packed
 * @returns {Promise<{value: unknown, rest: Uint8Array}>}
 */
export async function unpack(packed) {
  const text = atob((packed.textContent ?? "").replaceAll("-", "+").replaceAll("_", "/"));
  const zipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf("\n".charCodeAt(0));
  return { value: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), rest: bytes.subarray(end + 1) };
}

/**
 * Offers a handler every key but the browser's shortcuts. It returns whether it took the key.
 * @param {(event: KeyboardEvent) => boolean} handle
 */
export function onKey(handle) {
  document.addEventListener("keydown", event => {
    if (!event.ctrlKey && !event.altKey && !event.metaKey && handle(event)) event.preventDefault();
  });
}

/**
 * Scrolls a box, and never the page, as little as will show something inside it.
 * @param {HTMLElement} box
 * @param {Element} inner
 * @param {number} [margin]
 */
export function reveal(box, inner, margin = 0) {
  const outer = box.getBoundingClientRect(), { left, right, top, bottom } = inner.getBoundingClientRect();
  box.scrollLeft += Math.min(left - margin - outer.left, 0) || Math.max(right + margin - outer.right, 0);
  box.scrollTop += Math.min(top - margin - outer.top, 0) || Math.max(bottom + margin - outer.bottom, 0);
}
