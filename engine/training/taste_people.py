"""How people differ from the crowd, learned by maximising the likelihood of real raters' histories."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy import optimize, sparse

from engine.drinks.drink import Kind
from engine.taste.features import facet_of
from engine.taste.palate import SCALE_RATINGS
from engine.taste.prior import Floats, noise_factors
from engine.training.data.raters import Panel
from engine.training.results import SEED
from engine.training.taste_crowd import Crowd, feature_matrix

FACTORS = 3
SITTING = 32  # ratings of one person that are scored together; the cost grows with its square
MOST_SITTINGS = 4  # so that a few tireless raters do not stand for everyone
FEWEST_RATINGS = 10
FEWEST_FOR_LOADING = 150  # ratings that a feature needs before it may vary with others
FEWEST_DRINKS_FOR_LOADING = 8
LOADING_PENALTY = 1500.0
STEPS = 50


class People(Struct, frozen=True):
    loadings: dict[str, Floats]
    spreads: dict[str, float]
    noise: float
    discord: float


def fit_people(panel: Panel, crowd: Crowd, kind: Kind, given: dict[str, float]) -> People:
    """Find the loadings, spreads and noise. The spreads in `given` stay as they are."""
    random = np.random.default_rng(SEED)
    ratings = _sittings(panel, random)
    present = ratings >= 0
    consensus = crowd.others[ratings]
    surprises = (panel.score[ratings] - consensus) * present

    matrix, names = feature_matrix(panel.drinks)
    widespread = np.append((matrix != 0).sum(axis=0) >= FEWEST_DRINKS_FOR_LOADING, True)
    following = (consensus - crowd.fit.centre).reshape(-1, 1)
    matrix = sparse.csr_array(
        sparse.hstack([matrix[panel.drink[ratings.ravel()]], following]) * present.reshape(-1, 1)
    )
    matrix.eliminate_zeros()
    names = [*names, f"{kind}|crowd|"]
    facets = np.array([facet_of(name) for name in names])
    learned = sorted(set(facets.tolist()) - set(given))
    common = ((matrix != 0).sum(axis=0) >= FEWEST_FOR_LOADING) & widespread & np.isin(facets, learned)

    discord = _discord(surprises, consensus - crowd.fit.centre, present)
    noise = np.eye(SITTING) * (present * noise_factors(discord, consensus - crowd.fit.centre))[:, None]
    fixed = np.eye(SITTING) * ~present[:, None] * 1.0
    for facet, spread in given.items():
        fixed += spread**2 * _likeness(matrix[:, facets == facet])
    parts = np.stack([*(_likeness(matrix[:, facets == facet]) for facet in learned), noise], dtype=np.float32)
    likelihood = _Likelihood(matrix[:, common], parts, fixed, surprises, present.sum(axis=1))

    start = np.concatenate(
        [np.log([0.1] * len(learned) + [0.7]), random.normal(0, 0.2, common.sum() * FACTORS)]
    )
    bounds = [np.log([0.005, 2.0])] * len(parts) + [(None, None)] * (len(start) - len(parts))
    best = optimize.minimize(likelihood, start, jac=True, bounds=bounds, options={"maxiter": STEPS}).x
    spreads, loadings = likelihood.unpack(best)
    return People(
        dict(zip(np.array(names)[common].tolist(), loadings, strict=True)),
        dict(zip(learned, spreads[:-1].tolist(), strict=True)),
        float(spreads[-1] ** 2),
        discord,
    )


def _discord(surprises: Floats, leads: Floats, present: NDArray[np.bool_]) -> float:
    """The likeliest, once each sitting's own level and scatter are taken out."""
    sizes = present.sum(axis=1)
    squares = (surprises - (surprises.sum(axis=1) / sizes)[:, None]) ** 2 * present

    def loss(discord: float) -> float:
        factors = noise_factors(discord, leads)
        return sizes @ np.log((squares / factors).sum(axis=1) + 1) + np.log(factors[present]).sum()

    return float(optimize.minimize_scalar(loss, bounds=(0, 1)).x)


class _Likelihood(Struct):
    """Minus the log likelihood of the sittings, and its gradient. Each is Student's t, as in `Palate`."""

    matrix: sparse.csr_array  # ratings by features that have loadings
    parts: NDArray[np.float32]  # for each spread, the covariance that it scales within each sitting
    fixed: Floats
    surprises: Floats
    sizes: NDArray[np.intp]

    def unpack(self, parameters: Floats) -> tuple[Floats, Floats]:
        logs, scaled = np.split(parameters, [len(self.parts)])
        return np.exp(logs), scaled.reshape(-1, FACTORS) * self._steps

    @property
    def _steps(self) -> Floats:
        """The unit of each loading. Commoner features bend the likelihood more, so they move less."""
        return 10 / np.sqrt((self.matrix**2).sum(axis=0) + 10 * LOADING_PENALTY)[:, None]

    def __call__(self, parameters: Floats) -> tuple[float, Floats]:
        spreads, loadings = self.unpack(parameters)
        factors = (self.matrix @ loadings).reshape(-1, SITTING, FACTORS)
        covariance = (
            self.fixed + np.tensordot((spreads**2).astype(np.float32), self.parts, 1) + factors @ factors.mT
        )
        inverse = np.linalg.inv(covariance)
        solved = np.matvec(inverse, self.surprises)
        misfit = SCALE_RATINGS + np.vecdot(solved, self.surprises)
        freedom = SCALE_RATINGS + self.sizes
        loss = (np.linalg.slogdet(covariance)[1] + freedom * np.log(misfit)).sum() + LOADING_PENALTY * (
            loadings**2
        ).sum()

        slope = inverse - (freedom / misfit)[:, None, None] * solved[:, :, None] * solved[:, None]
        by_spread = spreads**2 * np.tensordot(self.parts, slope.astype(np.float32), 3)
        by_loading = self.matrix.T @ (slope @ factors).reshape(-1, FACTORS) + LOADING_PENALTY * loadings
        return loss / 2, np.concatenate([by_spread, (by_loading * self._steps).ravel()])


def _sittings(panel: Panel, random: np.random.Generator) -> NDArray[np.intp]:
    """Rows of one person's ratings each, padded with -1."""
    rows = []
    for ratings in panel.histories(FEWEST_RATINGS):
        chosen = random.permutation(ratings)[: SITTING * MOST_SITTINGS]
        for sitting in np.array_split(chosen, -(-len(chosen) // SITTING)):
            rows.append(np.pad(sitting, (0, SITTING - len(sitting)), constant_values=-1))
    return np.array(rows)


def _likeness(matrix: sparse.csr_array) -> Floats:
    """The products of every two rows that are in the same sitting."""
    entries = matrix.tocoo()
    _, columns = np.unique(
        entries.row // SITTING * np.int64(matrix.shape[1]) + entries.col, return_inverse=True
    )
    apart = sparse.csr_array(
        (entries.data, (entries.row, columns)), shape=(matrix.shape[0], len(columns) + 1)
    )
    products = (apart @ apart.T).tocoo()
    likeness = np.zeros((matrix.shape[0], SITTING))
    likeness[products.row, products.col % SITTING] = products.data
    return likeness.reshape(-1, SITTING, SITTING)
