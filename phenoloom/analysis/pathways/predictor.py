"""Learning from known organisms, and scoring a new one's genes, links and pathways."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phenoloom.analysis.pathways.arrays import Flags, Floats, SparseTable, greatest
from phenoloom.analysis.pathways.blurring import Blur, blur
from phenoloom.analysis.pathways.calibration import Calibrator
from phenoloom.analysis.pathways.census import Experience
from phenoloom.analysis.pathways.encoding import Coded, Known
from phenoloom.analysis.pathways.evidence import Evidence, PatternTables
from phenoloom.analysis.pathways.features import (
    Candidates,
    gene_features,
    link_features,
    pathway_features,
)
from phenoloom.analysis.pathways.inference import infer
from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.lookup import Scores
from phenoloom.analysis.pathways.matching import Cover, Guesses, Matches, covers, match_loosely
from phenoloom.analysis.pathways.pattern_census import Standing

# The calibrators learn from one rehearsal for each of these, on a known organism left out.
REHEARSALS = 2 * (
    Blur(),
    Blur(vague=0.5),
    Blur(),
    Blur(vague=0.25, vaguer=0.1, lost_terms=0.25, lost_links=0.1),
    Blur(),
    Blur(vague=0.5, vaguer=0.1, lost_terms=0.1),
)
MIN_GUESS = 0.3  # the chance from which an inferred function may fill a pattern's node
# A pathway is absent below the first chance of its presence, and present from the second.
ABSENT, PRESENT = 0.03, 0.7


@dataclass(frozen=True)
class Prediction(Scores):
    presence: Floats  # by pathway
    completeness: Floats
    evidence: Evidence
    covers: tuple[Cover, Cover]

    @property
    def verdicts(self) -> list[str]:
        names = "absent", "partial", "present"
        return [names[level] for level in np.digitize(self.presence, (ABSENT, PRESENT))]


class Predictor:
    """What one fold's organisms teach. Nothing of the other organisms reaches it.

    `patterns` and `rounds` (of inferring functions from links) are there to measure what each adds.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        fold: int = 0,
        *,
        seed: int = 0,
        patterns: bool = True,
        rounds: int = 2,
    ) -> None:
        self.knowledge, self._seed, self._rounds = knowledge, seed, rounds
        self.experience = knowledge.experience(fold)
        self.standing = knowledge.patterns.standing(self.experience)
        self.is_mined: Flags = knowledge.in_fold[fold] & patterns
        self._clades = np.unique([o.clade for o in knowledge.organisms], return_inverse=True)[1]
        is_kept = self.experience.is_kept[:, None]
        self._is_witness = knowledge.census.has & is_kept | self.experience.lacking
        # A rehearsal knows one clade fewer than the real thing. Among few that is another task, so
        # a correction counts not at all with two clades that bear on the pathway, half with three.
        clades = [len(set(self._clades[witnesses])) for witnesses in self._is_witness.T]
        self._credit = (1 - 2.0 ** (2 - np.array(clades))).clip(0)

    def predict(self, network: Coded, exact: Matches | None = None) -> Prediction:
        """Calibrated confidences. `exact` gives the exact matches, if the store has found them."""
        evidence, found = self._weigh(network, self.experience, self.standing, exact)
        for_genes, for_links, for_pathways = self._calibrators
        genes = self._table(gene_features(evidence), for_genes)
        links = self._table(link_features(evidence, genes), for_links)
        pathways = pathway_features(evidence, genes, links.sum(axis=0))
        (presence,) = self._table(pathways, for_pathways)
        # So far the pathway was taken as given. Where it is in doubt, so are its members.
        trust = np.where(presence < ABSENT, 0, np.minimum(presence / PRESENT, 1) ** 0.15)
        return Prediction(
            np.round(genes * trust, 3),
            np.round(links * trust, 3),
            presence,
            evidence.completeness(genes),
            evidence,
            found,
        )

    def _weigh(
        self,
        network: Coded,
        experience: Experience,
        standing: Standing,
        exact: Matches | None = None,
    ) -> tuple[Evidence, tuple[Cover, Cover]]:
        knowledge, patterns = self.knowledge, self.knowledge.patterns
        beliefs = infer(network, experience, knowledge.kinship, self._rounds)
        is_likely = beliefs.chance >= MIN_GUESS
        guesses = Guesses(
            beliefs.gene[is_likely],
            knowledge.census.functions[beliefs.function[is_likely]],
            np.minimum(beliefs.chance[is_likely], 0.99),
        )
        matches = match_loosely(patterns.table, network, self.is_mined, guesses)
        if exact:
            matches = Matches.joined([exact, matches.approximate()])
        found = covers(matches, patterns.table, network)

        def tables(cover: Cover, precision: Floats, size: int) -> PatternTables:
            """The most precise pattern's record: of exact matches, then of any."""
            shape, pathway = (size, len(knowledge.pathways)), patterns.pathway[cover.pattern]
            weights = {"exact": cover.similarity == 1, "any": cover.similarity}
            return {
                name: SparseTable(
                    greatest(shape, cover.item, pathway, precision[cover.part] * weight)
                )
                for name, weight in weights.items()
            }

        of_nodes, of_edges = standing.precision
        gene_tables = tables(found[0], of_nodes, len(network.genes))
        link_tables = tables(found[1], of_edges, len(network.sources))
        return Evidence(network, experience, beliefs, (gene_tables, link_tables)), found

    @cached_property
    def _calibrators(self) -> tuple[Calibrator, Calibrator, Calibrator]:
        """For genes, links and pathways. Each takes the answers of the ones before it."""
        rng = np.random.default_rng(self._seed)
        actors, known, evidence = zip(*self._rehearse(rng), strict=True)

        def fit(rows: list[Candidates], truths: list[Flags], scored: list[Flags]) -> Calibrator:
            features, truth = [], []
            for candidates, table, pathways in zip(rows, truths, scored, strict=True):
                keep = pathways[candidates.pathway]
                features.append(candidates.features[keep])
                truth.append(table[candidates.item, candidates.pathway][keep])
            return Calibrator(np.concatenate(features), np.concatenate(truth), rng)

        has = [organism.has for organism in known]
        rows = list(map(gene_features, evidence))
        for_genes = fit(rows, [organism.genes for organism in known], has)
        genes = [self._table(candidates, for_genes) for candidates in rows]
        rows = list(map(link_features, evidence, genes))
        for_links = fit(rows, [organism.links for organism in known], has)
        links = [self._table(candidates, for_links).sum(axis=0) for candidates in rows]
        rows = list(map(pathway_features, evidence, genes, links))
        telling = [self._is_witness[actor] for actor in actors]
        return for_genes, for_links, fit(rows, [pathways[None] for pathways in has], telling)

    def _rehearse(self, rng: np.random.Generator) -> list[tuple[int, Known, Evidence]]:
        """Blurred known organisms, each seen as by a predictor that never met its clade."""
        knowledge, is_kept = self.knowledge, self.experience.is_kept
        organisms, clades = knowledge.organisms, self._clades
        order = sorted(
            np.flatnonzero(is_kept).tolist(),
            key=lambda i: zlib.crc32(f"{self._seed} {organisms[i].id}".encode()),
        )
        actors = list({clades[i]: i for i in order}.values())
        cases = []
        for turn, how in enumerate(REHEARSALS):
            # Few actors each get their turn at clean and at blurred annotation.
            actor = actors[turn * min(len(actors), len(REHEARSALS)) // len(REHEARSALS)]
            left_out = ~is_kept | (clades == clades[actor])
            experience = Experience(knowledge.census, np.flatnonzero(left_out))
            known = blur(knowledge.known[actor], how, knowledge.space, rng)
            standing = knowledge.patterns.standing(experience)
            cases.append((actor, known, self._weigh(known.network, experience, standing)[0]))
        return cases

    def _table(self, candidates: Candidates, calibrator: Calibrator) -> Floats:
        chance = calibrator(candidates.features, self._credit[candidates.pathway])
        table = np.zeros(candidates.shape)
        table[candidates.item, candidates.pathway] = chance
        return table
