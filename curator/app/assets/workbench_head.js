// The task's name, the sentence on what accepting it will do, and whatever stands in the way.

const LARGEST_PATCH = 10 << 20;
const STATUS_WORDS = { CHANGES_REQUESTED: "Changes requested", EXECUTING: "Interrupted", FAILED: "Failed", COMPLETED: "Accepted", REJECTED: "Rejected", ARCHIVED: "Archived" };

function headPane(bench, { forms }) {
  const [name, saving, bar, banners] = [element("div", "name"), element("span", "saving"), element("div", "bar"), element("div", "banners")];
  saving.role = banners.role = "status";
  const picker = input("", { type: "file", accept: ".json,.yaml,.yml", hidden: true, onchange: upload });
  const root = element("div", "head", element("div", "top", name, saving), bar, banners, picker);
  const once = (verb, more) => () => bench.askOnce({ do: verb, ...more });
  const go = (to) => once("go", { to });
  const next = () => go(bench.data.waiting ? "next" : "queue")();
  const same = "The schema and the extractor are the same as when this was read, so nothing changed.";
  function readAgain(label, className = "") {
    const reading = bench.awaits("retry");
    const ask = () => bench.askOnce({ do: "retry" }, { then: (answer) => answer.same && bench.tell(same) });
    const title = `Reads the text with the present schema and extractor, and keeps your edits. ${bench.data.destination}`;
    return button(reading ? "Reading…" : label, ask, { className, title, disabled: reading });
  }

  function obstacle() {
    const { outdated, unread, ambiguous, partial } = bench.data;
    if (outdated) return "Refresh the plan first.";
    if (unread && !partial) return "Retry the unread part, or go on without it.";
    return ambiguous && !partial ? "Say first which node each ambiguous name is." : "";
  }

  function accept() {
    if (forms.root.firstChild) bench.tell("Save or cancel the open form first.");
    else if (bench.data.open && obstacle()) bench.tell(obstacle());
    else if (bench.data.open) bench.askOnce({ do: "accept" });
  }

  function download() {
    const then = ({ text }) => {
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      Object.assign(element("a"), { href, download: `patch-${bench.data.task}.json` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 10_000);
    };
    bench.askOnce({ do: "download" }, { then });
  }

  function upload() {
    const [file] = picker.files;
    if (file.size > LARGEST_PATCH) {
      bench.tell(`${file.name} is larger than the limit of ${LARGEST_PATCH >> 20} MB. Check that it is the patch file.`);
    } else {
      const reader = new FileReader();
      reader.onload = () => bench.edit({ do: "upload", name: file.name, bytes: reader.result.split(",")[1] ?? "" });
      reader.readAsDataURL(file);
    }
    picker.value = "";
  }

  function more() {
    const { open, editable, readable, status } = bench.data;
    const entries = [
      editable && button("Add a fact", () => forms.fact(null), { key: "F" }),
      readable && readAgain("Read the text again"),
      editable && button("Download edits as a patch file", download),
      editable && button("Apply a patch file", () => picker.click()),
      open && button("Request changes", forms.requestChanges),
      ["COMPLETED", "REJECTED"].includes(status) && button("Archive", once("archive")),
      button("History of this task", forms.events),
    ];
    const made = element("details", "more", element("summary", "", "More"), element("div", "menu", ...entries.filter(Boolean)));
    made.lastChild.addEventListener("click", () => (made.open = false));
    return made;
  }

  const banner = (tone, words, ...actions) => element("div", `note ${tone}`, element("div", "", ...[words].flat()), ...actions.filter(Boolean));

  function notes() {
    const { open, status, outdated, unread, ambiguous, partial, outcome, events, readable, factless, destination } = bench.data;
    const last = events.at(-1);
    const goOn = (label) => !partial && button(label, once("patch", { patch: { allow_errors: true } }));
    return [
      bench.notice && banner("bad", bench.notice, button("Dismiss", () => bench.tell(null))),
      outdated && banner("warn", `This plan is out of date. ${outdated}`, button("Refresh the plan", once("refresh"), { className: "primary" }), readable && !factless && readAgain("Read again")),
      factless && banner("info", [factless, element("div", "muted", `If facts were missed, select their words in the text, or change the Schema or the extractor in Settings and read again. ${destination}`)], readAgain("Read again")),
      open && unread && banner(
        "warn",
        `${plural(unread.chunks, "part")} of the text could not be read: ${unread.cause}${partial ? " You chose to go on with the rest." : ""}`,
        readAgain("Retry", partial ? "" : "primary"),
        goOn("Go on with the rest"),
      ),
      open && ambiguous && banner("warn", `${plural(ambiguous, "name")} could mean several nodes. ${partial ? "What is not settled will be left out." : "Say which in the list."}`, goOn("Leave them out")),
      status === "CHANGES_REQUESTED" && banner("info", events.filter(({ action }) => action === "request changes").slice(-1).map(({ by, reason }) => `${by} requested changes${reason ? `: ${reason}` : "."}`)),
      ["FAILED", "EXECUTING"].includes(status) && banner("bad", `The plan was accepted, but is not yet fully written. ${last.reason} To give it up, abandon it in Operations.`, button("Resume", once("resume"), { className: "primary" })),
      outcome?.surprises.length && banner("warn", [element("b", "", "The graph had changed since the preview, so some things went otherwise:"), ...outcome.surprises.map((line) => element("div", "", line))]),
    ];
  }

  function sentence() {
    const { open, summary, note, outcome, events } = bench.data;
    const said = (lead, words) => element("div", "sentence", element("span", "muted", lead), " ", element("b", "", words));
    const done = events.findLast(({ status }) => status === "COMPLETED");
    const refusal = events.findLast(({ status }) => status === "REJECTED");
    if (done) return said("Accepted, and now in the graph:", outcome?.message ?? done.reason);
    if (refusal) return said(`Rejected by ${refusal.by}${refusal.reason ? ` (${refusal.reason})` : ""}.`, "Nothing was written.");
    return said(open ? "If you accept:" : "When it is finished:", [note, summary].join(" ").trim());
  }

  function draw() {
    const { title, purpose, status, open, waiting, version, outdated } = bench.data;
    const writing = bench.pending.some(({ request }) => !["search", "download", "go"].includes(request.do));
    saving.textContent = writing ? "Saving…" : open && bench.data.last ? "Edits saved" : "";
    root.dataset.saving = writing;
    root.dataset.status = status;
    refill(name, [title, purpose, status], () => [
      button("← Queue", go("queue"), { className: "link" }),
      Object.assign(element("h1", "", title), { title }),
      element("span", "tag", purpose),
      status in STATUS_WORDS && element("span", "tag", STATUS_WORDS[status]),
    ]);
    const accepting = bench.awaits("accept");
    refill(bar, [status, bench.data.summary, bench.data.outcome, obstacle(), accepting, waiting, bench.awaits("retry")], () => [
      sentence(),
      more(),
      ...(open
        ? [button("Reject plan", forms.reject), button(accepting ? "Accepting…" : "Accept", accept, { key: "Ctrl ↵", className: "primary", disabled: accepting || !!obstacle(), title: obstacle() })]
        : [button("See the graph", go("graph")), button(waiting ? `Next task (${waiting} waiting)` : "Back to the queue", next, { key: "N", className: "primary" })]),
    ]);
    refill(banners, [bench.notice, status, outdated, bench.data.factless, bench.data.unread, bench.data.ambiguous, bench.data.partial, bench.awaits("retry"), bench.data.outcome, open ? 0 : version], notes);
  }

  return { root, draw, accept, next, closeMenu: (path) => bar.querySelectorAll("details[open]").forEach((made) => (made.open = path.includes(made))) };
}
