import { drawAnalysis } from "./analysis.js";
import { beside, Task } from "./api.js";
import { drawBoard, heapName, select, towerAt } from "./board.js";
import { breakable, byId, clearErrors, element, grouped, moveButton } from "./dom.js";
import { names, other, question, state, update } from "./state.js";

// The engine waits this long, so that a player sees their own move before its reply.
const replyDelay = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;

const turns = new Task("play", (error) => {
  document.body.classList.add("stale");
  byId("status").textContent = "";
  beside("position")(error);
});
const choosing = new Task("chooser", beside("move"));
const hinting = new Task("messages", (error) => (byId("advice").textContent = error.message));

let shown = null; // the analysis of the position on the board, while a person may move in it
let past = []; // each move so far, with the position and the turn before it
let picked = 0; // the index of the item whose moves are offered

function closeChooser() {
  choosing.cancel();
  byId("chooser").hidden = true;
  select(null);
}

function status({ over, winner }) {
  const mover = names[state.turn];
  if (over) return `${mover} has no move. ${winner === "first" ? mover : names[other(state.turn)]} wins.`;
  if (state.turn === state.engine) return `${mover} is thinking…`;
  return `${state.engine === "none" ? `${mover}’s move` : `Your move, ${mover}`}. Pick a tower.`;
}

const lastHumanMove = () => past.findLastIndex(({ turn }) => turn !== state.engine);

function draw(analysis) {
  document.body.classList.remove("stale");
  drawBoard(analysis, pick);
  drawAnalysis(analysis, play);
  byId("status").textContent = status(analysis);
  byId("status").classList.toggle("over", analysis.over);
  byId("hint").disabled = analysis.over;
  byId("log").replaceChildren(...past.map(({ turn, text }) => element("li", {}, element("b", {}, names[turn]), " ", ...breakable(text))));
}

function enableUndo() {
  byId("undo").disabled = byId("restart").disabled = lastHumanMove() < 0;
}

function goTo({ position, turn }) {
  update({ position, turn });
  byId("position").value = position;
  enableUndo();
}

function record(move) {
  past.push({ position: state.position, turn: state.turn, text: move.text });
  goTo({ position: move.after, turn: other(state.turn) });
}

// advance shows the position, and lets the engine move if it is its turn.
function advance(refocus) {
  shown = null;
  closeChooser();
  hinting.cancel();
  clearErrors("game", "position");
  byId("advice").textContent = "";
  return turns.run(async (server) => {
    let analysis = await server.json("position", question());
    draw(analysis);
    if (!analysis.over && state.turn === state.engine) {
      const [move] = await Promise.all([server.json("best", question()), server.pause(replyDelay)]);
      record(move);
      analysis = await server.json("position", question());
      draw(analysis);
      byId("advice").replaceChildren(...breakable(`${names[state.engine]} played ${move.text}.`));
    }
    shown = analysis;
    // The button that was pressed is gone, and the keyboard needs a place to go on from.
    if (refocus && (document.activeElement === document.body || !document.activeElement.checkVisibility() || document.activeElement.disabled)) {
      (byId("board").querySelector(".tower:enabled") ?? byId("status")).focus({ preventScroll: true });
    }
  });
}

function play(move) {
  if (!shown) return;
  record(move);
  advance(true);
}

function pick(index, tower) {
  if (!shown) return;
  picked = index;
  const item = shown.items[index];
  const name = heapName(item, shown.game);
  choosing.run(async (server) => {
    select(tower);
    clearErrors("move");
    byId("chooser-title").replaceChildren(...breakable(`Moves on ${name}`));
    byId("move-label").textContent = item.from === item.to ? "Or type what is left" : "Or type a heap, “to” and what is left";
    byId("move").value = "";
    byId("options").replaceChildren();
    byId("chooser").hidden = false;
    const { moves, all, count } = await server.json("moves", { ...question(), index });
    if (!all) byId("chooser-title").append(count ? `: ${moves.length} of ${grouped(count)}` : `: the first ${moves.length}`);
    byId("move").placeholder = item.from === item.to ? moves[0].text.split(" to ")[1] : moves[0].text;
    byId("options").replaceChildren(...moves.map((move) => moveButton(move, play)));
    if (document.activeElement === tower) byId("options").firstChild.focus();
  });
}

byId("typed").onsubmit = (event) => {
  event.preventDefault();
  const typed = byId("move").value;
  const move = /\s(in)?to\s|->|→/i.test(typed) ? typed : `${shown.items[picked].to} to ${typed}`;
  clearErrors("move");
  choosing.run(async (server) => play(await server.json("move", { ...question(), index: picked, move })));
};

byId("play").onkeydown = (event) => {
  if (event.key === "Escape" && !byId("chooser").hidden) {
    const tower = byId("board").querySelector('[aria-pressed="true"]');
    closeChooser();
    tower.focus();
  }
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (step && event.target.matches(".tower, .move")) {
    const peers = [...event.target.parentNode.querySelectorAll("button:enabled")];
    peers.at((peers.indexOf(event.target) + step) % peers.length).focus();
    event.preventDefault();
  }
};

byId("hint").onclick = () => {
  if (!shown) return;
  hinting.run(async (server) => {
    const move = await server.json("best", question());
    const button = moveButton(move, play);
    byId("advice").replaceChildren(move.wins ? "Hint: this move wins. " : "Hint: every move loses against perfect play, but try ", button);
    towerAt(move.index).classList.add("hinted");
    button.focus();
  });
};

function goBack(moves) {
  const before = past[moves];
  past = past.slice(0, moves);
  goTo(before);
  advance(true);
}

byId("undo").onclick = () => goBack(lastHumanMove());
byId("restart").onclick = () => goBack(0);

// startMatch begins a match from the position in the state.
export function startMatch() {
  past = [];
  enableUndo();
  return advance(false);
}
