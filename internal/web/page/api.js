import { byId, showError } from "./dom.js";

async function post(route, request, signal) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  }).catch(() => {
    throw new Error("the server does not answer; is nimber serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: `the server answered ${response.status}` }));
  throw Object.assign(new Error(refusal.error), { field: refusal.field });
}

// A Task is one line of work. Starting it again abandons what it was doing,
// which stops the server's work too, so a late answer never shows.
export class Task {
  #controller = new AbortController();

  // The busy element is marked while the task runs, and fail hears of its errors.
  constructor(busy, fail) {
    this.busy = byId(busy);
    this.fail = fail;
  }

  cancel() {
    this.#controller.abort();
    this.busy.ariaBusy = "false";
  }

  async run(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const unlessAbandoned = async (promise) => {
      const result = await promise;
      signal.throwIfAborted();
      return result;
    };
    this.busy.ariaBusy = "true";
    try {
      await work({
        json: (route, request) => unlessAbandoned(post(route, request, signal).then((r) => r.json())),
        blob: (route, request) => unlessAbandoned(post(route, request, signal).then((r) => r.blob())),
        pause: (milliseconds) => unlessAbandoned(new Promise((done) => setTimeout(done, milliseconds))),
      });
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
    if (!signal.aborted) this.busy.ariaBusy = "false";
  }
}

// beside shows an error next to the field that it blames, or else next to the given one.
export const beside = (field) => (error) => showError(byId(`${error.field}-error`) ? error.field : field, error.message);
