import { clamp, count, element, find, onKey } from "./page.js";
/** @import { SolutionStep } from "./search.js" */

/** A Player makes the controls of a section show steps from 0 to last. */
export class Player {
  /**
   * @param {HTMLElement} section
   * @param {string} noun
   * @param {number} last
   * @param {(step: number) => void} show
   */
  constructor(section, noun, last, show) {
    this.section = section;
    this.noun = noun;
    this.last = last;
    this.show = show;
    this.step = 0;
    this.frame = 0; // of the animation, while playing
    this.slider = /** @type {HTMLInputElement} */ (find(".slider", section));
    this.speed = /** @type {HTMLSelectElement} */ (find(".speed", section));
    this.slider.max = String(last);
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    find(".position", section).style.setProperty("--characters", String(2 * count(last).length + 8));
    find(".play", section).onclick = () => this.toggle();
    find(".back", section).onclick = () => this.go(this.step - 1);
    find(".forward", section).onclick = () => this.go(this.step + 1);
    addEventListener("pageshow", () => this.go(this.step)); // Back may restore a control's old value
  }

  /** @param {number} step */
  display(step) {
    this.step = clamp(step, 0, this.last);
    this.slider.valueAsNumber = this.step;
    find(".position", this.section).textContent = `${this.noun} ${count(this.step)} of ${count(this.last)}`;
    this.show(this.step);
  }

  /** @param {number} step */
  go(step) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    find(".play", this.section).textContent = "Play";
    this.display(step);
  }

  toggle() {
    if (this.frame) return this.go(this.step);
    find(".play", this.section).textContent = "Pause";
    const perSecond = Math.max(1.5, this.last / 30);
    let place = this.step < this.last ? this.step : 0, then = performance.now();
    const advance = () => {
      const now = performance.now();
      place += Math.min(now - then, 250) / 1000 * perSecond * Number(this.speed.value);
      then = now;
      if (place >= this.last) return this.go(this.last);
      if (Math.floor(place) !== this.step) this.display(Math.floor(place));
      this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** The pixels of the section's height that are in the window. */
  get visible() {
    const { top, bottom } = this.section.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
}

/**
 * Sends keys to the player whose section has the focus and is in sight, or else to the one most in sight.
 * @param {Player[]} players
 */
export function listenForKeys(players) {
  onKey(event => {
    const target = /** @type {Element} */ (event.target);
    const player = players.find(each => each.section.contains(target) && each.visible > 80) ?? players.reduce((a, b) => b.visible > a.visible ? b : a);
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: player.step - 1, ArrowRight: player.step + 1, Home: 0, End: player.last };
    if (target.matches(".moves")) Object.assign(steps, { ArrowUp: player.step - 1, ArrowDown: player.step + 1 });
    const step = steps[event.key];
    if (step !== undefined) player.go(step);
    else if (event.key === " " && !target.matches("button, select")) player.toggle();
    else return false;
    return true;
  });
}

const MOVE_HEIGHT = 30;

/** A MoveList scrolls through a solution of any length, and holds only the rows in sight. */
export class MoveList {
  /**
   * @param {HTMLElement} box
   * @param {SolutionStep[]} steps
   * @param {(step: number) => void} choose
   */
  constructor(box, steps, choose) {
    this.box = box;
    this.steps = steps;
    this.current = 0;
    this.rows = find("div", box);
    this.rows.style.height = `${steps.length * MOVE_HEIGHT}px`;
    this.rows.onclick = event => choose(Math.floor((event.clientY - this.rows.getBoundingClientRect().top) / MOVE_HEIGHT));
    box.onscroll = () => this.update();
    new ResizeObserver(() => this.update()).observe(box);
  }

  /**
   * Selects a step. The list moves only if that is out of sight.
   * @param {number} step
   */
  select(step) {
    const { scrollTop, clientHeight } = this.box, top = step * MOVE_HEIGHT;
    if (top + MOVE_HEIGHT <= scrollTop) this.box.scrollTop = top;
    else if (top >= scrollTop + clientHeight) this.box.scrollTop = top + MOVE_HEIGHT - clientHeight;
    this.current = step;
    this.update();
    this.box.setAttribute("aria-activedescendant", `move-${step}`);
  }

  update() {
    const spare = 30, first = Math.max(Math.floor(this.box.scrollTop / MOVE_HEIGHT) - spare, 0);
    const shown = this.steps.slice(first, first + Math.ceil(this.box.clientHeight / MOVE_HEIGHT) + 2 * spare);
    this.rows.replaceChildren(...shown.map(({ move, cost }, i) => {
      const step = first + i, row = element("div", "move", ...[step ? count(step) : "", move, `cost ${cost}`].map(text => element("span", "", text)));
      Object.assign(row.style, { top: `${step * MOVE_HEIGHT}px`, height: `${MOVE_HEIGHT}px` });
      return Object.assign(row, { id: `move-${step}`, role: "option", title: move, ariaSelected: String(step === this.current) });
    }));
  }
}
