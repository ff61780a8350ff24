// All that a link shares. The URL holds whatever differs from these defaults.
const defaults = {
  game: "towers",
  position: "3 1 2",
  turn: "first", // the player to move
  engine: "second", // the player whom the engine plays, or "none"
  misere: "0",
  analysis: "1",
  from: "0",
  to: "100",
  period: "",
};

const choices = { turn: ["first", "second"], engine: ["first", "second", "none"], misere: ["0", "1"], analysis: ["0", "1"] };

export const state = { ...defaults };

for (const [key, value] of new URLSearchParams(location.search)) {
  if (Object.hasOwn(defaults, key) && (choices[key]?.includes(value) ?? true)) state[key] = value;
}

export function update(changes) {
  Object.assign(state, changes);
  const query = new URLSearchParams(Object.entries(state).filter(([key, value]) => value !== defaults[key]));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
}

export const names = { first: "Amal", second: "Bimal" };
export const other = (player) => (player === "first" ? "second" : "first");
export const question = () => ({ game: state.game, position: state.position, misere: state.misere === "1" });
