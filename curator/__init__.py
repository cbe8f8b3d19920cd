"""Curator: version control for a knowledge graph."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .extraction.llm.extractor import LlmExtractor as LlmExtractor
    from .extraction.llm.prompt import JsonPrompt as JsonPrompt
    from .extraction.local.extractor import LocalExtractor as LocalExtractor
    from .extraction.pipeline import Pipeline as Pipeline
    from .extraction.rules.extractor import RulesExtractor as RulesExtractor
    from .extraction.validation import SchemaValidator as SchemaValidator
    from .model.candidates import Candidates as Candidates
    from .model.candidates import EntityCandidate as EntityCandidate
    from .model.candidates import Issue as Issue
    from .model.candidates import Passage as Passage
    from .model.candidates import RelationCandidate as RelationCandidate
    from .model.document import Chunk as Chunk
    from .model.document import Document as Document
    from .model.errors import ChunkError as ChunkError
    from .model.errors import CuratorError as CuratorError
    from .model.errors import DocumentError as DocumentError
    from .model.errors import ExtractionError as ExtractionError
    from .model.errors import GraphError as GraphError
    from .model.errors import InputError as InputError
    from .model.errors import LateError as LateError
    from .model.errors import LockError as LockError
    from .model.errors import ModelAccessError as ModelAccessError
    from .model.errors import NotFoundError as NotFoundError
    from .model.errors import OutdatedError as OutdatedError
    from .model.errors import PatchError as PatchError
    from .model.errors import RefusedError as RefusedError
    from .model.errors import SchemaError as SchemaError
    from .model.errors import StorageError as StorageError
    from .model.extraction import Extraction as Extraction
    from .model.extraction import Identity as Identity
    from .model.extraction import Statement as Statement
    from .model.graph import Edge as Edge
    from .model.graph import EdgeKey as EdgeKey
    from .model.graph import Mutation as Mutation
    from .model.graph import Node as Node
    from .model.options import Options as Options
    from .model.plan import Plan as Plan
    from .model.plan import Result as Result
    from .model.plan import Results as Results
    from .model.progress import Progress as Progress
    from .model.review import Patch as Patch
    from .model.review import Task as Task
    from .model.schema import Schema as Schema
    from .model.variant import Variant as Variant
    from .oneshot import extract as extract
    from .space import Space as Space
    from .workspace import Workspace as Workspace
    from .workspace import open as open

# A name is imported on first use, so that `curator --help` need not load the engine.
_HOMES = {
    "extraction.llm.extractor": "LlmExtractor",
    "extraction.llm.prompt": "JsonPrompt",
    "extraction.local.extractor": "LocalExtractor",
    "extraction.pipeline": "Pipeline",
    "extraction.rules.extractor": "RulesExtractor",
    "extraction.validation": "SchemaValidator",
    "model.candidates": "Candidates EntityCandidate Issue Passage RelationCandidate",
    "model.document": "Chunk Document",
    "model.errors": "ChunkError CuratorError DocumentError ExtractionError GraphError InputError LateError LockError "
    "ModelAccessError NotFoundError OutdatedError PatchError RefusedError SchemaError StorageError",
    "model.extraction": "Extraction Identity Statement",
    "model.graph": "Edge EdgeKey Mutation Node",
    "model.options": "Options",
    "model.plan": "Plan Result Results",
    "model.progress": "Progress",
    "model.review": "Patch Task",
    "model.schema": "Schema",
    "model.variant": "Variant",
    "oneshot": "extract",
    "space": "Space",
    "workspace": "Workspace open",
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
