"""A load of another city is noted, and one of a nearby place is not."""

from tests.workflows.exports import BRISTOL, LEEDS, export

YORK = (-1.08, 53.96)
NOTE = "far from all the earlier ones"


def test_only_a_load_far_from_every_earlier_event_is_noted(dataset):
    def load(seed, centre, *flags):
        rows = export(50, f"202{seed}-01-01", f"202{seed}-12-31", seed, centre)
        return dataset.load(rows, *flags).err

    assert NOTE not in load(0, LEEDS)
    assert NOTE not in load(1, YORK)
    assert NOTE in load(2, BRISTOL)
    assert NOTE not in load(3, BRISTOL)
    assert NOTE not in load(4, (10.0, 50.0), "--replace")
