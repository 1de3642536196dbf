// The screen on which the user marks a grid's corners with four handles. Nothing changes until the new reading has worked.

import { byId, fill, html, setVerdict, showView, svg, toast } from "../common/dom.js";
import { onSubmit } from "../common/forms.js";
import { boxOf, distance } from "../common/geometry.js";
import { tr, trN } from "../common/words.js";
import { remember, returnTo, scanAddress } from "./navigation.js";
import { progressWords } from "./reading.js";

const NAMES = [tr("Top left corner"), tr("Top right corner"), tr("Bottom right corner"), tr("Bottom left corner")];
const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LOUPE_ZOOM = 2.5;
// In pixels of the screen.
const MARGIN = 24; // Round the picture, for a handle on its very edge.
const HANDLES_APART = 66;
const NARROWEST_PICTURE = 150;

const middleSquare = (size) => SQUARE.map((corner) => corner.map((sign, axis) => size[axis] / 2 + sign * 0.35 * Math.min(...size)));

/** Screen pixels for each of the picture's: all of it in view, unless that would leave no room for fingers. */
function scaleFor(size, points, room) {
  const fits = size.map((side, axis) => room[axis] / side);
  const isSliver = Math.min(...fits) * Math.min(...size) < Math.min(NARROWEST_PICTURE, ...room);
  const closest = Math.min(...points.map((point, index) => distance(point, points.at(index - 1))));
  const scale = isSliver ? Math.max(...fits) : Math.min(...fits);
  return Math.max(scale, Math.min(HANDLES_APART / closest, 4 * scale));
}

/**
 * Draw the tool, starting from `corners` if given; `onMoved()` follows each finished move.
 * Returns a function that gives the corners in the picture's frame.
 */
function cornerTool(container, { url, size }, corners, onMoved) {
  const points = [...(corners ?? middleSquare(size))];
  const image = html("img", { src: url, alt: tr("Your picture"), draggable: false, onclick: fetchHandles });
  const outline = svg("polygon");
  const sheet = html("div", { class: "sheet" }, image, svg("svg", { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": true }, outline));
  const frame = html("div", { class: "frame" }, sheet);
  const advice = html("p", { class: "quiet" });
  const loupe = html("div", { class: "loupe", hidden: "" });
  fill(container, frame, advice, loupe);
  const room = [frame.clientWidth, parseFloat(getComputedStyle(frame).maxHeight)].map((side) => side - 2 * MARGIN - 1);
  const scale = scaleFor(size, points, room);

  function move(index, point) {
    points[index] = point.map((at, axis) => Math.max(0, Math.min(size[axis], at)));
    Object.assign(handles[index].style, { left: `${points[index][0] * scale}px`, top: `${points[index][1] * scale}px` });
    outline.setAttribute("points", points.join(" "));
  }

  // In a picture that scrolls, the grid may lie screens away from the handles.
  function fetchHandles({ offsetX, offsetY }) {
    const seen = frame.getBoundingClientRect();
    const inSight = ({ left, right, top, bottom }) => left < seen.right && right > seen.left && top < seen.bottom && bottom > seen.top;
    if (handles.some((handle) => inSight(handle.getBoundingClientRect()))) return;
    const [x, y] = boxOf(points).centre;
    points.forEach((point, index) => move(index, [point[0] - x + offsetX / scale, point[1] - y + offsetY / scale]));
    onMoved();
  }

  // The finger hides the corner, so an enlarged view floats above it.
  function magnify([x, y]) {
    loupe.hidden = false;
    const [{ left, top }, zoom, middle] = [image.getBoundingClientRect(), scale * LOUPE_ZOOM, loupe.clientWidth / 2];
    Object.assign(loupe.style, {
      left: `${left + x * scale}px`,
      top: `${top + y * scale}px`,
      backgroundImage: `url("${url}")`,
      backgroundSize: `${size[0] * zoom}px ${size[1] * zoom}px`,
      backgroundPosition: `${middle - x * zoom}px ${middle - y * zoom}px`,
    });
  }

  const handles = NAMES.map((name, index) => {
    let grip = null;
    return html("button", {
      type: "button",
      class: "handle",
      "aria-label": name,
      onpointerdown(event) {
        event.target.setPointerCapture(event.pointerId);
        grip = { x: event.clientX, y: event.clientY, from: points[index] };
      },
      onpointermove({ clientX, clientY }) {
        if (!grip) return;
        move(index, [grip.from[0] + (clientX - grip.x) / scale, grip.from[1] + (clientY - grip.y) / scale]);
        magnify(points[index]);
      },
      onlostpointercapture() {
        grip = null;
        loupe.hidden = true;
        onMoved();
      },
      onkeydown(event) {
        const step = STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        move(index, points[index].map((at, axis) => at + step[axis] * Math.min(...size) * (event.shiftKey ? 0.05 : 0.005)));
        event.target.scrollIntoView({ block: "nearest", inline: "nearest" });
      },
      onkeyup: ({ key }) => key in STEPS && onMoved(),
    });
  });

  sheet.append(...handles);
  Object.assign(sheet.style, { width: `${size[0] * scale}px`, height: `${size[1] * scale}px`, borderWidth: `${MARGIN}px` });
  points.forEach((point, index) => move(index, point));
  const [x, y] = boxOf(points).centre;
  frame.scrollTo(x * scale - room[0] / 2, y * scale - room[1] / 2);
  if (size.some((side, axis) => side * scale > room[axis] + 1)) fill(advice, tr("The picture scrolls. Tap it to fetch handles that are out of sight."));
  return () => points.map((point) => point.map(Math.round));
}

const sizeField = byId("corner-form").elements.size;

let marking = null; // {scan, page, signal, corners()}

const changesIn = (drafts) => drafts.reduce((sum, draft) => sum + draft.changedCells, 0);
const rememberMarks = () => remember({ marks: { corners: marking.corners(), size: sizeField.value } });
const leave = () => returnTo(history.state?.from || scanAddress(marking.scan.record));

export function showMarking(scan, page, signal) {
  const draft = scan.draft?.scanned.page === page ? scan.draft : null;
  const { corners, size } = history.state?.marks ?? { corners: draft?.scanned.corners, size: "" };
  sizeField.value = size;
  const changed = draft?.changedCells;
  setVerdict(byId("corner-state"), "info", null, changed && trN("Your changes to {n} cell will be kept.", "Your changes to {n} cells will be kept.", changed));
  showView("corners"); // First, since the tool fits itself to the room that it has.
  marking = { scan, page, signal, corners: cornerTool(byId("corner-tool"), scan.upload.picture(page), corners, rememberMarks) };
}

onSubmit("corner-form", "corner-state", async ({ size }) => {
  const { scan, page, signal, corners } = marking;
  const onProgress = (share) => setVerdict(byId("corner-state"), "info", null, progressWords(share));
  onProgress(0);
  const { carried, stranded } = await scan.readBetween({ corners: corners().join(" "), page, size }, { onProgress, signal });
  if (stranded.length) {
    const [count, number] = [changesIn(stranded), scan.drafts.indexOf(stranded[0]) + 1];
    toast(trN("This grid has other cells. Your changes to {n} cell stay with the earlier reading, puzzle {number}.",
      "This grid has other cells. Your changes to {n} cells stay with the earlier reading, puzzle {number}.", count, { number }));
  } else if (carried) toast(trN("Your changes to {n} cell were kept.", "Your changes to {n} cells were kept.", carried.changedCells));
  leave();
});
sizeField.addEventListener("input", rememberMarks);
byId("leave-corners").addEventListener("click", leave);
