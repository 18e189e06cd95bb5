// Playing and scrubbing a proof.

/** The steps from 0 to `last`. `onChange` is called whenever the step changes, or play starts or stops. */
class Playback {
  #frame = null;
  /** The step, with the part of the next that has gone by. */
  #time = 0;

  constructor(onChange) {
    Object.assign(this, { onChange, last: 0, rate: 1, speed: 1 });
  }

  get step() {
    return Math.floor(this.#time);
  }

  get isPlaying() {
    return this.#frame !== null;
  }

  /** `rate` is in steps a second. */
  load(steps, rate) {
    Object.assign(this, { last: Math.max(steps - 1, 0), rate });
    this.seek(0);
  }

  /** Stop at a step. */
  seek(step) {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#time = clamp(step, 0, this.last);
    this.onChange();
  }

  toggle() {
    if (this.isPlaying || this.last === 0) return this.seek(this.step);
    if (this.step === this.last) this.#time = 0;
    this.#advance(performance.now(), 0);
  }

  #advance(now, seconds) {
    this.#time += seconds * this.rate * this.speed;
    if (this.#time >= this.last) return this.seek(this.last);
    // A hidden tab gets no frames, and should not leap ahead when it is shown again.
    this.#frame = requestAnimationFrame((then) => this.#advance(then, clamp((then - now) / 1000, 0, 0.25)));
    this.onChange();
  }
}
