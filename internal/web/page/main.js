import { byId, element } from "./dom.js";
import { explore } from "./explore.js";
import { startMatch } from "./match.js";
import { state, update } from "./state.js";

let games = [];

function showRule() {
  const named = games.find(({ name }) => name === state.game.toLowerCase());
  byId("picker").value = named?.name ?? "";
  byId("rule").textContent = named ? `A move: ${named.rule}` : "Pick a game, or type a code such as 0.137 or subtract:1,3,4";
}

function showAnalysis() {
  const shown = state.analysis === "1";
  byId("analysis").hidden = !shown;
  byId("conceal").textContent = shown ? "Hide" : "Show";
  byId("conceal").ariaExpanded = String(shown);
}

function submit() {
  const game = byId("game").value.trim() || "towers";
  const changed = game !== state.game;
  byId("game").value = game;
  update({
    game,
    position: byId("position").value.trim(),
    turn: "first",
    engine: byId("opponent").value,
    misere: byId("misere").checked ? "1" : "0",
    ...(changed && { period: "" }),
  });
  showRule();
  startMatch();
  if (changed) explore();
}

byId("setup").onsubmit = (event) => {
  event.preventDefault();
  submit();
};
byId("opponent").onchange = byId("misere").onchange = submit;
byId("picker").onchange = () => {
  byId("game").value = byId("picker").value;
  submit();
};
byId("conceal").onclick = () => {
  update({ analysis: state.analysis === "1" ? "0" : "1" });
  showAnalysis();
};

// The position is a text area, so that pasted lines reach the reader as they are.
byId("position").onbeforeinput = (event) => {
  if (event.inputType !== "insertLineBreak") return;
  event.preventDefault();
  submit();
};

byId("game").value = state.game;
byId("position").value = state.position;
byId("opponent").value = state.engine;
byId("misere").checked = state.misere === "1";
showAnalysis();
startMatch();
explore();

games = await (await fetch("api/games")).json();
byId("picker").replaceChildren(
  element("option", { value: "", disabled: true }, "Named games"),
  ...games.map(({ name }) => element("option", { value: name }, name)),
);
showRule();
