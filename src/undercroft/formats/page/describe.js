// A level in words. They only ever become text nodes, never markup.

const FINDING_NAMES = { no_way: "No way through", dead_end: "Dead end", unreachable: "Out of reach" };

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function spaced(name) {
  return name.replaceAll("_", " ");
}

function findingName({ kind, status }) {
  const name = FINDING_NAMES[kind] ?? capitalised(spaced(kind));
  return status === "unknown" ? `${name} (not certain)` : name;
}

/** The level's name, with what is wrong with it. */
function summaryOf({ name, proof, findings }) {
  if (proof && proof.status !== "finishable") return `${name}: ${proof.status}`;
  return findings.length ? `${name}: ${findings.length} finding${findings.length > 1 ? "s" : ""}` : name;
}

/** A line for each thing at a cell, from the top down. */
function linesAbout(level, x, y) {
  const isHere = ([atX, atY]) => atX === x && atY === y;
  const lines = [];
  for (const finding of level.findings) {
    if ([[finding.x, finding.y], ...pointsOf(finding.cells)].some(isHere)) lines.push([findingName(finding), ""]);
  }
  for (const [, , kind, category, properties] of level.entities.filter(isHere)) {
    const details = Object.entries(properties).map(([name, value]) => `${spaced(name)}: ${value}`);
    lines.push([spaced(kind), [category, ...details].join(", ")]);
  }
  if (isHere(level.entrance)) lines.push(["The start", ""]);
  if (level.goal.some(isHere)) lines.push(["The goal", ""]);
  const [tile, flags] = level.tiles[level.grid.charCodeAt(y * level.width + x)];
  lines.push([spaced(tile), flags.join(", ")]);
  for (const [left, top, width, height, name, role] of level.rooms) {
    const holds = left <= x && x < left + width && top <= y && y < top + height;
    if (holds) lines.push(["", `Room: ${spaced(name)}${role === name ? "" : ` (${spaced(role)})`}`]);
  }
  lines.push(["", `Column ${x}, row ${y}`]);
  return lines.map(([name, details]) => element("div", element("b", capitalised(name)), " ", element("span", details)));
}
