// Draws a picture with vis-network. The app, notebooks and exported pages all use this one script.
// Users' text reaches the page only as text nodes or as paint on the canvas.

// Colour is never the only sign of a kind: each has a line of its own. Colours are in canvas.css.
const STROKES = {
  supported: { width: 1.5 },
  kept: { width: 1.1 },
  added: { width: 3 },
  changed: { width: 3, dashes: [16, 6] },
  spared: { width: 2, dashes: [12, 5, 1, 5] },
  stale: { width: 2.2, dashes: [1, 6] },
  removed: { width: 2.2, dashes: [6, 7] },
  overruled: { width: 1.6, dashes: [9, 4, 1, 4, 1, 4] },
  disputed: { width: 3.6, dashes: [1, 6, 1, 12] },
};
const QUIET = ["supported", "kept"];
const FADED = ["stale", "removed"];
const LARGEST_FIT = 1.1;

let vis;
// Layouts by the name that the host gave, so that one outlives its element.
const layouts = new Map();

/** A new element. Children that are strings become text, never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Turns on the light or dark colours of canvas.css within `target`, to suit the text colour that it inherits. */
function followTheme(target) {
  const [red, green, blue] = getComputedStyle(target).color.match(/[\d.]+/g)?.map(Number) ?? [0, 0, 0];
  target.dataset.theme = red + green + blue > 384 ? "dark" : "light";
}

function drawnPath(width, path, { stroke = "currentColor", thickness = 1.5, dashes = [] } = {}) {
  const holder = element("span");
  holder.innerHTML = `<svg width="${width}" height="14" aria-hidden="true"><path d="${path}" stroke="${stroke}"
    stroke-width="${thickness}" stroke-linecap="round" stroke-dasharray="${dashes.join(" ")}"/></svg>`;
  return holder.firstChild;
}

function legendEntries({ legend, colours }) {
  const kinds = legend.map(([kind, word]) => {
    const { width: thickness, dashes } = STROKES[kind];
    return element("span", "kind", drawnPath(34, "M2 7H32", { stroke: `var(--${kind})`, thickness, dashes }), word);
  });
  const types = colours.map(([type, colour]) => {
    const dot = element("i");
    dot.style.background = colour;
    return element("span", "type", dot, type);
  });
  return [...kinds, ...types];
}

/** The picture's nodes and edges with the looks that the theme in force at `root` gives them. */
function dress(picture, root) {
  const style = getComputedStyle(root);
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  const font = { face: style.fontFamily, strokeColor: colour("surface"), strokeWidth: 4 };
  const fills = new Map(picture.colours);
  const degrees = new Map();
  for (const { from, to } of picture.edges) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const glow = (values) => Object.assign(values, { shadow: true, shadowColor: colour("accent"), shadowSize: 14, shadowX: 0, shadowY: 0 });

  const nodes = picture.nodes.map((node) => {
    const quiet = QUIET.includes(node.kind);
    const faded = FADED.includes(node.kind);
    const background = faded ? `color-mix(in srgb, ${fills.get(node.type)} 35%, ${colour("surface")})` : fills.get(node.type);
    const paint = { background, border: colour(quiet ? "surface" : node.kind) };
    return {
      ...node,
      size: Math.min(8 + 2 * Math.sqrt(degrees.get(node.id) ?? 0), 22),
      borderWidth: quiet ? 1.5 : 3,
      borderWidthSelected: 3.5,
      shapeProperties: { borderDashes: faded ? [3, 3] : false },
      color: { ...paint, hover: paint, highlight: { background, border: style.color } },
      font: { ...font, size: 15, vadjust: -5, color: faded ? colour("muted") : style.color },
      chosen: { node: glow, label: false },
    };
  });
  const looped = new Set(picture.edges.filter(({ from, to }) => from === to).map(({ from }) => from));
  const edges = picture.edges.map((edge) => {
    const { width, dashes = false } = STROKES[edge.kind];
    const paint = colour(edge.kind);
    const lines = edge.label.split("\n");
    const align = edge.from === edge.to ? "horizontal" : lines.length > 1 ? "middle" : "top";
    const embolden = (values, _, selected) => {
      values.width = width + (selected ? 1.6 : 0.7);
      if (selected) glow(values);
    };
    return {
      ...edge,
      width,
      dashes,
      // Long enough for its label, and to clear any loops.
      length: Math.max(130, 75 + 7 * Math.max(...lines.map((line) => line.length))) + (edge.smooth?.enabled ? 70 : 0) + (looped.has(edge.from) || looped.has(edge.to) ? 90 : 0),
      arrows: { to: { enabled: true, scaleFactor: 0.5 } },
      color: { color: paint, hover: paint, highlight: paint, inherit: false },
      font: { ...font, size: 11.5, align, background: lines.length > 1 ? colour("surface") : "none", color: QUIET.includes(edge.kind) ? colour("muted") : paint },
      chosen: { edge: embolden, label: false },
    };
  });
  return { nodes, edges };
}

/** Corrects where vis-network puts the label of one of its edges. It has no option for either case. */
function mendLabel(edge) {
  const label = edge.labelModule;
  if (edge.fromId === edge.toId) {
    // Beside the loop and not across it, where the labels of several would meet.
    label.draw = (context, x, y, ...state) => {
      const side = Math.sign(Math.round(100 * Math.cos(edge.options.selfReference.angle)));
      const { width, height } = label.getTextSize(context, ...state);
      Object.getPrototypeOf(label).draw.call(label, context, x + side * (width / 2 + 7), y - (side ? 0 : height / 2 + 3), ...state);
    };
  } else {
    // At an angle of exactly 0 it forgets to move to the edge, and draws at the canvas's centre.
    edge._getRotation = (context) => {
      const rotation = Object.getPrototypeOf(edge)._getRotation.call(edge, context);
      return { ...rotation, angle: rotation.angle || 1e-9 };
    };
  }
}

function replaceItems(set, items) {
  const ids = new Set(items.map((item) => item.id));
  set.remove(set.getIds().filter((id) => !ids.has(id)));
  set.update(items);
}

/**
 * Fills `host`, which needs a height, with a canvas and its legend.
 * onSelect gets {id, kind: "node" | "edge"}, or null after a click on nothing; onExpand gets the same on a double click.
 * Canvases with the same `name` share positions and zoom for as long as the page is open.
 */
function createCanvas(host, { name, onSelect, onExpand } = {}) {
  vis ??= loadVis();
  const layout = layouts.get(name) ?? { places: new Map(), view: null, steered: false };
  if (name) layouts.set(name, layout);

  const parts = ["network", "empty", "banner", "buttons", "tip", "legend", "left-out"].map((part) => element("div", part));
  const [surface, empty, banner, buttons, tip, legend, leftOut] = parts;
  const stage = element("div", "stage", surface, empty, banner, buttons, tip);
  const root = element("div", "curator-canvas", stage, legend, leftOut);
  empty.textContent = "Nothing to draw.";
  tip.hidden = true;
  host.append(root);

  const nodes = new vis.DataSet();
  const edges = new vis.DataSet();
  const network = new vis.Network(surface, { nodes, edges }, {
    autoResize: false,
    physics: { enabled: false },
    layout: { improvedLayout: false, randomSeed: 1 },
    nodes: { scaling: { label: { drawThreshold: 4 } } },
    edges: { smooth: false, scaling: { label: { drawThreshold: 7 } } },
    interaction: { hover: true, selectConnectedEdges: false, hoverConnectedEdges: false, zoomSpeed: 0.6 },
  });
  let picture = { nodes: [], edges: [], legend: [] };
  let drawn = "";
  let selected = null;
  let touched = false;

  const kindOf = (id) => (id == null ? null : nodes.get(id) ? "node" : edges.get(id) ? "edge" : null);
  const remember = () => (layout.view = { position: network.getViewPosition(), scale: network.getScale() });
  const look = (view) => {
    network.moveTo(view);
    remember();
  };
  const steer = () => {
    layout.steered = true;
    tip.hidden = true;
    remember();
  };
  const zoom = (factor) => {
    look({ scale: network.getScale() * factor });
    steer();
  };

  function fit() {
    const points = Object.values(network.getPositions());
    if (!points.length || !stage.clientWidth) return;
    for (const { from, label, selfReference: loop } of picture.edges.filter((edge) => edge.selfReference)) {
      const { x, y } = network.getPosition(from);
      const reach = Math.sign(Math.round(100 * Math.cos(loop.angle))) * (loop.size + 7 * label.split("\n")[0].length - 30);
      points.push({ x: x + reach, y: y - loop.size - 15 });
    }
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => {
      const values = points.map((point) => point[axis]);
      return [Math.min(...values), Math.max(...values)];
    });
    // The margins hold the labels, the banner and the buttons.
    const scale = Math.min((stage.clientWidth - 50) / (right - left + 130), (stage.clientHeight - 50) / (bottom - top + 70), LARGEST_FIT);
    look({ position: { x: (left + right) / 2, y: (top + bottom) / 2 }, scale: Math.max(scale, 0.02) });
    layout.steered = false;
  }

  function place(id, along = 0.5) {
    return kindOf(id) === "node" ? network.getPosition(id) : network.body.edges[id].edgeType.getPoint(along);
  }

  function inSight(id) {
    const { x, y } = network.canvasToDOM(place(id));
    return x > 20 && y > 20 && x < stage.clientWidth - 20 && y < stage.clientHeight - 30;
  }

  function resize() {
    if (!stage.clientWidth) return;
    network.setSize(`${stage.clientWidth}px`, `${stage.clientHeight}px`);
    if (layout.steered) look(layout.view);
    else fit();
    network.redraw();
  }

  function draw(next) {
    followTheme(root);
    const signature = root.dataset.theme + JSON.stringify(next);
    if (signature === drawn) return;
    [picture, drawn] = [next, signature];
    banner.textContent = picture.banner;
    leftOut.textContent = picture.leftOut;
    legend.replaceChildren(...legendEntries(picture));
    empty.hidden = picture.nodes.length > 0;
    tip.hidden = true;

    const { places } = layout;
    const fresh = new Set(picture.nodes.map((node) => node.id).filter((id) => !places.has(id)));
    const allFresh = fresh.size > 0 && fresh.size === picture.nodes.length;
    if (allFresh) places.clear();
    seed(picture, places);
    const dressed = dress(picture, root);
    replaceItems(nodes, dressed.nodes.map((node) => ({ ...node, ...places.get(node.id), fixed: fresh.size > 0 && !fresh.has(node.id) })));
    replaceItems(edges, dressed.edges);
    Object.values(network.body.edges).forEach(mendLabel);
    if (fresh.size) {
      network.setOptions({ physics: { ...picture.physics, enabled: false } });
      settle(network, picture.nodes.length);
      // Physics does not know of the nodes that are hidden now and keep their places for when they return.
      for (const id of fresh) places.delete(id);
      for (const id of fresh) places.set(id, clearOf(allFresh ? [] : [...places.values()], network.getPosition(id)));
      if (allFresh) orient([...places.values()], stage.clientWidth || 900, stage.clientHeight || 500);
      nodes.update(picture.nodes.map(({ id }) => ({ id, ...places.get(id), fixed: false })));
    }
    network.redraw();

    // The view stays as it is unless that would hide something that the user has not scrolled away.
    if (layout.view) look(layout.view);
    const ids = nodes.getIds();
    if (allFresh || !layout.view || !(layout.steered ? ids.some(inSight) : ids.every(inSight))) fit();
    select(selected, { reveal: false });
  }

  /** Selects an item, or nothing, without calling onSelect, and pans to it if it is out of sight. */
  function select(id, { reveal = true } = {}) {
    const kind = kindOf(id);
    selected = kind ? id : null;
    network.setSelection({ nodes: kind === "node" ? [id] : [], edges: kind === "edge" ? [id] : [] }, { highlightEdges: false });
    if (kind && reveal && !inSight(id)) {
      look({ position: place(id) });
      steer();
    }
  }

  function describe(id) {
    const kind = kindOf(id);
    if (!kind) return null;
    const item = (kind === "node" ? nodes : edges).get(id);
    const word = new Map(picture.legend).get(item.kind);
    if (kind === "node") return { title: item.name, lines: [[item.type, word].filter(Boolean).join(" · "), ...item.details] };
    const title = `${nodes.get(item.from).name} → ${item.type} → ${nodes.get(item.to).name}`;
    return { title, lines: [word, ...item.details].filter(Boolean) };
  }

  function itemAt(point) {
    const onLabel = (items, find) => Object.values(items).find((item) => find(item).some((hit) => "labelId" in hit))?.id;
    const hits = (item) => item.getItemsOnPoint(network.DOMtoCanvas(point));
    const id = network.getNodeAt(point) ?? network.getEdgeAt(point) ?? onLabel(network.body.nodes, hits) ?? onLabel(network.body.edges, hits);
    return id === undefined ? null : { id, kind: kindOf(id) };
  }

  function showTip({ node, edge, pointer }) {
    const { title, lines } = describe(node ?? edge);
    tip.replaceChildren(element("b", "", title), ...lines.slice(0, 12).map((line) => element("div", "", line)));
    tip.hidden = false;
    tip.style.left = `${Math.max(4, Math.min(pointer.DOM.x + 14, stage.clientWidth - tip.offsetWidth - 4))}px`;
    const below = pointer.DOM.y + 16;
    tip.style.top = `${below + tip.offsetHeight < stage.clientHeight ? below : Math.max(4, below - tip.offsetHeight - 28)}px`;
    surface.style.cursor = "pointer";
  }

  function hideTip() {
    tip.hidden = true;
    surface.style.cursor = "";
  }

  network.on("click", ({ pointer }) => {
    const item = itemAt(pointer.DOM);
    select(item?.id, { reveal: false });
    tip.hidden = true;
    onSelect?.(item);
  });
  network.on("doubleClick", ({ pointer }) => {
    const item = itemAt(pointer.DOM);
    if (item) onExpand?.(item);
  });
  network.on("dragStart", hideTip);
  network.on("dragEnd", ({ nodes: moved }) => {
    for (const id of moved) layout.places.set(id, network.getPosition(id));
    select(selected, { reveal: false });
    steer();
  });
  network.on("zoom", steer);
  for (const event of ["hoverNode", "hoverEdge"]) network.on(event, showTip);
  for (const event of ["blurNode", "blurEdge"]) network.on(event, hideTip);

  // The wheel scrolls the page past the canvas, and zooms only after a click on it or with Ctrl, as a pinch does.
  stage.addEventListener("pointerdown", () => (touched = true), true);
  stage.addEventListener("pointerleave", () => {
    touched = false;
    hideTip();
  });
  stage.addEventListener("wheel", (event) => touched || event.ctrlKey || event.stopPropagation(), true);

  for (const [title, path, onclick] of [
    ["Zoom in", "M2 7h10M7 2v10", () => zoom(1.3)],
    ["Zoom out", "M2 7h10", () => zoom(1 / 1.3)],
    ["Fit to view", "M1 5V1h4M9 1h4v4M13 9v4H9M5 13H1V9", fit],
  ]) {
    buttons.append(Object.assign(element("button", "", drawnPath(14, path)), { type: "button", title, ariaLabel: title, onclick }));
  }

  let size = "";
  const observer = new ResizeObserver(() => {
    const now = `${stage.clientWidth} ${stage.clientHeight}`;
    if (now !== size) resize();
    size = now;
  });
  observer.observe(stage);

  /** Where a click would hit the item, in the window's coordinates. */
  function locate(id) {
    if (!kindOf(id)) return null;
    const points = [0.5, 0.4, 0.6, 0.3, 0.7].map((along) => network.canvasToDOM(place(id, along)));
    const { x, y } = points.find((point) => itemAt(point)?.id === id) ?? points[0];
    const box = surface.getBoundingClientRect();
    return { x: box.left + x, y: box.top + y };
  }

  function snapshot() {
    const label = (id) => nodes.get(id).name;
    return {
      nodes: picture.nodes.map(({ id, name, type, kind }) => ({ id, name, type, kind, ...network.getPosition(id) })),
      edges: picture.edges.map(({ id, from, to, type, kind, details }) => ({ id, source: label(from), type, target: label(to), kind, details })),
      legend: picture.legend.map(([, word]) => word),
      banner: picture.banner,
      left_out: picture.leftOut,
      selected,
      scale: network.getScale(),
    };
  }

  function destroy() {
    observer.disconnect();
    network.destroy();
    root.remove();
  }

  // Kept on the element too, where browser tests find it.
  root.curator = { draw, select, fit, describe, locate, snapshot, destroy };
  return root.curator;
}
