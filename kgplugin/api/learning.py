"""`learn`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from kgplugin.api.classifying import SeedSource
from kgplugin.api.display import Printed, Tree
from kgplugin.api.exporting import Exporting
from kgplugin.api.querying import class_tree
from kgplugin.api.workspace import PathLike
from kgplugin.export.formats import format_of
from kgplugin.export.views import Selection
from kgplugin.results.loading import load_decisions
from kgplugin.results.ontology import Ontology, ontology_lines
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.store.catalogue import Run, review_graph

if TYPE_CHECKING:
    from kgplugin.learning.topics.tree import Topic


@dataclass(frozen=True, repr=False)
class Learned(Printed):
    run: Run
    classes: Tree  # with their individuals
    topics: Tree
    absent_seeds: list[str]

    def __str__(self) -> str:
        trees = self.classes.outline(depth=2, width=4), self.topics.outline(depth=2, width=4)
        legend = "The largest branches, with the number of terms below each. Topics are no is-a hierarchy."
        return "\n\n".join([f"{self._summary()}\n{legend}", *trees])

    def _repr_html_(self) -> str:
        return f"<p>{self._summary()}</p>{self.classes.html()}{self.topics.html()}"

    def _summary(self) -> str:
        counts = (f"{count:,} {name}" for name, count in self.run.figures.items() if isinstance(count, int))
        return f"Run {self.run.id}: {', '.join(counts)}."


class Learning(Exporting):
    def learn(
        self,
        *docs: PathLike,
        output: PathLike | None = None,
        seed_terms: Sequence[str] = (),
        hops: int | None = None,
        seeds: PathLike | Mapping[str, Sequence[str]] | None = None,
        ontology: PathLike | None = None,
        concepts: Sequence[str] = (),
        background: Sequence[PathLike] = (),
        model: Literal["default", "published"] = "default",
        max_depth: int | None = None,
        sweeps: int | None = None,
        min_count: int | None = None,
        random_seed: int = 0,
        min_confidence: float = 0.0,
        base_iri: str | None = None,
    ) -> Learned:
        """Learn a topic tree and an ontology from these documents, or else from the whole corpus, as a new run.

        Args:
            output: Where to export the ontology, with `min_confidence` and `base_iri` as in `export`.
            seed_terms: Keep only what is at most `hops` relations away from these terms.
            seeds, ontology, concepts: Core concepts, as in `classify`. Each gets a topic tree of its own.
            background: OWL or SKOS files whose links and synonyms count as known.
            model: "published" is the hrLDA paper's procedure and settings.
            max_depth: The most levels of the topic tree. Like `sweeps` and `min_count`, the model's own by default.
        """
        from kgplugin.learning.builder import build_ontology
        from kgplugin.learning.guidance import guiding_links, reviewed
        from kgplugin.learning.lexicon import build_lexicon
        from kgplugin.learning.pruning import DEFAULT_HOPS, prune
        from kgplugin.learning.taxonomy.background import read_background
        from kgplugin.learning.topics.tree import TreeSettings, build_topic_tree, topic_lines

        Selection(base_iri=base_iri)  # these two refuse a bad value before the work, not after it
        if output:
            format_of(Path(output))
        seed_terms = [seed_terms] if isinstance(seed_terms, str) else list(seed_terms)
        files = [Path(file) for file in ([background] if isinstance(background, str | Path) else background)]
        tree_settings = TreeSettings(model=model, sweeps=sweeps, max_depth=max_depth, min_count=min_count)
        settings: dict[str, Any] = {**asdict(tree_settings), "random_seed": random_seed}
        core = SeedSource(seeds, ontology, concepts)
        with self._working(docs) as (store, corpus):
            context, decisions = self._context(random_seed), load_decisions(store, self.corpus)
            known = read_background(store, files)
            lexicon = build_lexicon(corpus, known.synonyms)
            if seed_terms:
                settings |= {"seed_terms": seed_terms, "hops": hops or DEFAULT_HOPS}
                corpus = prune(store, corpus, lexicon, seed_terms, settings["hops"])
                lexicon = build_lexicon(corpus, known.synonyms)
            classes = core.classification(store, corpus, lexicon, context) if core.given else None
            concept_of = classes.concept_of() if classes else None
            tree = build_topic_tree(corpus, lexicon, context, tree_settings, concept_of)
            guidance = guiding_links(decisions, lexicon)
            learned = build_ontology(
                corpus, lexicon, context, tree=tree, background=known, guidance=guidance, concepts=concept_of
            )
            learned = reviewed(learned, decisions, corpus)
            figures: dict[str, object] = {
                **sizes(learned),
                "topics": len(tree),
                "perplexity": tree.perplexity,
                "curve": tree.curve,
            }
            if classes:
                settings["seeds"], figures["concept sizes"] = classes.seeds.sets, classes.sizes()
            sources = [
                *core.files,
                *(file.resolve().as_uri() for file in files),
                *[review_graph(self.corpus)] * bool(decisions),
            ]
            lines = chain(ontology_lines(learned, corpus), topic_lines(tree, lexicon))
            publish = partial(
                self._publish, store, corpus, "learn", settings=settings, figures=figures, sources=sources
            )
            run = self._publish_and_export(publish, lines, output, min_confidence=min_confidence, base_iri=base_iri)
        absent = classes.seeds.absent if classes else []
        return Learned(run, class_tree(learned), _outline("topics", tree.roots), absent)


def sizes(ontology: Ontology) -> dict[str, int]:
    kinds = [entity.kind for entity in ontology.entities if not entity.existing]
    links = sum(statement.predicate in PARENT_LINKS.values() for statement in ontology.statements)
    return {
        "classes": len(kinds) - kinds.count("individual"),
        "individuals": kinds.count("individual"),
        "is-a links": links,
        "relations": len(ontology.statements) - links,
    }


def _outline(label: str, topics: Sequence[Topic]) -> Tree:
    children = [_outline(topic.label, topic.children) for topic in topics]
    return Tree(label, children, sum(child.size + 1 for child in children))
