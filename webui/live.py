"""The live view's route: one frame and the last answer's `state` in, a line of advice and the next `state` out."""

from typing import Any

from flask import Blueprint

from scanner.inputs.documents import open_document
from scanner.model import Report
from webui.fields import Count, Flag, Text
from webui.files import Form
from webui.gate import heavy

live = Blueprint("live", __name__, url_prefix="/api")


class Frame(Form):
    frame: Count = 0
    solve: Flag = False
    state: Text = ""


@live.post("/live")
@heavy
def frame(asked: Frame) -> dict[str, Any]:
    from scanner.pipeline.live import Watch, step
    from webui.live_state import packed, unpacked

    watch = unpacked(asked.state) if asked.state else Watch()
    with open_document(asked.upload.stream) as document:
        pixels = document.page(1).pixels
    taken = step(watch, pixels, asked.frame, asked.solve)
    watch = taken.watch
    body: dict[str, Any] = {
        "advice": {"id": taken.advice.name.lower(), "text": taken.advice.value},
        "picture_size": pixels.shape[1::-1],
        "mesh": None if taken.mesh is None else taken.mesh.round(1).tolist(),
        "whole": taken.is_whole,
        "state": packed(watch),
        "frames": [glimpse.frame for glimpse in watch.glimpses],
        "capture": None,
        "answer": None,
    }
    if taken.is_captured:
        report = Report(asked.upload.name, (watch.puzzle(),)).to_dict()
        if not asked.solve:
            report["puzzles"][0]["solution"] = None
        body["capture"] = {"frame": watch.best.frame, "report": report}
        # A moving picture has no room for a warning, so an answer that needs one waits for the result.
        # So does one in symbols that the page can only cut from the captured picture.
        if asked.solve and (here := watch.puzzle(watch.glimpses[-1])).certain and here.style != "symbols":
            body["answer"] = {"style": here.style, "rows": here.rows, "solution": here.solution}
    return body
