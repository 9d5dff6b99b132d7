"""One beer profile: our answer against the write-up's boosted trees.

Usage: python -m benchmarks.beer_profile DATA
"""

import sys
from pathlib import Path

from benchmarks.timing import report, side_by_side
from engine.classify.beer_scores import load_beer_model
from engine.training.data.beer_profiles import benchmark_beers
from engine.training.studies.beer_style import WITH_IBU, published_trees


def main(data: Path) -> bool:
    beers = benchmark_beers(data)
    profiles = beers[WITH_IBU].to_numpy()
    trees = published_trees().fit(profiles, beers["label"])
    model = load_beer_model()
    scores = {**model.profile("IPA"), "abv": 6.5, "ibu": 60}
    ours, theirs = side_by_side(lambda: model.odds([scores]), lambda: trees.predict_proba(profiles[:1]))
    return report("one beer profile", ours, theirs, at_most=1 / 50)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
