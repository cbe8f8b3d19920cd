// Finds places for new nodes and never moves a node that has one.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const LEAST_GAP = 90;

/** Gives every node without a place a first one: a tree that fans out from the placed nodes, or from each hub. */
function seed(picture, places) {
  const neighbours = new Map(picture.nodes.map((node) => [node.id, []]));
  for (const { from, to } of picture.edges) {
    neighbours.get(from).push(to);
    neighbours.get(to).push(from);
  }
  const ids = [...neighbours.keys()].sort((a, b) => neighbours.get(b).length - neighbours.get(a).length);
  let count = ids.filter((id) => places.has(id)).length;
  const spread = (queue) => {
    for (const { id, heading, width } of queue) {
      const children = [...new Set(neighbours.get(id))].filter((other) => !places.has(other));
      const { x, y } = places.get(id);
      children.forEach((child, index) => {
        // Forces cannot bend a perfectly straight row of nodes, so each starts a little off its line.
        const angle = heading + width * ((index + 0.5) / children.length - 0.5) + 0.3 * Math.sin(count * GOLDEN_ANGLE);
        places.set(child, { x: x + 160 * Math.cos(angle), y: y + 160 * Math.sin(angle) });
        queue.push({ id: child, heading: angle, width: Math.min(2.2, (1.5 * width) / children.length) });
        count++;
      });
    }
  };
  const outwards = (id) => ({ id, heading: Math.atan2(places.get(id).y, places.get(id).x), width: 2.5 });
  spread(ids.filter((id) => places.has(id)).map(outwards));
  let islands = 0;
  for (const id of ids) {
    if (places.has(id)) continue;
    const radius = 130 * Math.sqrt(count++);
    const heading = GOLDEN_ANGLE * islands++;
    places.set(id, { x: radius * Math.cos(heading), y: radius * Math.sin(heading) });
    spread([{ id, heading, width: 2 * Math.PI }]);
  }
}

/** The nearest point to `wanted` that is clear of all the `taken` ones. */
function clearOf(taken, wanted) {
  for (let step = 0; ; step++) {
    const [radius, angle] = [20 * Math.sqrt(step), step * GOLDEN_ANGLE];
    const [x, y] = [wanted.x + radius * Math.cos(angle), wanted.y + radius * Math.sin(angle)];
    if (taken.every((other) => (other.x - x) ** 2 + (other.y - y) ** 2 >= LEAST_GAP ** 2)) return { x, y };
  }
}

/** Runs vis-network's physics at once and out of sight. Its own stabilize() paints and waits between batches. */
function settle({ physics }, size) {
  physics.updatePhysicsData();
  for (let step = size > 100 ? 100 : 300; step > 0; step--) {
    physics.stabilized = false;
    physics.physicsTick();
  }
  physics.stabilized = true;
}

/** Turns and stretches a whole layout so that its long side lies along the stage's, and spare room is used. */
function orient(points, width, height) {
  const aspect = width / height;
  const sum = (term) => points.reduce((total, point) => total + term(point), 0);
  const centre = { x: sum((p) => p.x) / points.length, y: sum((p) => p.y) / points.length };
  for (const p of points) Object.assign(p, { x: p.x - centre.x, y: p.y - centre.y });
  const axis = Math.atan2(2 * sum((p) => p.x * p.y), sum((p) => p.x ** 2 - p.y ** 2)) / 2;
  const turn = (aspect < 1 ? Math.PI / 2 : 0) - axis;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  for (const p of points) Object.assign(p, { x: p.x * cos - p.y * sin, y: p.x * sin + p.y * cos });
  const shape = Math.sqrt((sum((p) => p.x ** 2) + 1) / (sum((p) => p.y ** 2) + 1));
  const stretch = Math.min(Math.max(aspect / shape, 1), 1.5) ** 0.5;
  for (const p of points) Object.assign(p, { x: p.x * stretch, y: p.y / Math.sqrt(stretch) });
  const extent = (axis) => Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis])) + 1;
  // A layout that is too tall will be shown smaller, which leaves more room at its sides.
  const shrink = Math.min((height - 130) / extent("y"), 1);
  for (const [axis, room] of [["x", (width - 200) / shrink], ["y", height - 130]]) {
    const growth = Math.min(Math.max(room / extent(axis), 1), 1.4);
    for (const p of points) p[axis] *= growth;
  }
}
