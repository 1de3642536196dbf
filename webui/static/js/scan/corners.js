// Four handles on a picture, for a grid that the scanner did not find by itself.

import { fill, html, svg } from "../common/dom.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const INSET = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LOUPE_ZOOM = 2.5;

function place(element, [x, y]) {
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
}

/** Draw the tool, starting from `corners` if given. Returns a function that gives the corners in the picture's frame. */
export function cornerTool(container, { url, size: [width, height] }, corners) {
  const points = corners?.map(([x, y]) => [x / width, y / height]) ?? [...INSET];
  const image = html("img", { src: url, alt: "Your picture", draggable: false });
  const outline = svg("polygon");
  const loupe = html("div", { class: "loupe", hidden: "" });
  loupe.style.backgroundImage = `url("${url}")`;

  function move(index, point) {
    points[index] = point.map((share) => Math.max(0, Math.min(1, share)));
    place(handles[index], points[index]);
    outline.setAttribute("points", points.join(" "));
  }

  // The finger hides the corner, so an enlarged view floats above it.
  function magnify([x, y]) {
    loupe.hidden = false;
    place(loupe, [x, y]);
    const [wide, high, middle] = [image.width * LOUPE_ZOOM, image.height * LOUPE_ZOOM, loupe.clientWidth / 2];
    loupe.style.backgroundSize = `${wide}px ${high}px`;
    loupe.style.backgroundPosition = `${middle - x * wide}px ${middle - y * high}px`;
  }

  const handles = NAMES.map((name, index) => {
    let grip = null;
    return html("button", {
      type: "button",
      class: "handle",
      "aria-label": `${name} corner`,
      onpointerdown(event) {
        event.target.setPointerCapture(event.pointerId);
        grip = { x: event.clientX, y: event.clientY, from: points[index] };
      },
      onpointermove({ clientX, clientY }) {
        if (!grip) return;
        move(index, [grip.from[0] + (clientX - grip.x) / image.width, grip.from[1] + (clientY - grip.y) / image.height]);
        magnify(points[index]);
      },
      onlostpointercapture() {
        grip = null;
        loupe.hidden = true;
      },
      onkeydown(event) {
        const step = STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        move(index, points[index].map((share, axis) => share + step[axis] * (event.shiftKey ? 0.05 : 0.005)));
      },
    });
  });

  const sheet = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, outline);
  fill(container, image, sheet, handles, loupe);
  points.forEach((point, index) => move(index, point));
  return () => points.map(([x, y]) => [Math.round(x * width), Math.round(y * height)]);
}
