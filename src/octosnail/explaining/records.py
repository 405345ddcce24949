"""Frames and stages as plain data, for JSON."""

from collections.abc import Iterable, Iterator

from octosnail.explaining.frames import Frame
from octosnail.explaining.stages import Stage, receivers, terms

Record = dict[str, object]


def grid_records(frames: Iterable[Frame]) -> Iterator[Record]:
    for index, frame in enumerate(frames):
        counts = {"flashes": frame.flashes, "total": frame.total}
        record: Record
        if not index:
            record = {"event": "before", "step": frame.step + 1, "total": frame.total}
        elif frame.wave:
            record = {"event": "wave", "step": frame.step, "wave": frame.wave, **counts}
            record["cells"] = frame.flashing
        else:
            record = {"event": "after", "step": frame.step, **counts, "sync": frame.in_sync}
        yield {**record, "grid": list(frame.text_rows())}


def sum_records(stages: Iterable[Stage]) -> Iterator[Record]:
    for stage in stages:
        where = {"line": stage.sum.line, "number": str(stage.number)}
        if stage.last and stage.last.kind == "explode":
            places = {"leaf": stage.last.leaf, "receivers": receivers(stage.last)}
            yield {"event": "explode", **where, **places}
        elif stage.last:
            yield {"event": "split", **where, "leaf": stage.last.leaf}
        elif stage.sum.right:
            sides = {"left": str(stage.sum.left), "right": str(stage.sum.right)}
            yield {"event": "addition", "title": stage.sum.title, **where, **sides}
        else:
            yield {"event": "start", **where}
        if not stage.next:
            yield {"event": "reduced", **where}
    pairs = [term._asdict() for term in terms(stage.number)]
    yield {"event": "magnitude", **where, "magnitude": stage.number.magnitude, "pairs": pairs}
