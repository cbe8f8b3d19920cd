// What the workbench knows: the server's last word, and the requests that the server has not yet answered.

// Sending makes Streamlit redraw the app, so it waits until the decision has been painted.
const SEND_AFTER = 80;
const RESEND_AFTER = 4000;

class Workbench {
  data = null;
  /** Items by id, and each one's section. An item stays where it was first listed, so no row moves under the hand. */
  items = new Map();
  sections = new Map();
  selected = null;
  notice = null;
  pending = [];
  /** For each step of this visit, the item and the way to take the step back. */
  history = [];
  #client = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #count = 0;
  #soon;
  #again;

  constructor(onChange) {
    this.changed = onChange;
  }

  receive(data, post) {
    this.post = post;
    // Ticks only mark progress, so they stay in this browser. Every edit is stored with the task.
    this.checked ??= new Set(JSON.parse(localStorage.getItem(`curator-checked-${data.task}`)) ?? []);
    if (!data.open) localStorage.removeItem(`curator-checked-${data.task}`);
    this.data = data;
    // An item that has not changed stays the same object, so that its row is known to be current.
    this.items = new Map(data.items.map((item) => {
      const old = this.items.get(item.id);
      item.signature ??= JSON.stringify(item);
      return [item.id, old?.signature === item.signature ? old : item];
    }));
    for (const { id, section } of data.items) if (!this.sections.has(id)) this.sections.set(id, section);
    const answerTo = ({ request }) => data.client === this.#client && data.answers[request.number];
    const answered = this.pending.filter(answerTo);
    this.pending = this.pending.filter((entry) => !answerTo(entry));
    for (const entry of answered) {
      const answer = answerTo(entry);
      if (answer.error) {
        this.history = this.history.filter((step) => step.number !== entry.request.number);
        if (entry.shows) this.tick(entry.item, false);
        if (!entry.quiet) this.notice = answer.error;
      }
      entry.then?.(answer);
    }
  }

  /** Queues a request. Until its answer comes, `item` is drawn in the state `shows`. */
  ask(request, { item, shows, then, quiet } = {}) {
    this.pending.push({ request: { ...request, item, number: ++this.#count, version: this.data.version }, item, shows, then, quiet });
    this.notice = null;
    this.#soon ??= setTimeout(() => this.#send(), SEND_AFTER);
    this.changed();
    return this.#count;
  }

  /** A request that must not run twice, however often it is clicked. */
  askOnce(request, options) {
    if (!this.awaits(request.do)) this.ask(request, options);
  }

  tell(notice) {
    this.notice = notice;
    this.changed();
  }

  awaits(...verbs) {
    return this.pending.some(({ request }) => verbs.includes(request.do));
  }

  #send() {
    this.close();
    if (!this.pending.length) return;
    this.post({ client: this.#client, requests: this.pending.map(({ request }) => request), at: Date.now() });
    this.#again = setTimeout(() => this.#send(), RESEND_AFTER);
  }

  close() {
    clearTimeout(this.#soon);
    clearTimeout(this.#again);
    this.#soon = null;
  }

  get editable() {
    return this.data.editable && !this.awaits("accept", "reject", "retry");
  }

  stateOf(item) {
    return this.pending.findLast((entry) => entry.item === item.id && entry.shows)?.shows ?? item.state;
  }

  tick(id, on) {
    this.checked[on ? "add" : "delete"](id);
    localStorage.setItem(`curator-checked-${this.data.task}`, JSON.stringify([...this.checked]));
  }

  /** Keeps or rejects an item. Where it already stands that way, it is only ticked off. */
  decide(item, keep) {
    const state = this.stateOf(item);
    const { id, key, sort } = item;
    const moves = id.startsWith("claim:")
      ? { in: { do: "keep_claim" }, withdrawn: { do: "release_claim" } }
      : { in: { do: "restore", key, sort }, rejected: sort === "fact" ? { do: "reject_fact", key } : { do: "patch", patch: { reject_entities: [key] } } };
    const wanted = keep ? "in" : id.startsWith("claim:") ? "withdrawn" : "rejected";
    const step = { id, checked: this.checked.has(id), state };
    if (state === "dropped") {
      if (keep) {
        step.number = this.ask({ do: "patch", patch: { rescue: [key] } }, { item: id, shows: "in" });
        step.back = { do: "undo", of: step.number };
      }
    } else if (state !== "fixed" && state !== wanted) {
      step.number = this.ask(moves[wanted], { item: id, shows: wanted });
      step.back = moves[state];
    }
    this.history.push(step);
    this.tick(id, true);
  }

  /** Sends an edit that undo can take back. */
  edit(request, id, options) {
    const number = this.ask(request, options);
    this.history.push({ id, number, checked: this.checked.has(id), back: { do: "undo", of: number } });
  }

  /** Takes back the last step, or else the last edit of an earlier visit. Returns the id of the item concerned. */
  undo() {
    const step = this.history.pop();
    if (!step) {
      if (this.data.last) this.ask({ do: "undo" });
      return this.data.items.find((item) => item.decisions?.some(({ id }) => id === this.data.last))?.id;
    }
    if (step.back) this.ask(step.back, { item: step.id, shows: step.state });
    if (step.id) this.tick(step.id, step.checked);
    return step.id;
  }
}

const CHANGE_WORDS = { added: "New", changed: "Changed", stale: "Goes stale", removed: "Removed", spared: "Spared", overruled: "Overruled" };

/** The word for what happens to an item, and the kind that colours it. */
function verdict(item, state) {
  if (state === "rejected") return ["Rejected", "overruled"];
  if (state === "dropped") return ["Left out", "kept"];
  if (state === "withdrawn" && !(item.change in CHANGE_WORDS && item.sort === "claim")) return ["Withdrawn", "stale"];
  if (state === "in" && item.id.startsWith("claim:")) return ["Kept", "spared"];
  if (state !== item.state) return ["Kept", "added"];
  if (item.sort === "gap") return ["Not read", "removed"];
  if (item.sort === "decision") return ["Decision", "kept"];
  if (item.sort === "node" && item.change === "stale") return ["Orphaned", "stale"];
  if (item.change in CHANGE_WORDS) return [CHANGE_WORDS[item.change], item.change];
  if (item.sort === "claim") return ["Withdrawn", "stale"];
  if (item.known) return [item.sort === "entity" ? "Known" : "Unchanged", "kept"];
  return item.change ? ["Confirmed", "supported"] : ["Unplaced", "disputed"];
}

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const shown = (value) => (value == null || value.length === 0 ? "(none)" : Array.isArray(value) ? value.join(", ") : String(value));

/** A button. The second click of a double click does nothing, even if another button has taken this one's place. */
function button(label, action, { key, className = "", disabled = false, title = "" } = {}) {
  const made = element("button", className, label, ...(key ? [element("kbd", "", key)] : []));
  return Object.assign(made, { type: "button", disabled, title, onclick: (event) => event.detail > 1 || action() });
}

/** Refills a box only if what it shows has changed, so that a press or an open menu survives the server's answers. */
function refill(box, signature, children) {
  const now = JSON.stringify(signature);
  if (box.signature === now) return;
  box.signature = now;
  box.replaceChildren(...children().filter(Boolean));
}

/** Scrolls `box`, and never the page, until `part` is in sight. */
function reveal(box, part, margin) {
  const [outer, inner] = [box, part].map((each) => each.getBoundingClientRect());
  const room = Math.min(margin, outer.height / 3);
  if (inner.top < outer.top + room) box.scrollTop -= outer.top + room - inner.top;
  else if (inner.bottom > outer.bottom - room) box.scrollTop += Math.min(inner.bottom - outer.bottom + room, inner.top - outer.top - room);
}
