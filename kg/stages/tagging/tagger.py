"""The whole model: fitted on a corpus, saved as one file, and applied a shard at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, Self, TypeAlias

import msgspec
import numpy as np
from scipy import sparse

from kg.errors import InputError, NotReadyError
from kg.stages.tagging.corpus import Records, TrainingData
from kg.stages.tagging.features import PAPERS_PER_SHARD, Lexicon, Spotted, TextFeatures
from kg.stages.tagging.feedback import Feedback
from kg.stages.tagging.fields import Fields
from kg.stages.tagging.passages import passages_of, pooled
from kg.stages.tagging.scheme import FEWEST_EXAMPLES, Prior, Scheme
from kg.stages.tagging.senses import Senses
from kg.stages.tagging.shen import Shen, skip_gram
from kg.stages.tagging.signals import NameStatistics
from kg.stages.tagging.space import Shard, VectorSpace, Venues
from kg.stages.tagging.typicality import Typicality
from kg.support.arrays import Array, blocks, sample
from kg.support.packing import pack, unpack
from kg.support.parallel import Cluster, in_parallel, map_shards
from kg.support.progress import step, track
from kg.support.sparse import Matrix, matrix, only_columns, row_of, top, where
from kg.text.encoder import Encoder
from kg.text.languages import main_language
from kg.text.paper_vectors import paper_text
from kg.text.tokens import uninvert
from kg.text.vectors import word_vectors

FORMAT = 2
TAGS_PER_SCHEME = 20
Method: TypeAlias = Literal["ranked", "shen"]
_SAMPLE = 100_000


class TagFilter(msgspec.Struct):
    """Which tags to keep. With no `threshold`, each scheme has its own."""

    limit: int | None = None  # for all schemes together
    threshold: float | None = None
    scheme: str | None = None

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 1:
            raise InputError("The limit must be at least 1.")
        if not 0 <= (self.threshold or 0) <= 1:
            raise InputError("The threshold must lie between 0 and 1.")


class Settings(TagFilter):
    """How to train, and which tags to keep."""

    method: Method = "ranked"
    encoder: str = ""  # by default, the one that suits the papers' languages
    transformer: bool = False


@dataclass(frozen=True)
class Featurised:
    """Papers that a tagger has read."""

    records: Records
    features: TextFeatures
    encoded: Array

    def shard(self, space: VectorSpace, rows: Array) -> Shard:
        return space.shard(self.records, self.features, self.encoded, rows)


class Tagger(msgspec.Struct, dict=True):
    """All that `kg tag` saves."""

    settings: Settings
    concept_ids: list[str]
    members: dict[str, Array]  # the concepts of each scheme that it tags with
    space: VectorSpace
    prior: Prior | None = msgspec.field(default=None, name="unaided")  # as it is saved
    schemes: dict[str, Scheme] = {}
    fields: Fields | None = None
    shen: Shen | None = None
    uses_links: bool = True
    format: int = FORMAT
    log_size: int = 0  # the entries that the log of corrections had at training

    @classmethod
    def fit(
        cls, corpus: TrainingData, settings: Settings, encoder: Encoder
    ) -> tuple[Self, Featurised]:
        records = corpus.records
        rows = sample(np.arange(len(records)), _SAMPLE)
        texts = [records.texts[row] for row in rows]
        language = main_language(Counter(text.language for text in texts))
        concepts = corpus.concepts.in_language(language)
        corpus, is_shen = replace(corpus, concepts=concepts), settings.method == "shen"
        settings = msgspec.structs.replace(settings, encoder=encoder.name)
        with step("Counting words"):
            with_pairs = records.subjects.nnz > 0 and not is_shen
            lexicon = Lexicon.fit(texts, concepts, language, with_pairs)
            if is_shen:
                vectors, entity_vectors = skip_gram(lexicon, texts)
            else:
                vectors = word_vectors(lexicon.spellings(texts), encoder.name)
        papers = _prepare(records, lexicon, settings, encoder)
        features = papers.features[rows]
        names = _encode([uninvert(name) for name in concepts.names], settings, encoder)
        space = VectorSpace.fit(
            corpus, lexicon, vectors, Venues.fit(corpus, lexicon, features, rows), names
        )
        schemes = np.array(concepts.schemes, object)
        schemes[list(corpus.excluded)] = ""
        wanted = sorted({*schemes} - {""} & ({settings.scheme} if settings.scheme else {*schemes}))
        if not wanted:
            raise InputError("That excludes every concept.")
        members = {name: np.flatnonzero(schemes == name) for name in wanted}
        tagger = cls(settings, concepts.ids, members, space, uses_links=not corpus.is_sample)

        in_use = np.sort(np.concatenate(list(members.values())))
        seeds = [concept for concept, level in enumerate(concepts.seed_levels) if level is not None]
        fields = in_use[np.isin(in_use, [*seeds, *(pair[0] for pair in corpus.concept_venues)])]
        if is_shen:
            tagger.shen = Shen.fit(corpus, in_use, fields, space, features, entity_vectors)
            return tagger, papers
        shard_of = partial(papers.shard, space)
        senses = Senses.fit(corpus, texts, space, features, encoder)
        tagger.prior = prior = Prior(
            NameStatistics.fit(space, features), senses, Typicality.fit(lexicon, features)
        )
        is_labelled = np.count_nonzero(np.diff(records.subjects.indptr)) >= FEWEST_EXAMPLES
        if prior.typicality and is_labelled and encoder.is_onnx:
            prior.typicality.learn_meaning(texts, features)
        for name in wanted:
            tagger.schemes[name] = Scheme.fit(corpus, members[name], space, prior, shard_of)
        if len(fields):
            with step("Placing the broad fields"):
                tagger.fields = Fields.fit(corpus, fields, space, encoder, shard_of)
        return tagger, tagger._with_doubts(papers)

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.settings.encoder)

    @property
    def minds_language(self) -> bool:
        """Tell whether a text's language can change its tags."""
        typicality = self.prior and self.prior.typicality
        return bool(
            self.space.lexicon.translations or (typicality and typicality.centre is not None)
        )

    def prepare(self, records: Records, spotted: Sequence[Spotted] | None = None) -> Featurised:
        read = _prepare(records, self.space.lexicon, self.settings, self.encoder, spotted)
        return self._with_doubts(read)

    def _with_doubts(self, papers: Featurised) -> Featurised:
        typicality = self.prior and self.prior.typicality
        # On a large corpus's own papers, the transformer would take as long as all the rest.
        if not typicality or (papers.records.are_stored and not self.uses_links):
            return papers
        return replace(
            papers, features=typicality.with_doubts(papers.records.texts, papers.features)
        )

    def scores(self, shard: Shard) -> list[tuple[Matrix, Array | float]]:
        """Return the scores of all candidates, in parts, with their default thresholds."""
        if self.shen:
            return [(self.shen.score(self.space, shard), self.shen.threshold)]
        assert self.prior
        parts: list[tuple[Matrix, Array | float]] = [
            scheme.score(self.space, self.prior, shard) for scheme in self.schemes.values()
        ]
        if self.fields:
            parts.append((self.fields.score(self.space, shard), self.fields.threshold))
        return parts

    def tag(self, shard: Shard, keep: TagFilter) -> Matrix:
        """Return papers by concepts. A paper's tags do not depend on the rest of its shard."""
        tags = second_best = matrix([], [], shard.own.mentions.shape)
        for scores, default in self.scores(shard):
            scores.data = scores.data.round(4)
            threshold = np.asarray(
                default if keep.threshold is None else keep.threshold, np.float32
            )
            passed, near = (where(scores, scores.data >= bar) for bar in (threshold, threshold / 2))
            if keep.scheme:
                passed, near = (only_columns(m, self.members[keep.scheme]) for m in (passed, near))
            tags = tags.maximum(top(passed, keep.limit or TAGS_PER_SCHEME))
            second_best = second_best.maximum(near)
        if keep.threshold is None:  # one fair guess serves better than no tag
            tags = tags.maximum(
                where(guess := top(second_best, 1), np.diff(tags.indptr)[row_of(guess)] == 0)
            )
        return top(tags, keep.limit) if keep.limit else tags

    def tag_all(
        self, papers: Featurised, rows: Array, keep: TagFilter, cluster: Cluster | None = None
    ) -> Matrix:
        def shard(block: Array) -> Shard:
            return papers.shard(self.space, rows[block])

        parts = blocks(len(rows), PAPERS_PER_SHARD)
        if cluster:
            tags = map_shards(partial(Tagger.tag, keep=keep), self, map(shard, parts), cluster)
        else:  # threads share one copy of the model, and the algebra releases the lock
            tags = in_parallel(lambda block: self.tag(shard(block), keep), parts)
        found = list(track(tags, "Tagging", len(parts)))
        return sparse.vstack(
            [
                self.with_passages(papers, rows[part], each, keep)
                for part, each in zip(parts, found, strict=True)
            ]
        )

    def with_passages(
        self, papers: Featurised, rows: Array, tags: Matrix, keep: TagFilter
    ) -> Matrix:
        """Return some papers' tags, with those of each long text made anew from its passages."""
        for place, row in enumerate(rows):
            if passages := passages_of(papers.records.texts[row]):
                read = self.prepare(Records.of_texts(passages))
                each = self.tag(read.shard(self.space, np.arange(len(passages))), keep)
                whole = top(
                    pooled(each, tags[[place]]), keep.limit or TAGS_PER_SCHEME * len(self.members)
                )
                tags = sparse.vstack([tags[:place], whole, tags[place + 1 :]], format="csr")
        return tags

    def corrected(self, records: Records, corrections: Matrix) -> Self:
        """Return a copy that also knows these corrections of some papers, without training."""
        words, schemes = self.space.lexicon.read(records.texts).words, {}
        for name, scheme in self.schemes.items():
            new = Feedback(records.ids, words, scheme.feedback(records.subjects, corrections))
            schemes[name] = msgspec.structs.replace(scheme, reviewed=new.after(scheme.reviewed))
        return msgspec.structs.replace(self, schemes=schemes)

    def save(self, folder: Path) -> None:
        (folder / "tagger.msgpack").write_bytes(msgspec.msgpack.encode(self, enc_hook=pack))

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            saved = (folder / "tagger.msgpack").read_bytes()
            if msgspec.msgpack.decode(saved, type=_Header).format > FORMAT:
                raise NotReadyError("A newer kg saved this tagger. Upgrade kg, or run `kg tag`.")
            return msgspec.msgpack.decode(saved, type=cls, dec_hook=unpack)
        except (OSError, msgspec.DecodeError) as error:
            raise NotReadyError("The saved tagger is damaged. Run `kg tag`.") from error


class _Header(msgspec.Struct):
    """The part of a saved tagger that every format has."""

    format: int


def _prepare(
    records: Records,
    lexicon: Lexicon,
    settings: Settings,
    encoder: Encoder,
    spotted: Sequence[Spotted] | None = None,
) -> Featurised:
    texts = (paper_text(text.title, text.abstract) for text in records.texts)
    encoded = _encode(list(texts) if settings.transformer else records.ids, settings, encoder)
    features = (
        lexicon.read_shard(records.texts, spotted) if spotted else lexicon.read(records.texts)
    )
    return Featurised(records, features, encoded)


def _encode(texts: Sequence[str], settings: Settings, encoder: Encoder) -> Array:
    if not settings.transformer:
        return np.zeros((len(texts), 0), np.float32)
    return Encoder(encoder.name, encoder.cache_dir, "quick").encode(texts)
