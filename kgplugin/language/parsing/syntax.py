"""Tags and dependencies, from the weights of spaCy's pipeline."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, IS_SPACE, NORM, PREFIX, SHAPE, SPACY, SUFFIX, TAG
from spacy.language import Language
from spacy.tokens import Doc

from kgplugin.language.parsing.matrices import PANEL, Floats, in_panels, multiply
from kgplugin.language.parsing.network import WIDTH, WINOGRAD, add_activation, encode
from kgplugin.language.parsing.transitions import MOVES, attach

_FEATURES = [NORM, PREFIX, SUFFIX, SHAPE, SPACY, IS_SPACE]


class Syntax:
    def __init__(self, pipeline: Language) -> None:
        encoder, tagger, parser = (pipeline.get_pipe(name) for name in ("tok2vec", "tagger", "parser"))
        self._read_encoder(encoder)
        self._read_tagger(tagger)
        self._read_parser(parser)

    def _read_encoder(self, encoder: Any) -> None:
        maxouts = _layers(encoder, "maxout")
        weights = [layer.get_param("W").T.reshape(layer.get_dim("nI"), -1) for layer in maxouts]
        layers = [
            np.vstack([maxout.get_param("b").T, norm.get_param("G"), norm.get_param("b")])
            for maxout, norm in zip(maxouts, _layers(encoder, "layernorm"), strict=True)
        ]
        self._words = _WordVectors(_layers(encoder, "hashembed"), in_panels(weights[0]), np.array(layers[0], order="C"))
        filters = np.einsum("pt,ltio->ilpo", WINOGRAD, np.reshape(weights[1:], (len(weights) - 1, 3, WIDTH, -1)))
        self._filters = in_panels(filters.reshape(WIDTH, -1)).reshape(*filters.shape[1:3], -1, WIDTH, PANEL)
        self._layers = np.array(layers[1:], order="C")

    def _read_tagger(self, tagger: Any) -> None:
        (softmax,) = _layers(tagger, "softmax")
        self._tagger, self._tag_bias = in_panels(softmax.get_param("W").T), softmax.get_param("b")
        self._tags = np.array([tagger.vocab.strings.add(tag) for tag in tagger.labels], np.uint64)

    def _read_parser(self, parser: Any) -> None:
        inputs, lower, upper = parser.model.layers
        narrowing = inputs.layers[-1]
        self._narrowing = in_panels(narrowing.get_param("W").T)
        self._narrowing_bias = narrowing.get_param("b")
        self._lower = in_panels(lower.get_param("W").transpose(3, 0, 2, 1).reshape(lower.get_dim("nI"), -1))
        self._lower_bias = lower.get_param("b").T.flatten()
        self._no_token = lower.get_param("pad").transpose(0, 1, 3, 2).flatten()
        self._upper, self._upper_bias = in_panels(upper.get_param("W").T), upper.get_param("b").copy()
        self._moves = np.array([MOVES.index(name[0]) for name in parser.move_names], np.int64)
        labels = [*(name[2:] for name in parser.move_names), "ROOT"]
        self._labels = np.array([parser.vocab.strings.add(label) for label in labels], np.uint64)
        self._is_lifted = np.array(["||" in label for label in labels])
        self._lower_lifted_arcs = parser.postprocesses

    def annotate(self, docs: Sequence[Doc]) -> None:
        """Sets tags, heads, labels and sentences. No document may be empty."""
        for doc, words in zip(docs, self._words(docs), strict=True):
            tokens = encode(words, self._filters, self._layers)
            tags = _affine(tokens, self._tagger, self._tag_bias).argmax(axis=1)
            features = np.empty((len(tokens) + 1, len(self._lower) * PANEL), np.float32)
            multiply(_affine(tokens, self._narrowing, self._narrowing_bias), self._lower, features)
            features[-1, : len(self._no_token)] = self._no_token
            heads, actions = attach(features, self._lower_bias, self._upper, self._upper_bias, self._moves)
            columns: Any = np.array([self._tags[tags], heads.astype(np.uint64), self._labels[actions]]).T
            doc.from_array([TAG, HEAD, DEP], columns)
            if self._is_lifted[actions].any():  # the parser gives crossing arcs as marked ones that do not cross
                for lower in self._lower_lifted_arcs:
                    lower(doc)


class _WordVectors:
    """The first layer sees no context, so it is computed once for each word."""

    def __init__(self, tables: Sequence[Any], weights: Floats, layer: Floats) -> None:
        self._tables, self._weights, self._layer = tables, weights, layer
        self._rows: dict[bytes, int] = {}
        self._vectors = np.zeros((0, WIDTH), np.float32)

    def __call__(self, docs: Sequence[Doc]) -> list[Floats]:
        features = np.concatenate([doc.to_array(_FEATURES) for doc in docs])
        rows, known = self._rows, len(self._rows)
        keys = features.view(f"V{features[0].nbytes}").ravel().tolist()
        found = np.array([rows.setdefault(key, len(rows)) for key in keys])
        if len(rows) > known:
            new = np.empty((len(rows) - known, len(_FEATURES)), np.uint64)
            new[found[found >= known] - known] = features[found >= known]
            self._add(new, known)
        return np.split(self._vectors[found], np.cumsum([len(doc) for doc in docs[:-1]], dtype=int))

    def _add(self, features: NDArray[np.uint64], start: int) -> None:
        if (end := start + len(features)) > len(self._vectors):
            self._vectors = np.pad(self._vectors[:start], ((0, end), (0, 0)))
        embedded = np.hstack([table.predict(column) for table, column in zip(self._tables, features.T, strict=True)])
        add_activation(_product(embedded, self._weights), self._layer, self._vectors[start:end], len(features))


def _layers(component: Any, name: str) -> list[Any]:
    return [layer for layer in component.model.walk(order="dfs_pre") if layer.name == name]


def _product(rows: Floats, panels: Floats) -> Floats:
    out = np.empty((len(rows), len(panels) * PANEL), np.float32)
    multiply(rows, panels, out)
    return out


def _affine(rows: Floats, panels: Floats, bias: Floats) -> Floats:
    return _product(rows, panels)[:, : len(bias)] + bias
