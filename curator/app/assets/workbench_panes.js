// The text and the graph.

// With more nodes than this, names are too small to read, so the graph starts on the selection's neighbours.
const READABLE_NODES = 40;
const MOST_NEIGHBOURS = 14;
// Letters of the scripts that put spaces between words.
const IN_A_WORD = /^(?=[\0-\u0dff])[\p{L}\p{N}\p{M}]$/u;

function textPane(bench, { select, add }) {
  const text = element("div", "curator-text");
  const hint = element("span", "hint");
  const root = element("section", "pane text", element("header", "", element("h2", "", "Text"), hint), text);
  let marks = new Map();
  let lit = [];
  let html;
  let words = "";

  /** The selected words, made whole. They travel as text: the server counts code points, and JavaScript does not. */
  function selectedWords() {
    const scope = root.getRootNode();
    const [picked] = scope.getSelection?.().rangeCount ? [scope.getSelection().getRangeAt(0)] : getSelection().getComposedRanges?.({ shadowRoots: [scope] }) ?? [];
    if (!picked || picked.collapsed || !text.contains(picked.startContainer)) return "";
    const whole = text.textContent;
    const upTo = (node, offset) => {
      const range = new Range();
      range.setStart(text, 0);
      range.setEnd(node, offset);
      return Math.min(range.toString().length, whole.length);
    };
    let [start, end] = [upTo(picked.startContainer, picked.startOffset), upTo(picked.endContainer, picked.endOffset)];
    const joined = (at) => IN_A_WORD.test(whole[at - 1]) && IN_A_WORD.test(whole[at]);
    while (joined(start)) start--;
    while (joined(end)) end++;
    return whole.slice(start, end).trim();
  }

  function drawHint() {
    refill(hint, [bench.editable, !!words], () => [
      bench.editable && (words ? button("Add a fact from these words", () => add(words), { key: "F", className: "primary" }) : "Select words to add a fact that was missed"),
    ]);
  }

  // A press on the button would end the selection.
  hint.onmousedown = (event) => event.preventDefault();
  text.onclick = ({ target }) => {
    if (selectedWords() || !target.ids) return;
    // Each further click goes on to the next item that rests on these words.
    select(target.ids[(target.ids.indexOf(bench.selected) + 1) % target.ids.length], "text");
  };

  function draw() {
    if (html !== bench.data.html) {
      const top = text.scrollTop;
      text.innerHTML = html = bench.data.html; // Escaped by curator.views.highlight.
      text.scrollTop = top;
      marks = new Map();
      const rank = (id) => ["entity", "gap"].indexOf(bench.items.get(id).sort);
      for (const mark of text.querySelectorAll("mark")) {
        mark.ids = JSON.parse(mark.dataset.ids).sort((a, b) => rank(a) - rank(b));
        for (const id of mark.ids) marks.get(id)?.push(mark) ?? marks.set(id, [mark]);
      }
    }
    root.hidden = !html;
    for (const mark of text.children) {
      const item = bench.items.get(mark.ids.includes(bench.selected) && bench.items.get(bench.selected).sort !== "entity" ? bench.selected : mark.ids[0]);
      const [, kind] = verdict(item, bench.stateOf(item));
      if (mark.dataset.kind !== kind) mark.dataset.kind = kind;
    }
    for (const mark of lit) mark.classList.remove("selected");
    lit = marks.get(bench.selected) ?? [];
    for (const mark of lit) mark.classList.add("selected");
    drawHint();
  }

  return {
    root,
    draw,
    words: selectedWords,
    reveal: () => lit.length && reveal(text, lit[0], 60),
    selectionChanged() {
      words = selectedWords();
      drawHint();
    },
  };
}

function graphPane(bench, { select }) {
  const stage = element("div", "drawing");
  const scope = element("span", "hint switch");
  const root = element("section", "pane graph", element("header", "", element("h2", "", "Graph"), scope), stage);
  // What was rejected stays in the drawing, so that nothing jumps and it can still be clicked.
  const seen = { nodes: new Map(), edges: new Map() };
  const figures = new Map();
  let canvas, narrow, centre, timer;

  function whole() {
    const { picture, items } = bench.data;
    const rejected = new Map();
    for (const item of items) {
      if (item.figure) figures.set(item.id, item.figure);
      const figure = figures.get(item.id);
      if (figure) rejected.set(figure, (rejected.get(figure) ?? true) && bench.stateOf(item) === "rejected");
    }
    const [nodes, edges] = ["nodes", "edges"].map((part) => {
      const now = new Map(picture[part].map((each) => [each.id, each]));
      for (const [id, each] of now) seen[part].set(id, each);
      for (const [id, out] of rejected) {
        if (out && seen[part].has(id) && ["added", "disputed", undefined].includes(now.get(id)?.kind)) now.set(id, { ...seen[part].get(id), kind: "overruled" });
      }
      return now;
    });
    for (const { from, to } of edges.values()) for (const id of [from, to]) if (!nodes.has(id)) nodes.set(id, { ...seen.nodes.get(id), kind: "kept" });
    const ghosts = [...nodes.values(), ...edges.values()].some(({ id, kind }) => kind === "overruled" && rejected.get(id));
    const legend = ghosts ? [...new Map([...picture.legend, ["overruled", "Rejected"]])] : picture.legend;
    seen.colours = new Map([...(seen.colours ?? []), ...picture.colours]);
    // In one order, so that the server's answer to a decision that is already drawn draws nothing.
    const inOrder = (found) => [...found.keys()].sort().map((id) => found.get(id));
    return { ...picture, legend, colours: [...seen.colours], nodes: inOrder(nodes), edges: inOrder(edges) };
  }

  function around(picture, id) {
    const own = picture.edges.find((edge) => edge.id === id);
    const ends = new Set(own ? [own.from, own.to] : [id]);
    const others = picture.edges.filter((edge) => edge !== own && (ends.has(edge.from) || ends.has(edge.to)));
    const edges = [...(own ? [own] : []), ...others.slice(0, MOST_NEIGHBOURS)];
    for (const { from, to } of edges) ends.add(from).add(to);
    const leftOut = `Showing ${edges.length} of ${plural(picture.edges.length, "edge")}.`;
    return { ...picture, edges, nodes: picture.nodes.filter((node) => ends.has(node.id)), leftOut };
  }

  const clicked = (hit) => {
    const id = hit && [...figures].find(([id, figure]) => figure === hit.id && bench.items.has(id))?.[0];
    if (id) select(id, "graph");
  };

  function paint() {
    const picture = whole();
    if (!canvas) {
      canvas = createCanvas(stage, { name: `review-${bench.data.task}`, onSelect: clicked });
      narrow = picture.nodes.length > READABLE_NODES;
      // Every node gets its place now, and keeps it whichever part is shown.
      canvas.draw(picture);
    }
    const figure = figures.get(bench.selected);
    const drawn = (id) => picture.edges.some((edge) => edge.id === id) || picture.nodes.some((node) => node.id === id);
    const next = narrow ? [figure, centre].find(drawn) : undefined;
    canvas.draw(next ? around(picture, next) : picture);
    if (next !== centre) canvas.fit();
    centre = next;
    canvas.select(figure);
    root.dataset.selected = bench.selected ?? "";
    const choice = (label, value) => button(label, () => ((narrow = value), paint()), { className: narrow === value ? "on" : "" });
    refill(scope, narrow, () => [choice("All", false), choice("Around the selection", true)]);
  }

  return {
    root,
    // The list and the text come first, and a run of key presses costs one drawing.
    draw() {
      clearTimeout(timer);
      timer = setTimeout(paint, 20);
    },
    destroy() {
      clearTimeout(timer);
      canvas?.destroy();
    },
  };
}
