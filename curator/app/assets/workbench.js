// Puts the workbench together. Streamlit calls the default export again whenever the data or the theme changes.

function createWorkbench(host) {
  let queued = false;
  const bench = new Workbench(() => {
    if (!queued) queueMicrotask(() => queued && draw());
    queued = true;
  });
  const current = () => bench.items.get(bench.selected);
  const isOut = (item) => ["dropped", "withdrawn"].includes(bench.stateOf(item));

  const actions = {
    select(id, from) {
      if (!bench.items.has(id)) return;
      bench.selected = id;
      list.unfold(id);
      draw();
      list.reveal();
      if (from !== "text") text.reveal();
    },
    move(by) {
      const order = list.order();
      const at = order.indexOf(bench.selected);
      actions.select(order[at < 0 ? 0 : at + by] ?? bench.selected);
    },
    decide(keep) {
      const item = current();
      if (!item || !bench.editable) return;
      bench.decide(item, keep && !isOut(item));
      actions.move(1);
    },
    rescue() {
      const item = current();
      if (!item || !bench.editable || !isOut(item)) return;
      if (item.state === "dropped" && !item.rescuable) return actions.edit();
      bench.decide(item, true);
      actions.move(1);
    },
    undo() {
      if (!bench.editable) return;
      actions.select(bench.undo());
      bench.changed();
    },
    edit() {
      const item = current();
      if (bench.editable && item?.key && bench.stateOf(item) !== "rejected") forms[item.sort](item);
    },
    bind() {
      const item = current();
      if (bench.editable && item?.sort === "entity" && bench.stateOf(item) === "in") forms.bind(item);
    },
    words: () => text.words(),
    add: (words = text.words()) => bench.editable && forms.fact(null, words),
    close() {
      forms.root.replaceChildren();
      list.root.focus({ preventScroll: true });
    },
  };
  const [text, graph, list, detail, forms] = [textPane, graphPane, listPane, detailPane, formPane].map((pane) => pane(bench, actions));
  const head = headPane(bench, { forms });

  const progress = element("span", "hint");
  const keys = element("footer");
  const side = element("section", "pane side", element("header", "", element("h2", "", "Changes"), progress), list.root, detail.root, keys, forms.root);
  host.classList.add("workbench");
  host.append(head.root, element("div", "panes", element("div", "evidence", text.root, graph.root), side));

  function draw() {
    queued = false;
    for (const pane of [head, list, detail, text, graph]) pane.draw();
    const due = bench.data.items.filter(({ id, state }) => state !== "fixed" && ["doubts", "changes", "withdrawn", "entities"].includes(bench.sections.get(id)));
    progress.textContent = bench.editable && due.length ? `${due.filter(({ id }) => bench.checked.has(id)).length} of ${due.length} checked. The rest goes ahead as shown.` : "";
    refill(keys, bench.editable, () => [
      button("Next", () => actions.move(1), { key: "J" }),
      button("Previous", () => actions.move(-1), { key: "K" }),
      bench.editable && button("Undo", actions.undo, { key: "U" }),
      bench.editable && button("Add a fact", () => actions.add(), { key: "F" }),
    ]);
    // These are meant to be clicked quickly.
    for (const [at, by] of [1, -1].entries()) keys.children[at].onclick = () => actions.move(by);
  }

  const moves = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };
  const plain = {
    y: () => actions.decide(true),
    x: () => actions.decide(false),
    s: actions.rescue,
    u: actions.undo,
    e: actions.edit,
    b: actions.bind,
    f: () => actions.add(),
    n: () => bench.data.open || head.next(),
  };
  const withControl = { enter: head.accept, z: actions.undo };

  function pressed(event) {
    if (event.altKey || event.composedPath()[0].matches?.("input, textarea, select, [role=combobox]")) return;
    // Under an input method or a layout without Latin letters, the key's place stands in for its letter.
    const key = (/^[ -~]$|^Arrow|^Enter|^Escape/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (forms.root.firstChild) return key === "escape" && actions.close();
    const control = event.ctrlKey || event.metaKey;
    const action = control ? withControl[key] : key in moves ? () => actions.move(moves[key]) : plain[key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || key in moves) action();
  }

  const fill = () => (host.style.height = `${Math.max(innerHeight - host.getBoundingClientRect().top - 14, 480)}px`);
  const stop = new AbortController();
  const { signal } = stop;
  addEventListener("keydown", pressed, { signal });
  addEventListener("resize", fill, { signal });
  addEventListener("click", (event) => head.closeMenu(event.composedPath()), { signal, capture: true });
  addEventListener("beforeunload", (event) => bench.pending.length && event.preventDefault(), { signal });
  document.addEventListener("selectionchange", text.selectionChanged, { signal });
  const observer = new ResizeObserver(() => requestAnimationFrame(fill));
  observer.observe(host);

  return {
    receive(data, post) {
      const [order, first] = [list.order(), !bench.data];
      followTheme(host);
      if (first) fill();
      bench.receive(data, post);
      draw();
      if (current()) return;
      // The selected item is gone, or the page has just opened: go on with the first one that is still to do.
      const rest = [...order.slice(order.indexOf(bench.selected) + 1), ...list.order()].filter((id) => bench.items.has(id));
      actions.select(rest.find((id) => !bench.checked.has(id)) ?? rest[0]);
    },
    destroy() {
      stop.abort();
      observer.disconnect();
      bench.close();
      graph.destroy();
      host.replaceChildren();
    },
  };
}

export default function ({ parentElement, data, setStateValue }) {
  const host = parentElement.querySelector(".host");
  host.workbench ??= createWorkbench(host);
  host.workbench.receive(data, (outbox) => setStateValue("outbox", outbox));
  return () => {
    host.workbench?.destroy();
    host.workbench = undefined;
  };
}
