// The list of changes, and the card of the selected item.

const SECTION_TITLES = {
  doubts: "Check these first",
  changes: "Facts",
  withdrawn: "No longer stated",
  entities: "Entities",
  dropped: "Left out by the checks",
  remembered: "Decided in earlier reviews",
  unchanged: "Unchanged",
};
const DECISION_WORDS = { reject: "Rejected", edit: "Corrected", bind: "Bound to a node", apart: "Kept apart", rescue: "Rescued", add: "Added", keep: "Kept" };

function itemWords({ name, source, type, target }) {
  if (name) return [element("b", "", name), " ", element("span", "type", type ?? "")];
  return [element("b", "", source ?? ""), " ", element("span", "type", `${type} →`), " ", element("b", "", target ?? "")];
}

function valueWords({ values = [], properties = {} }) {
  const changed = new Set(values.map(([name]) => name));
  return [
    ...values.map(([name, old, now]) => element("span", "value", `${name.replace(/^\((.*)\)$/, "$1")} `, element("del", "", shown(old)), " → ", element("ins", "", shown(now)))),
    ...Object.entries(properties).filter(([name]) => !changed.has(name)).map(([name, value]) => element("span", "value", `${name} ${shown(value)}`)),
  ];
}

function nodeCard(card, action) {
  const more = card.sources > card.documents.length ? ` and ${card.sources - card.documents.length} more` : "";
  const lines = [
    card.aliases.length && `Also called ${card.aliases.join(", ")}`,
    [...card.facts, ...Object.entries(card.properties).map(([name, value]) => `${name} ${shown(value)}`)].join(" · "),
    card.sources ? `From ${card.documents.join(", ")}${more}` : "No document mentions it now",
  ];
  const words = element("div", "", element("b", "", card.name), ...lines.filter(Boolean).map((line) => element("div", "muted", line)));
  return element("div", "node-card", words, ...(action ? [action] : []));
}

function listPane(bench, { select }) {
  const root = Object.assign(element("div", "list"), { role: "listbox", ariaLabel: "Changes", tabIndex: 0 });
  const folded = new Set(["remembered", "unchanged"]);
  const rows = new Map();
  const parts = Object.entries(SECTION_TITLES).map(([name, title]) => {
    const head = element("button", "fold");
    const body = element("div");
    head.onclick = () => {
      folded.delete(name) || folded.add(name);
      draw();
    };
    root.append(head, body);
    return { name, title, head, body, ids: [] };
  });
  const empty = element("p", "muted nothing", "This plan changes nothing in the graph. If a fact was missed, select its words in the text.");
  root.prepend(empty);

  function row(item) {
    if (!rows.has(item.id)) rows.set(item.id, Object.assign(element("div", "row"), { role: "option", onclick: () => select(item.id, "list") }));
    const made = rows.get(item.id);
    const state = bench.stateOf(item);
    const checked = bench.checked.has(item.id);
    if (made.classList.contains("selected") !== (item.id === bench.selected)) made.ariaSelected = made.classList.toggle("selected");
    if (made.item === item && made.dataset.state === state && made.checked === checked) return made;
    Object.assign(made, { item, checked });
    refill(made, [item.signature, state, checked], () => {
      const [word, kind] = verdict(item, state);
      made.dataset.state = state;
      const badge = element("span", "badge", word);
      badge.style.setProperty("--tint", `var(--${kind})`);
      const marks = new Set(item.decisions?.flatMap((made) => (made.remembered ? ["Remembered"] : made.kind === "reject" || made.kind === "keep" ? [] : [DECISION_WORDS[made.kind]])));
      const tags = [...(item.doubts ?? []).filter(([doubt]) => doubt !== word).map(([doubt]) => element("span", "tag doubt", doubt)), ...[...marks].map((mark) => element("span", "tag", mark))];
      const reason = state === "dropped" ? [element("div", "muted", item.reason)] : [];
      const words = element("div", "words", element("span", "what", ...itemWords(item)), ...valueWords(item), ...tags, ...reason);
      return [badge, words, element("span", "tick", checked ? "✓" : "")];
    });
    return made;
  }

  function draw() {
    for (const part of parts) part.ids = [];
    for (const [id, section] of bench.sections) if (bench.items.has(id)) parts.find(({ name }) => name === section).ids.push(id);
    empty.hidden = parts.slice(0, 4).some(({ ids }) => ids.length);
    for (const { name, title, head, body, ids } of parts) {
      head.hidden = !ids.length;
      head.ariaExpanded = !folded.has(name);
      refill(head, ids.length, () => [title, element("span", "count", ids.length.toLocaleString("en"))]);
      const wanted = folded.has(name) ? [] : ids.map((id) => row(bench.items.get(id)));
      if (wanted.length !== body.children.length || wanted.some((made, at) => made !== body.children[at])) body.replaceChildren(...wanted);
    }
  }

  return {
    root,
    draw,
    order: () => parts.flatMap(({ name, ids }) => (folded.has(name) ? [] : ids)),
    unfold: (id) => folded.delete(bench.sections.get(id)),
    reveal: () => rows.get(bench.selected)?.isConnected && reveal(root, rows.get(bench.selected), 70),
  };
}

/** What each decision is called for an item. Bringing something back has a key of its own, so a run of Y never does. */
function choices(item, state) {
  if (state === "fixed") return {};
  if (state === "withdrawn") return { keep: "Agree", rescue: "Keep the claim" };
  if (state === "dropped") return { keep: "Agree", rescue: item.rescuable ? "Rescue" : "Correct" };
  if (item.id.startsWith("claim:")) return { keep: "Keep", reject: "Let it go" };
  return { keep: "Keep", reject: item.sort === "entity" ? "Reject with its facts" : "Reject" };
}

function detailPane(bench, actions) {
  const [body, foot] = [element("div", "body"), element("div", "actions")];
  const root = element("div", "detail", body, foot);

  function explanation(item, state) {
    const others = item.others?.join(", ");
    if (state === "dropped") return item.reason;
    if (state === "rejected") return "It stays out, also when later versions say it in these words.";
    if (state !== item.state) return "";
    if (item.change === "spared") return `This document no longer says it. The edge stays, as ${others} does.`;
    if (item.change === "stale" && item.source) return "No document would say it any more. The edge stays, marked stale.";
    if (item.change === "stale") return "No document would mention it any more. The node stays until you clear it in Upkeep.";
    if (item.change === "removed") return "It would leave the graph. The history keeps it.";
    if (item.node) return `This is the node ${item.node}.`;
    return others ? `Also stated in ${others}.` : "";
  }

  function decisionLine({ id, kind, on, by, date, reason, remembered }, item) {
    const words = `${remembered ? "Remembered: " : ""}${DECISION_WORDS[kind]}${on && on !== item.name ? ` with ${on}` : ""} by ${by}, ${date}${reason ? `: ${reason}` : ""}`;
    const revoke = () => bench.awaits("patch") || bench.ask({ do: "patch", patch: { undo: [id] } });
    return element("div", "decision", element("span", "", words), bench.editable ? button(remembered ? "Revoke" : "Take back", revoke, { className: "link" }) : "");
  }

  function draw() {
    const item = bench.items.get(bench.selected);
    root.hidden = !item;
    if (!item) return;
    const state = bench.stateOf(item);
    const { editable } = bench;
    const bind = (how) => () => bench.edit({ do: "patch", patch: { edit_entities: [{ entity: item.key, ...how }] } }, item.id);
    const cards = (item.matches ?? []).map((id) => bench.data.cards[id]).filter(Boolean);
    refill(body, [item, state, editable], () => [
      element("div", "headline", ...itemWords(item)),
      ...(item.doubts ?? []).map(([, words]) => element("div", "warning", words)),
      ...cards.map((card) => nodeCard(card, editable && button("It is this one", bind({ bind: card.id })))),
      editable && cards.length && !item.known && button("None of these: it is a new node", bind({ apart: true }), { className: "link" }),
      item.quote && item.quote !== item.name && element("blockquote", "", item.quote, item.place ? element("span", "muted", ` (${item.place})`) : ""),
      item.earlier && element("blockquote", "muted", "Before: ", item.earlier),
      item.aliases && element("div", "muted", `Also called ${item.aliases.join(", ")}`),
      element("div", "muted", explanation(item, state)),
      ...(item.decisions ?? []).map((made) => decisionLine(made, item)),
    ]);
    const { keep, reject, rescue } = editable ? choices(item, state) : {};
    const edit = editable && item.key && state !== "rejected";
    const place = edit && item.sort === "entity" && state === "in";
    refill(foot, [keep, reject, rescue, edit, place], () => [
      keep && button(keep, () => actions.decide(true), { key: "Y" }),
      reject && button(reject, () => actions.decide(false), { key: "X" }),
      rescue && button(rescue, actions.rescue, { key: "S" }),
      edit && rescue !== "Correct" && button("Edit", actions.edit, { key: "E" }),
      place && button("Find node", actions.bind, { key: "B" }),
    ]);
  }

  return { root, draw };
}
