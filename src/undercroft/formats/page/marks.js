// What is drawn over a level's picture. Lengths are in cells.

/** A step longer than this is a leap to somewhere else, and is not joined up. */
const LONGEST_STEP = 3;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** From [x, y, x, y, ...] to points, each number divided by `unit`. */
function pointsOf(numbers, unit = 1) {
  return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i] / unit, numbers[2 * i + 1] / unit]);
}

/** One SVG path command for each point. */
function commandsThrough(points) {
  return points.map(([x, y], i) => {
    const isJoined = i > 0 && Math.hypot(x - points[i - 1][0], y - points[i - 1][1]) <= LONGEST_STEP;
    return `${isJoined ? "L" : "M"}${x} ${y}`;
  });
}

function squares(cells, className) {
  return shape("path", { class: className, d: cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") });
}

/** Each is its left, top, width and height, in sixteenths of a cell. */
function boxes(list, className) {
  const inCells = list.map((box) => box.map((number) => number / 16));
  return shape("path", { class: className, d: inCells.map(([x, y, w, h]) => `M${x} ${y}h${w}v${h}h${-w}z`).join("") });
}

/** The goal, the dead ends, and how far the player gets in a level that he does not finish. */
function areasOf(level) {
  return [
    squares(pointsOf(level.proof?.reached ?? []), "area finishable"),
    ...level.findings.map((finding) => squares(pointsOf(finding.cells), `area ${finding.status}`)),
    level.goalBoxes.length ? boxes(level.goalBoxes, "goal-part") : squares(level.goal, "goal"),
  ];
}

/** A ring for each finding, numbered as in the list. */
function pinsOf(level) {
  return level.findings.map(({ x, y, status }, index) =>
    shape(
      "g",
      { class: `pin ${status}`, transform: `translate(${x + 0.5} ${y + 0.5})` },
      shape("circle", { r: 0.65 }),
      shape("text", { x: 0.6, y: -0.5 }, index + 1),
    ),
  );
}
