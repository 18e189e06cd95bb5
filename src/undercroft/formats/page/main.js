// The page: which level is shown, and what each control and key does.

/** A proof's path is in these parts of a cell. */
const PATH_UNIT = 16;
const ZOOM_STEP = 1.5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const byId = (id) => document.getElementById(id);
const levels = JSON.parse(byId("levels").textContent);
const camera = new Camera(byId("map"), byId("world"), pointAt);
const playback = new Playback(showStep);

/** The level that is shown, with its cells and its path unpacked. */
let level;
/** The cell that is pointed at, or null. */
let pointed = null;

function setAttributes(id, attributes) {
  for (const [name, value] of Object.entries(attributes)) byId(id).setAttribute(name, value);
}

function showLevel(index) {
  if (!levels[index]) return;
  const path = pointsOf(levels[index].proof?.path ?? [], PATH_UNIT);
  level = { ...levels[index], index, path, commands: commandsThrough(path), grid: atob(levels[index].cells) };
  byId("level").selectedIndex = index;
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  setAttributes("previous", { "aria-disabled": index === 0 });
  setAttributes("next", { "aria-disabled": index === levels.length - 1 });
  showWords();
  showMap();
  pointAt(-1, -1);
  byId("playback").hidden = path.length < 2;
  byId("step").max = Math.max(path.length - 1, 0);
  camera.show(level);
  playback.load(path.length, level.proof?.rate);
}

function showWords() {
  const { proof, findings } = level;
  byId("name").textContent = level.name;
  byId("verdict").textContent = capitalised(proof?.status ?? "not proved");
  byId("verdict").className = proof?.status ?? "";
  byId("reason").textContent = capitalised(proof?.reason ?? "");
  byId("reason").hidden = findings.some((finding) => finding.message === proof?.reason);
  byId("facts").textContent = capitalised(level.facts.join(" · "));
  byId("findings-heading").textContent = findings.length ? "Findings" : "No findings";
  byId("findings-heading").hidden = !findings.length && !level.checked;
  byId("findings").replaceChildren(...findings.map(findingItem));
  byId("notes").replaceChildren(...level.notes.map((note) => element("li", note)));
}

function findingItem(finding, index) {
  const heading = element("b", `${index + 1}. ${findingName(finding)}`);
  const button = element("button", heading, element("br"), capitalised(finding.message));
  button.className = finding.status;
  button.onclick = () => {
    playback.seek(playback.step);
    camera.visit(finding.x, finding.y);
    pointAt(finding.x, finding.y);
  };
  return element("li", button);
}

function showMap() {
  setAttributes("picture", { href: level.picture, width: level.width, height: level.height });
  byId("areas").replaceChildren(...areasOf(level));
  byId("pins").replaceChildren(...pinsOf(level));
  for (const id of ["route-edge", "route-ahead"]) setAttributes(id, { d: level.commands.join("") });
  byId("player").classList.toggle("hidden", !level.path.length);
}

function showStep() {
  const { step, last, isPlaying } = playback;
  setAttributes("route-behind", { d: level.commands.slice(0, step + 1).join("") });
  if (!level.path.length) return;
  const [x, y] = level.path[step];
  const { unit, first, inputs } = level.proof;
  const buttons = inputs.findLast(([from]) => from <= step)?.[1];
  const label = isPlaying ? "Pause" : "Play";
  // A click is lost if the text under it is replaced between its press and its release.
  if (byId("play").textContent !== label) byId("play").textContent = label;
  byId("step").value = step;
  byId("position").textContent = `${unit} ${first + step} of ${first + last}${buttons ? `: ${buttons}` : ""}`;
  setAttributes("player", { cx: x, cy: y });
  camera.keepInSight(x, y);
}

/** A cell outside the level is nothing. */
function pointAt(x, y) {
  const isInside = x >= 0 && y >= 0 && x < level.width && y < level.height;
  if (isInside && pointed?.[0] === x && pointed?.[1] === y) return;
  pointed = isInside ? [x, y] : null;
  setAttributes("cursor", { x, y, class: isInside ? "" : "hidden" });
  byId("pointed").replaceChildren(...(isInside ? linesAbout(level, x, y) : []));
  // The words keep clear of what they are about.
  byId("pointed").classList.toggle("above", y > camera.y);
}

function movePointer([dx, dy], cells) {
  const [x, y] = pointed ? [pointed[0] + dx * cells, pointed[1] + dy * cells] : level.entrance;
  pointAt(clamp(x, 0, level.width - 1), clamp(y, 0, level.height - 1));
  camera.keepInSight(pointed[0] + 0.5, pointed[1] + 0.5);
}

function zoomBy(factor) {
  camera.zoomBy(factor);
  if (pointed) camera.keepInSight(pointed[0] + 0.5, pointed[1] + 0.5);
}

const actions = {
  previous: () => showLevel(level.index - 1),
  next: () => showLevel(level.index + 1),
  "zoom-in": () => zoomBy(ZOOM_STEP),
  "zoom-out": () => zoomBy(1 / ZOOM_STEP),
  fit: () => camera.fit(),
  play: () => {
    pointAt(-1, -1);
    playback.toggle();
  },
};

const keys = {
  "[": actions.previous,
  PageUp: actions.previous,
  "]": actions.next,
  PageDown: actions.next,
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  0: actions.fit,
  " ": actions.play,
  ",": () => playback.seek(playback.step - 1),
  ".": () => playback.seek(playback.step + 1),
};

/** A control that has the focus keeps the keys that work it. */
function isForControl({ key, target }) {
  if (key === " ") return target.matches("button, select, [type=checkbox]");
  return (key in ARROWS || key.startsWith("Page")) && target.matches("select, [type=range]");
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || isForControl(event)) return;
  if (event.key in ARROWS && !event.altKey) movePointer(ARROWS[event.key], event.shiftKey ? 5 : 1);
  else if (event.key in keys) keys[event.key]();
  else return;
  event.preventDefault();
});

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("map").onpointerleave = ({ pointerType }) => pointerType === "mouse" && pointAt(-1, -1);
byId("level").onchange = ({ target }) => showLevel(target.selectedIndex);
byId("step").oninput = ({ target }) => playback.seek(target.valueAsNumber);
byId("speed").onchange = ({ target }) => (playback.speed = Number(target.value));
byId("show-marks").onchange = ({ target }) => byId("map").classList.toggle("bare", !target.checked);

byId("level").append(...levels.map((each) => element("option", summaryOf(each))));
byId(levels.length > 1 ? "name" : "stepper").hidden = true;
showLevel(0);
