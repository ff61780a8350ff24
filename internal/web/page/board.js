import { breakable, byId, element, grouped } from "./dom.js";

// A taller tower is drawn a little taller than this, with a cut across it.
const tallest = 20;
// More copies than this are drawn as one tower, with their number.
const drawnCopies = 8n;

// heapName writes one copy of an item.
export function heapName(item, game) {
  const sizes = item.from === item.to ? grouped(item.to) : `${grouped(item.from)}..${grouped(item.to)}`;
  return item.game === game ? sizes : `${sizes}@${item.game}`;
}

// spread returns each tower to draw, with the number of copies that it stands for.
export function spread(items) {
  return items.flatMap((item, index) =>
    BigInt(item.copies) > drawnCopies
      ? [{ item, index, copies: item.copies }]
      : Array(Number(item.copies)).fill({ item, index, copies: "1" }),
  );
}

const isCut = (item) => BigInt(item.to) > tallest;

// Past the tallest, each doubling adds a little, so that taller still looks taller.
const storeys = (item) => (isCut(item) ? tallest + Math.round(BigInt(item.to).toString(2).length / 8) : Number(item.to));

export function drawBoard({ items, game }, pick) {
  const board = byId("board");
  const towers = spread(items).map(({ item, index, copies }) => {
    const bricks = element("span", { className: "bricks" });
    bricks.style.setProperty("--storeys", storeys(item));
    bricks.classList.toggle("cut", isCut(item));
    bricks.classList.toggle("many", copies !== "1" || item.from !== item.to);
    const name = heapName(item, game);
    const height = element("span", { className: "height" }, ...breakable(name));
    const tower = element("button", { type: "button", className: "tower", disabled: !item.movable });
    tower.append(element("span", { className: "plot" }, bricks), height);
    if (copies !== "1") tower.append(element("span", { className: "copies" }, ...breakable(`${grouped(copies)} of them`)));
    tower.ariaLabel = `${copies === "1" ? "Tower" : `${copies} towers`} of ${name}${item.movable ? "" : ", without a move"}`;
    tower.ariaPressed = "false";
    tower.dataset.index = index;
    tower.onclick = () => pick(index, tower);
    return tower;
  });
  board.style.setProperty("--tallest", Math.max(4, ...items.map(storeys)));
  // A long number takes the room of several towers.
  board.style.setProperty("--towers", Math.max(1, towers.length + 2 * towers.filter((tower) => tower.textContent.length > 6).length));
  board.replaceChildren(...(towers.length ? towers : [element("p", { className: "help" }, "No heaps are left.")]));
}

// select marks one tower, or none.
export function select(chosen) {
  for (const tower of byId("board").querySelectorAll(".tower")) tower.ariaPressed = String(tower === chosen);
}

export const towerAt = (index) => byId("board").querySelector(`[data-index="${index}"]`);
