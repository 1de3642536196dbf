// Four handles on a picture, for a grid that the scanner did not find by itself.

import { fill, html, svg } from "../common/dom.js";
import { boxOf, distance } from "../common/geometry.js";
import { tr } from "../common/words.js";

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
export function cornerTool(container, { url, size }, corners, onMoved) {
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
