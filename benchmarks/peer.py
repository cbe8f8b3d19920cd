"""LlamaIndex's PropertyGraphIndex doing the same jobs, saved to disk after each call as Curator's work is."""

import asyncio
import json
from typing import Literal

from llama_index.core import Document, PropertyGraphIndex
from llama_index.core.embeddings import MockEmbedding
from llama_index.core.indices.property_graph import SchemaLLMPathExtractor
from llama_index.core.llms import CompletionResponse, CustomLLM, LLMMetadata

from . import corpus


class Peer:
    def __init__(self, folder, latency=0.0, embedding=True):
        """By default it embeds what it stores, here with an instant mock. Curator has no such step."""
        self.folder, self.prompt_characters, self.calls = folder, 0, 0
        peer = self

        class Model(CustomLLM):
            """Like Curator's, it takes a prompt and gives JSON text. The prompt holds the response schema."""

            @property
            def metadata(self):
                return LLMMetadata(context_window=128_000)

            def complete(self, prompt, formatted=False, **_):
                peer.calls += 1
                peer.prompt_characters += len(prompt)
                triplets = [
                    {"subject": {"name": s, "type": st}, "relation": {"type": r}, "object": {"name": t, "type": tt}}
                    for s, st, r, t, tt, _ in corpus.facts(prompt)
                ]
                return CompletionResponse(text=json.dumps({"triplets": triplets}))

            async def acomplete(self, prompt, formatted=False, **_):
                if latency:
                    await asyncio.sleep(latency)
                return self.complete(prompt)

            def stream_complete(self, prompt, formatted=False, **_):
                yield self.complete(prompt)

        extractor = SchemaLLMPathExtractor(
            llm=Model(),
            possible_entities=Literal[tuple(corpus.SCHEMA["entities"])],
            possible_relations=Literal[tuple(corpus.SCHEMA["relations"])],
            kg_validation_schema=list(corpus.KINDS.values()),
            max_triplets_per_chunk=50,
            raise_on_error=True,
        )
        # Its default chunks, of 1,024 tokens, hold one whole document, as Curator's do at 4,000 characters.
        self.parts = {"llm": Model(), "kg_extractors": [extractor], "embed_kg_nodes": embedding}
        self.parts["embed_model"] = MockEmbedding(embed_dim=1)
        self.index = None

    def load(self, texts):
        documents = [Document(doc_id=id, text=text) for id, text in texts.items()]
        self.index = PropertyGraphIndex.from_documents(documents, **self.parts)
        self._save()

    def add(self, id, text):
        self.index.insert(Document(doc_id=id, text=text))
        self._save()

    def update(self, id, text):
        self.index.update_ref_doc(Document(doc_id=id, text=text))
        self._save()

    def retract(self, id):
        self.index.delete_ref_doc(id, delete_from_docstore=True)
        self._save()

    def edges(self):
        return len(self.index.property_graph_store.graph.relations)

    def _save(self):
        self.index.storage_context.persist(self.folder)
