// Forms, made from the schema. The server's validator is the only judge; its message goes beside the field.

const PLACEHOLDERS = { date: "2024, 2024-05 or 2024-05-31", integer: "A whole number", number: "A number", list: "One on each line" };

const input = (value = "", more = {}, tag = "input") => Object.assign(element(tag), { value, autocomplete: "off", ...more });

function menu(names, value, made = element("select")) {
  made.replaceChildren(...names.map((name) => new Option(name, name)));
  if (names.includes(value)) made.value = value;
  return made;
}

function field(name, label, control, help = "") {
  const made = element("label", "field", element("span", "", label), control, element("small", "muted", help), element("small", "error"));
  control.ariaLabel = label;
  made.dataset.name = name;
  return made;
}

/** The fields of a type's properties. What was typed survives a change of type. */
function propertyFields(given = {}) {
  const root = element("div", "fields");
  const typed = new Map(Object.entries(given).map(([name, value]) => [name, Array.isArray(value) ? value.join("\n") : String(value ?? "")]));
  let current = [];
  return {
    root,
    show(definitions = {}) {
      current = Object.entries(definitions);
      root.replaceChildren(...current.map(([name, { type, required, description }]) => {
        const value = typed.get(name);
        const control = type === "boolean" ? menu(["", "true", "false"], value) : input(value, { placeholder: PLACEHOLDERS[type] ?? "" }, type === "list" ? "textarea" : "input");
        control.oninput = () => typed.set(name, control.value);
        return field(`property:${name}`, required ? `${name} (required)` : name, control, description);
      }));
    },
    values: () => Object.fromEntries(current.flatMap(([name, { type }]) => {
      const text = typed.get(name) ?? "";
      if (!text.trim()) return [];
      // An untouched value goes back as it came, so that it is not taken for the reviewer's own.
      if (text === String(given[name])) return [[name, given[name]]];
      return [[name, type === "list" ? text.split("\n").filter((line) => line.trim()) : text]];
    })),
  };
}

function formPane(bench, { close, select, words: selectedWords }) {
  const root = element("div", "sheet");
  const kinds = (part) => new Map(bench.data.schema[part]);
  const entities = () => bench.data.items.filter((item) => item.sort === "entity" && item.state === "in");
  const differs = (one, other = {}) => Object.keys({ ...one, ...other }).some((name) => JSON.stringify(one[name]) !== JSON.stringify(other[name]));

  /** `request` gives what to send, or nothing if nothing was changed. */
  function open(title, parts, { submit = "Save", request, item, aside = "" }) {
    const general = element("div", "error general");
    const save = Object.assign(element("button", "primary", submit), { type: "submit", hidden: !request });
    const form = element("form", "", element("header", "", element("h2", "", title), aside), element("div", "fields scroll", ...parts), general, element("div", "actions", save, button("Cancel", close, { key: "Esc" })));
    const answered = ({ error, field: name, made }) => {
      save.disabled = false;
      if (!form.isConnected) return (bench.notice = error);
      if (!error) {
        close();
        const touched = bench.data.items.find(({ decisions }) => decisions?.some(({ id }) => made?.includes(id)));
        return (item || touched) && select((item ?? touched).id);
      }
      const fields = [...form.querySelectorAll(".field")];
      const at = [`property:${name}`, name].map((wanted) => fields.find(({ dataset }) => dataset.name === wanted)).find(Boolean);
      (at?.querySelector(".error") ?? general).textContent = at ? error.replace(/^Cannot .*?: /, "") : error;
      at?.children[1].focus();
    };
    form.send = (asked) => {
      if (save.disabled) return;
      if (!asked) return close();
      for (const message of form.querySelectorAll(".error")) message.textContent = "";
      save.disabled = true;
      if (asked.patch) bench.edit(asked, item?.id, { then: answered, quiet: true });
      else bench.ask(asked, { then: answered, quiet: true });
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      if (request) form.send(request());
    };
    // Streamlit cannot see that the keys go into a field, and would take R and C for its own shortcuts.
    form.onkeydown = (event) => {
      event.stopPropagation();
      if (event.isComposing) return;
      if (event.key === "Escape") close();
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target.tagName === "SELECT")) form.requestSubmit();
    };
    root.replaceChildren(form);
    form.querySelector("input, select, textarea, .actions button:not([hidden])").focus();
    return form;
  }

  const patch = (part, change) => ({ do: "patch", patch: { [part]: [change] } });

  /** A first guess at a new fact: the entities that the words name, and a relation that they hint at. */
  function guess(quote) {
    const lower = quote.toLowerCase();
    const placed = entities().map((entity) => [lower.indexOf(entity.name.toLowerCase()), entity]).filter(([at]) => at >= 0);
    placed.sort(([a, one], [b, other]) => a - b || other.name.length - one.name.length);
    const apart = placed.filter(([at], n) => !n || at >= placed[n - 1][0] + placed[n - 1][1].name.length);
    // One known name late in the words is more likely their object.
    if (apart.length === 1 && apart[0][0] > 0) apart.unshift([]);
    const [first, second] = apart.map(([, entity]) => entity);
    const score = ([, { source, target, phrases }]) => 3 * phrases.some((phrase) => lower.includes(phrase.toLowerCase())) + source.includes(first?.type) + target.includes(second?.type);
    const [type, kind] = bench.data.schema.relations.toSorted((a, b) => score(b) - score(a))[0] ?? [];
    const [source, target] = !kind?.source.includes(first?.type) && kind?.target.includes(first?.type) ? [second, first] : [first, second];
    return { quote, type, source: source?.name, target: target?.name, ends: [source?.type, target?.type] };
  }

  function fact(item, quote = "") {
    const from = item ?? guess(quote);
    const relations = kinds("relations");
    const type = menu([...relations.keys()], from.type);
    const words = input(from.quote, { required: !item, rows: 2 }, "textarea");
    const properties = propertyFields(from.properties);
    const ends = ["source", "target"].map((end, at) => {
      const names = Object.assign(element("datalist"), { id: `${end}-names` });
      const name = input(from[end], { required: true });
      name.setAttribute("list", names.id);
      const kind = element("select");
      name.onchange = () => (kind.value = entities().find((entity) => entity.name === name.value && relations.get(type.value)[end].includes(entity.type))?.type ?? kind.value);
      const label = at ? "To" : "From";
      return { end, name, kind, names, first: from.ends[at], row: element("div", "pair", field(end, label, name), field("", `${label} type`, kind), names) };
    });
    const follow = () => {
      const relation = relations.get(type.value);
      for (const { end, kind, names, first } of ends) {
        menu(relation?.[end] ?? [], kind.value || first, kind);
        names.replaceChildren(...entities().filter((entity) => relation?.[end].includes(entity.type)).map((entity) => new Option(entity.name)));
      }
      properties.show(relation?.properties);
    };
    type.onchange = follow;
    follow();
    const swap = () => {
      const [names, types] = [ends.map(({ name }) => name.value), ends.map(({ kind }) => kind.value)];
      ends.forEach(({ name, kind, end }, at) => {
        name.value = names[1 - at];
        menu(relations.get(type.value)[end], types[1 - at], kind);
      });
    };
    const take = button("Use the words selected in the text", () => (words.value = selectedWords() || words.value), { className: "link" });
    take.onmousedown = (event) => event.preventDefault();
    const request = () => {
      const [source, target] = ends.map(({ name, kind }) => ({ type: kind.value, name: name.value.trim() }));
      const now = { type: type.value, source, target, properties: properties.values(), quote: words.value };
      if (!item) return patch("add_relations", now);
      const changed = {
        type: now.type !== item.type,
        source: differs(source, { type: item.ends[0], name: item.source }),
        target: differs(target, { type: item.ends[1], name: item.target }),
        properties: differs(now.properties, item.properties),
        quote: now.quote !== (item.quote ?? "").replace(/\r\n?/g, "\n"),
      };
      const edits = Object.entries(now).filter(([name]) => changed[name]);
      return edits.length && patch("edit_relations", { relation: item.key, ...Object.fromEntries(edits) });
    };
    const parts = [ends[0].row, field("type", "Relation", type), ends[1].row, button("Swap From and To", swap, { className: "link" }), properties.root, field("quote", "Quote", words), take];
    if (item?.reason) parts.unshift(element("div", "warning", item.reason));
    const aside = item ? "" : button("Add an entity instead", () => entity(null, words.value), { className: "link" });
    open(item ? "Edit the fact" : "Add a fact", parts, { submit: item ? "Save" : "Add", request, item, aside });
  }

  function entity(item, quote = "") {
    const name = input(item?.name ?? quote, { required: true });
    const type = menu([...kinds("entities").keys()], item?.type);
    const properties = propertyFields(item?.properties);
    (type.onchange = () => properties.show(kinds("entities").get(type.value).properties))();
    const aliases = (item?.aliases ?? []).map((alias) => input(alias, { type: "checkbox", checked: true }));
    const request = () => {
      const now = { name: name.value, type: type.value, properties: properties.values() };
      if (!item) return patch("add_entities", { ...now, quote: quote || null });
      now.drop_aliases = aliases.filter(({ checked }) => !checked).map(({ value }) => value);
      const changed = { name: now.name !== item.name, type: now.type !== item.type, properties: differs(now.properties, item.properties), drop_aliases: now.drop_aliases.length };
      const edits = Object.entries(now).filter(([part]) => changed[part]);
      return edits.length && patch("edit_entities", { entity: item.key, ...Object.fromEntries(edits) });
    };
    const parts = [field("name", "Name", name), field("type", "Type", type), properties.root, ...aliases.map((box) => element("label", "", box, ` Also called ${box.value}`))];
    if (item?.reason) parts.unshift(element("div", "warning", item.reason));
    open(item ? "Edit the entity" : "Add an entity", parts, { submit: item ? "Save" : "Add", request, item });
  }

  function bind(item) {
    const search = input(item.name, { type: "search" });
    const found = element("div", "fields");
    const choose = (how) => () => form.send(patch("edit_entities", { entity: item.key, ...how }));
    const near = (item.matches ?? []).map((id) => bench.data.cards[id]).filter(Boolean);
    let timer;
    const look = () => {
      const text = search.value;
      const then = ({ cards = [] }) => {
        if (text !== search.value) return;
        const all = new Map([...cards, ...near].map((card) => [card.id, card]));
        found.replaceChildren(...[...all.values()].map((card) => nodeCard(card, button("It is this one", choose({ bind: card.id })))));
        if (!all.size) found.append(element("p", "muted", `No ${item.type} in the graph has that in its name. Try a part of the name. To join it with another new entity of this text, edit it and give it the same name.`));
      };
      bench.ask({ do: "search", text, type: item.type }, { then });
    };
    search.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(look, 200);
    };
    const apart = button("None of these: it is a new node, even if one has its name", choose({ apart: true }), { className: "link" });
    const form = open(`Which node is ${item.name}?`, [field("bind", `Search the ${item.type} nodes`, search), found, apart], { item });
    search.select();
    look();
  }

  function verdictForm(title, help, submit, verb) {
    const reason = input();
    open(title, [element("p", "muted", help), field("reason", "Reason (optional)", reason)], { submit, request: () => ({ do: verb, reason: reason.value }) });
  }

  function events() {
    const lines = bench.data.events.toReversed().map(({ at, action, by, reason, version }) => element("div", "", element("b", "", `${version}. ${action}`), element("span", "muted", ` ${by} ${at}`), reason ? element("div", "", reason) : ""));
    open("History of this task", lines, {});
  }

  return {
    root,
    fact,
    entity,
    bind,
    events,
    reject: () => verdictForm("Reject the whole plan", "Nothing is written to the graph. A rejected text is skipped until it changes.", "Reject the plan", "reject"),
    requestChanges: () => verdictForm("Request changes", "The task stays in the queue, with your note, until it is edited or a new version arrives.", "Request changes", "request_changes"),
  };
}
