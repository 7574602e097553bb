"""Retrieval by a sentence encoder, alone or beside the lexical retriever. It needs the `dense` extra."""

import hashlib
import threading
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
from pydantic_core import to_json

from turnsmith.catalogs.catalog import Api, ApiCatalog
from turnsmith.catalogs.ranking import Retriever, Scores, blended
from turnsmith.catalogs.words import parameters_of, sentences, words
from turnsmith.core.cache import cache_home
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.extras import needs_extra

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LONGEST_TEXT = 400
TOOL_WEIGHT = 1.0
DENSE_WEIGHT = 0.5


def load_encoder(name: str) -> Any:
    """A sentence-transformers model, from the Hub or a folder. No code of its own is run."""
    with needs_extra("dense"):
        from sentence_transformers import SentenceTransformer
    try:
        return SentenceTransformer(name)
    except Exception as error:  # the Hub's client, its HTTP library and transformers each raise their own
        raise TurnsmithError(f"Cannot load the encoder {name}: {' '.join(str(error).split()):.300}") from None


def passage(api: Api) -> str:
    """An API as the encoder reads it."""
    tool, name, takes = (" ".join(words(text)) for text in (api.tool, api.name, " ".join(parameters_of(api))))
    about = " ".join((api.description or api.tool_description).split())[: LONGEST_TEXT - 100]
    return f"{tool}: {name}. {about} ({takes})"[:LONGEST_TEXT]


class Dense:
    """Cosine similarity to an API and to the middle of its tool. A catalog is encoded once, and kept on disk."""

    def __init__(self, catalog: ApiCatalog, encoder: str = ENCODER) -> None:
        self._model, self._lock = load_encoder(encoder), threading.Lock()
        self._vectors = self._encoded([passage(api) for api in catalog.apis])
        for positions in (positions for tools in catalog.tree.values() for positions in tools.values()):
            self._vectors[positions] += TOOL_WEIGHT * self._vectors[positions].mean(axis=0)
        self._vectors /= np.linalg.norm(self._vectors, axis=1, keepdims=True)

    def scores(self, query: str) -> Scores:
        """How well each API fits."""
        whole, *parts = self._encode([query, *sentences(query)]) @ self._vectors.T
        return blended(whole, parts)

    def _encode(self, texts: list[str]) -> Scores:
        with self._lock:  # its tokenizer has state
            return np.asarray(self._model.encode(texts, normalize_embeddings=True), np.float32)

    def _encoded(self, texts: list[str]) -> Scores:
        # The weights name the file, since a folder may be trained again.
        digest = hashlib.sha256(to_json([texts, repr(self._model)]))
        for weights in self._model.parameters():
            digest.update(weights.detach().float().cpu().numpy().tobytes())
        path = cache_home() / "vectors" / f"{digest.hexdigest()}.npy"
        if not path.exists():
            vectors = self._encode(texts)
            path.parent.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=path.parent, suffix=".partial", delete=False) as file:
                np.save(file, vectors)
            Path(file.name).replace(path)
        return np.asarray(np.load(path), np.float32)


@dataclass(frozen=True)
class Hybrid:
    """The sum of two retrievers' scores."""

    lexical: Retriever
    dense: Retriever

    def scores(self, query: str) -> Scores:
        """How well each API fits."""
        return self.lexical.scores(query) + np.float32(DENSE_WEIGHT) * self.dense.scores(query)
