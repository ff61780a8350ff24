import { beside, Task } from "./api.js";
import { byId, clearErrors, grouped } from "./dom.js";
import { state, update } from "./state.js";

const fields = ["from", "to", "period"];
const dark = matchMedia("(prefers-color-scheme: dark)");
// The rows of the period that a grid shows past the preperiod.
const stripeRows = 8n;

const plotting = new Task("figure", (error) => {
  byId("plot").hidden = true;
  beside("to")(error);
});
const searching = new Task("pattern", (error) => showPeriod("", error.field === "game" ? "" : error.message));

let plottedWidth = 0;

function plot() {
  for (const field of fields) byId(field).value = state[field];
  clearErrors(...fields);
  plottedWidth = byId("figure").clientWidth;
  const { game, from, to, period } = state;
  plotting.run(async (server) => {
    const picture = await server.blob("plot", { game, from, to, period, width: plottedWidth, dark: dark.matches });
    const image = byId("plot");
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(picture);
    image.alt = `The values of heaps ${from} to ${to} of ${game}`;
    image.hidden = false;
    await image.decode();
  });
}

function showPeriod(status, text) {
  byId("proof").textContent = status;
  byId("proof").dataset.status = status;
  byId("pattern").textContent = text;
  byId("stripes").hidden = true;
}

function findPeriod() {
  showPeriod("", "Looking for a period…");
  searching.run(async (server) => {
    const found = await server.json("period", { game: state.game });
    const reach = `heap ${grouped(found.computed_to)}`;
    if (found.status === "none") return showPeriod("none", `No period shows up to ${reach}.`);
    const saltus = found.saltus === "0" ? "" : `, rising by ${grouped(found.saltus)} each time`;
    const grounds = found.status === "proved" ? ` (${found.theorem})` : `. It holds up to ${reach}, but is not proved`;
    showPeriod(found.status, `Period ${grouped(found.period)} from heap ${grouped(found.preperiod)}${saltus}${grounds}.`);
    byId("stripes").hidden = false;
    byId("stripes").onclick = () => {
      // A short period makes a thin grid, so a row holds it several times.
      const period = BigInt(found.period) * ((11n + BigInt(found.period)) / BigInt(found.period));
      const to = (BigInt(found.preperiod) / period + 1n + stripeRows) * period - 1n;
      update({ from: "0", to: String(to), period: String(period) });
      plot();
    };
  });
}

byId("range").onsubmit = (event) => {
  event.preventDefault();
  update(Object.fromEntries(fields.map((field) => [field, byId(field).value.trim()])));
  plot();
};

dark.onchange = plot;

// The plot is drawn for its width, so that its text keeps its size on a phone.
addEventListener("resize", () => {
  if (Math.abs(byId("figure").clientWidth - plottedWidth) > plottedWidth / 8) plot();
});

export function explore() {
  plot();
  findPeriod();
}
