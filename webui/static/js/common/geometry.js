// Where cells lie. A mesh is the (rows + 1) × (columns + 1) lattice points; a photo is {url, size, mesh}.

import { svg } from "./dom.js";

export const evenMesh = (height, width) =>
  Array.from({ length: height + 1 }, (_, row) => Array.from({ length: width + 1 }, (_, column) => [column * 100, row * 100]));

/** The map from the square -50..50 onto a cell, as the six numbers of an SVG matrix. */
export function cellMatrix(mesh, [row, column]) {
  const [a, b] = mesh[row].slice(column);
  const [c, d] = mesh[row + 1].slice(column);
  const both = (along) => [along(0), along(1)];
  return [
    ...both((axis) => (b[axis] - a[axis] + d[axis] - c[axis]) / 200),
    ...both((axis) => (c[axis] - a[axis] + d[axis] - b[axis]) / 200),
    ...both((axis) => (a[axis] + b[axis] + c[axis] + d[axis]) / 4),
  ];
}

/** The same for a square of that size round the wall between two cells. */
export function wallMatrix(mesh, wall) {
  const [one, other] = wall.map((cell) => cellMatrix(mesh, cell));
  return one.map((value, index) => (value + other[index]) / 2);
}

/** The upright box round some points. */
export function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  return { left, top, width, height, centre: [left + width / 2, top + height / 2] };
}

export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** The turn in degrees that lays these rows of points level, and the box round any points once they are turned by it. */
export function levelling(rows) {
  const across = (axis) => rows.reduce((sum, line) => sum + line.at(-1)[axis] - line[0][axis], 0);
  const angle = -Math.atan2(across(1), across(0));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [(angle * 180) / Math.PI, (points) => boxOf(points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]))];
}

/** The turn that stands the mesh upright, and the view box that then holds it with a margin, given in cells.
 *  `trailing` is the margin on the right and below. */
export function uprightView(mesh, margin, trailing = margin) {
  const [degrees, turnedBox] = levelling(mesh);
  const { left, top, width, height } = turnedBox(mesh.flat());
  const [pad, end] = [margin, trailing].map((cells) => (cells * width) / (mesh[0].length - 1));
  return {
    transform: `rotate(${degrees})`,
    viewBox: [left - pad, top - pad, width + pad + end, height + pad + end].join(" "),
  };
}

export const photoImage = ({ url, size: [width, height] }) =>
  svg("image", { href: url, width, height, preserveAspectRatio: "none", "aria-hidden": true });

/** One cell of the photo or one wall, enlarged. */
export function crop(photo, cells, label) {
  const [first, last] = [cells[0], cells.at(-1)];
  const corner = (down, across) =>
    [0, 1].map((axis) => (photo.mesh[first[0] + down][first[1] + across][axis] + photo.mesh[last[0] + down][last[1] + across][axis]) / 2);
  const corners = [0, 1].map((down) => [0, 1].map((across) => corner(down, across)));
  const { transform, viewBox } = uprightView(corners, 0.15);
  return svg("svg", { class: "crop", viewBox, role: "img", "aria-label": label }, svg("g", { transform }, photoImage(photo)));
}
