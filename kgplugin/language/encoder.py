"""Runs the embedding model, on the calling thread alone."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgplugin.language.models import embedder_folder, loading

WIDTH = 384
_TOKENS_A_BATCH = 512  # keeps the layers' outputs in the processor's cache

_loading = Lock()


def encode(phrases: Sequence[str]) -> NDArray[np.float32]:
    """The mean of each phrase's token vectors. Only its first 128 word pieces count."""
    with _loading:
        tokenizer, session = _model()
    pieces = [tokenizer.encode(phrase, padding=None).ids for phrase in phrases]
    # Padding would waste work and let a phrase's rounding depend on its neighbours.
    by_length: defaultdict[int, list[int]] = defaultdict(list)
    for row, ids in enumerate(pieces):
        by_length[len(ids)].append(row)
    vectors = np.empty((len(phrases), WIDTH), np.float32)
    for length, rows in by_length.items():
        step = _TOKENS_A_BATCH // length
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            tokens = np.array([pieces[row] for row in batch], np.int64)
            feed = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": 0 * tokens}
            vectors[batch] = session.run(None, feed)[0].mean(axis=1)
    return vectors


@cache
def _model() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    with loading(embedder_folder()) as folder:
        session = onnxruntime.InferenceSession(folder / "onnx" / "model.onnx", options, ["CPUExecutionProvider"])
        return Tokenizer.from_file(str(folder / "tokenizer.json")).compile(), session
