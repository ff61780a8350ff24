// Text reaches the page only as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Numbers stay strings of digits: a JavaScript number would round them past 2^53.
export const grouped = (digits) => (digits.length < 5 ? digits : BigInt(digits).toLocaleString("en-US"));

// breakable lets a long number wrap, but only between groups of digits.
export const breakable = (text) => text.split(/(?<=[,_]|\.\.)/).flatMap((part) => [part, element("wbr")]);

export function showError(field, message) {
  byId(`${field}-error`).textContent = message;
  byId(field).ariaInvalid = String(message !== "");
}

export function clearErrors(...fields) {
  for (const field of fields) showError(field, "");
}

export function moveButton(move, play) {
  return element("button", { type: "button", className: "move", onclick: () => play(move) }, ...breakable(move.text));
}
