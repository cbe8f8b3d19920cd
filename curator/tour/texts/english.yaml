name: English
separator: " "
types: {person: Person, company: Company, town: Town}
relations: {works: WORKS_FOR, based: BASED_IN, supplies: SUPPLIES, invested: INVESTED_IN}
names:
  mira: Mira Holt
  jonas: Jonas Reed
  tern: Tern Marine
  kelp: Kelp Works
  ferries: Bay Ferries
  skerry: Skerry Capital
  oban: Oban
  mallaig: Mallaig
documents: {profile: profile, news: news, visit: site-visit, blog: blog}
sentences:
  mira: Mira Holt works for Tern Marine.
  oban: Tern Marine is based in Oban.
  jonas: Jonas Reed works for Tern Marine.
  kelp: Tern Marine supplies Kelp Works.
  mira_again: Mira Holt leads design at Tern Marine.
  skerry: Skerry Capital invested in Tern Marine.
  oban_again: Tern Marine has its head office in Oban.
  ferries: Tern Marine supplies Bay Ferries.
  mallaig: Bay Ferries is based in Mallaig.
  rival: Mira Holt works for Bay Ferries.

steps:
  plan:
    - A plan comes first
    - Curator reads a company profile and plans the change. The picture is a preview, and the graph is still empty.
  execute:
    - Executing the plan
    - An operation writes the graph and then commits the document. Only now is revision 1 in force.
  second_source:
    - Two sources, one edge
    - A news story also says where Mira Holt works. That stays one edge, now backed by two documents.
  update_keep:
    - An update that keeps
    - The new profile no longer mentions Jonas Reed. By default his edge stays, marked stale, which means that no document states it now.
  update_delete:
    - An update that deletes
    - The next version drops Kelp Works. This time we ask for such edges to be removed, so it goes. Its node stays, since documents never delete nodes.
  failed_chunk:
    - The model fails on a chunk
    - A text is read in pieces, called chunks, and the model times out on the one about Oban. An incomplete reading gets no plan, so nothing changes.
  partial:
    - Taking a partial result
    - This time we accept what was read. The new customer is added, and Oban stays, since a partial result withdraws nothing.
  retry:
    - Trying again
    - The same text is sent once more. Only the failed chunk goes to the model, and the document is complete.
  retraction:
    - A retraction spares what is shared
    - The news story is withdrawn. The investment goes with it, but the profile still backs Mira Holt's job, so that edge is spared.
  late_message:
    - A late message meets the tombstone
    - A delayed copy of the story arrives. The retraction left a tombstone, a revision that says "withdrawn", so the copy is skipped.
  crash:
    - A crash
    - The process dies while it adds a report of a site visit.
  recovery:
    - Recovery
    - The plan was stored before anything was written. Recovery finishes it from where it stopped, with no model call.
  conflict:
    - A conflict
    - A blog gives Mira Holt another employer, and the schema allows only one. Both edges are marked disputed until a person decides.
crashes:
  PREPARED: The plan is stored, but neither the graph nor the document has changed.
  GRAPH_APPLIED: The graph already has the new edge, but the document is not on record yet.
  STATE_COMMITTED: The graph and the document are both written, but the operation is not marked as finished.

labels:
  result: Result
  result_asks: What did the model find?
  plan: Plan
  plan_asks: What would change?
  operation: Operation
  operation_asks: How far has the writing come?
  document: Document
  document_asks: Which version is in force?
  none: none
  complete: complete
  incomplete: incomplete
  unread: Nothing was read.
  found: "Facts: {facts}. Model calls: {calls}."
  failed: "Failed chunks: {failed}. Model calls: {calls}."
  unplanned: No plan was made.
  unchanged: Unchanged
  idle: There is nothing to do.
  unstarted: Nothing was written.
  PREPARED: The plan is stored.
  GRAPH_APPLIED: The graph is written.
  STATE_COMMITTED: The document is committed.
  COMPLETED: The graph and the document are written.
  unknown: "“{document}” is not on record."
  revision: "{document}, revision {revision}"
  partial: "{document}, revision {revision} (partial)"
  sources: "{count} sources"
  preview: "Preview: not yet in effect"
  half_done: "After the crash, before recovery"
  text: "The text of “{document}”"
  graph: Graph
  step: "Step {number} of {count}"
  next: Next
  back: Back
  restart: Start again
  crash_after: Crash after the stage
  title: Lifecycle tour
  about: Each step runs on the real engine, with a scripted model, in a throwaway workspace. Your own spaces are not touched.
  own: Now add your own documents
  prompt: Enter for the next step, b to go back, r to start again, q to quit
codes:
  INGESTION: add or update
  RETRACTION: retraction
  NO_OP: no change
  PREPARED: prepared
  GRAPH_APPLIED: graph written
  STATE_COMMITTED: committed
  COMPLETED: completed
  ACTIVE: in force
  RETRACTED: retracted
kinds: {added: Added, changed: Changed, kept: Supported, spared: Spared, stale: Stale, removed: Removed, disputed: Disputed}
