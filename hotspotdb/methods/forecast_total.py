"""How many events the next frame will hold."""

import numpy as np

from hotspotdb.methods.forecast_history import Timeline
from hotspotdb.methods.lattice import Floats


def expected_total(totals: Floats, timeline: Timeline) -> float:
    distance = timeline.frames_from(len(totals))[:-1]
    weights = 0.5 ** ((distance - distance.min()) / 2)
    return float(weights @ totals / (weights @ timeline.days[:-1]) * timeline.days[-1])
