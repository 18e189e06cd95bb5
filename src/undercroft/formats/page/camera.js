// Panning and zooming the map, by mouse, wheel, finger or call.

/** The most pixels that a cell may be across. */
const LARGEST_CELL = 128;
/** A press that moves fewer pixels than this is a tap. */
const TAP_SLACK = 6;
/** A whole level is shown clear of this many pixels of buttons, unless the map is narrow. */
const BUTTONS = 60;
const NARROW = 600;

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** Shows the point (`x`, `y`) of a level, in cells, at the middle of `map`, with `zoom` pixels to a cell. */
class Camera {
  /** `onPoint` is called with the cell that the mouse is over, or that was tapped. */
  constructor(map, world, onPoint) {
    Object.assign(this, { map, world, onPoint, presses: new Map(), travel: 0, isFitted: true });
    map.addEventListener("pointerdown", (event) => this.#press(event));
    map.addEventListener("pointermove", (event) => this.#move(event));
    map.addEventListener("pointerup", (event) => this.#release(event));
    map.addEventListener("pointercancel", (event) => this.presses.delete(event.pointerId));
    map.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    new ResizeObserver(() => (this.isFitted ? this.fit() : this.#apply())).observe(map.parentElement);
  }

  show(level) {
    this.level = level;
    this.fit();
  }

  fit() {
    Object.assign(this, { x: this.level.width / 2, y: this.level.height / 2, zoom: this.#zoomToFit() });
    this.#apply();
    this.isFitted = true;
  }

  /** Zoom about a place on the screen, given from the map's middle. */
  zoomBy(factor, place = { x: 0, y: 0 }) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, this.#zoomToFit() / 2, LARGEST_CELL);
    const shift = this.zoom / before - 1;
    this.#panBy(-place.x * shift, -place.y * shift);
  }

  /** Look closely at a cell. */
  visit(x, y) {
    Object.assign(this, { x: x + 0.5, y: y + 0.5, zoom: Math.max(this.zoom, 32), isFitted: false });
    this.#apply();
  }

  /** Pan as little as keeps a point of the level well inside the map. */
  keepInSight(x, y) {
    if (this.isFitted) return;
    const { width, height } = this.map.getBoundingClientRect();
    const across = (0.3 * width) / this.zoom;
    const down = (0.3 * height) / this.#zoomDown();
    this.x = clamp(this.x, x - across, x + across);
    this.y = clamp(this.y, y - down, y + down);
    this.#apply();
  }

  #zoomDown() {
    return this.zoom * this.level.aspect;
  }

  #zoomToFit() {
    const { width, height } = this.map.getBoundingClientRect();
    const across = width > NARROW ? width - 2 * BUTTONS : width;
    const zoom = Math.min(across / this.level.width, height / (this.level.height * this.level.aspect));
    return clamp(zoom, 0.01, LARGEST_CELL / 2);
  }

  #panBy(dx, dy) {
    this.x -= dx / this.zoom;
    this.y -= dy / this.#zoomDown();
    this.isFitted = false;
    this.#apply();
  }

  #apply() {
    const { width, height } = this.map.getBoundingClientRect();
    this.x = clamp(this.x, 0, this.level.width);
    this.y = clamp(this.y, 0, this.level.height);
    const scale = `scale(${this.zoom} ${this.#zoomDown()})`;
    this.world.setAttribute("transform", `translate(${width / 2} ${height / 2}) ${scale} translate(${-this.x} ${-this.y})`);
    // Pixel art stays crisp when enlarged, but shimmers if it is shrunk in the same way.
    this.map.classList.toggle("magnified", this.zoom * devicePixelRatio >= 24);
  }

  #placeOf(event) {
    const box = this.map.getBoundingClientRect();
    return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
  }

  #point(place) {
    this.onPoint(Math.floor(this.x + place.x / this.zoom), Math.floor(this.y + place.y / this.#zoomDown()));
  }

  #press(event) {
    if (event.button !== 0) return;
    this.map.setPointerCapture(event.pointerId);
    this.travel = this.presses.size ? Infinity : 0;
    this.presses.set(event.pointerId, this.#placeOf(event));
  }

  #move(event) {
    const now = this.#placeOf(event);
    const before = this.presses.get(event.pointerId);
    if (!before) return this.#point(now);
    this.presses.set(event.pointerId, now);
    this.travel += Math.hypot(now.x - before.x, now.y - before.y);
    const other = [...this.presses.values()].find((place) => place !== now);
    if (other) {
      const gap = (place) => Math.max(Math.hypot(place.x - other.x, place.y - other.y), 1);
      this.#panBy((now.x - before.x) / 2, (now.y - before.y) / 2);
      this.zoomBy(gap(now) / gap(before), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    } else if (this.travel >= TAP_SLACK) {
      this.#panBy(now.x - before.x, now.y - before.y);
    }
  }

  #release(event) {
    if (this.presses.delete(event.pointerId) && this.travel < TAP_SLACK) this.#point(this.#placeOf(event));
  }

  #scroll(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 40;
    this.zoomBy(2 ** clamp(-pixels / 300, -1, 1), this.#placeOf(event));
  }
}
