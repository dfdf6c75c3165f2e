/**
 * These mirror the types in replay.go, steps.go and solution.go.
 * @typedef {{name: number, parent: number, g: string, h: string, f: string, backward?: boolean}} Route
 * @typedef {{route: number, node: number, move?: string, outcome: string, reason?: string}} Arrival
 * @typedef {{length: number, routes: number[]}} List
 * @typedef {{number: number, route: number, path?: string, goal?: boolean, arrivals?: Arrival[], more?: number, open?: List, closed?: List}} Step
 * @typedef {{names: string[], routes: Route[], steps: Step[]}} Log
 * @typedef {{width: number, height: number, grades: string, wallGrade: number, tint: number, starts?: number[], goals?: number[]}} Grid
 * @typedef {{move: string, cost: string, node?: number, board?: number[]}} SolutionStep
 * @typedef {object} Run
 * @property {string} algorithm
 * @property {number} weight
 * @property {boolean} estimates
 * @property {boolean} openIsMarked
 * @property {string} [picture]
 * @property {boolean} tree
 * @property {boolean} directed
 * @property {boolean} cut
 * @property {number[]} [path]
 * @property {number[]} [events]
 * @property {Log} log
 * @typedef {{grid?: Grid, style?: import("./board.js").BoardStyle, runs: Run[], solution: SolutionStep[]}} ReplayData
 */

/** The orders of nodes that were reached but not taken. */
export const ON_OPEN = -1, SET_ASIDE = -2;
const TAKEN = 0, REACHED = 1;

/** @param {Arrival} arrival */
export const isKept = arrival => ["added", "improved", "reopened"].includes(arrival.outcome);

/** A Replay is what one search knew after some number of steps. */
export class Replay {
  /**
   * @param {Run} run
   * @param {number} nodes
   */
  constructor(run, nodes) {
    this.run = run;
    this.events = run.events ?? [];
    this.length = this.events.reduce((steps, event) => steps + Number((event & 3) === TAKEN), 0);
    /** When each node was taken, from 1; or else ON_OPEN, SET_ASIDE or 0. */
    this.order = new Int32Array(nodes);
    this.parent = new Int32Array(nodes).fill(-1);
    /** @type {Map<number, number>} The latest route to each node that the log has. */
    this.routes = new Map();
    this.next = this.step = this.open = 0;
    this.current = -1;
  }

  /** @param {number} step */
  seek(step) {
    if (step < this.step) {
      this.order.fill(0);
      this.parent.fill(-1);
      this.routes.clear();
      this.next = this.step = this.open = 0;
      this.current = -1;
    }
    for (; this.next < this.events.length; this.next++) {
      const kind = this.events[this.next] & 3, node = Math.max(this.current, 0) + (this.events[this.next] >> 2);
      if (kind === TAKEN && this.step === step) break;
      this.open += Number(kind === REACHED) - Number(this.order[node] === ON_OPEN);
      if (kind === TAKEN) this.take(node);
      else if (kind === REACHED) this.reach(node);
      else this.order[node] = SET_ASIDE;
    }
  }

  /** @param {number} node */
  take(node) {
    this.order[node] = ++this.step;
    this.current = node;
    const { logged } = this;
    if (!logged) return;
    this.routes.set(node, logged.route);
    for (const arrival of logged.arrivals?.filter(isKept) ?? []) {
      this.routes.set(arrival.node, arrival.route);
      this.parent[arrival.node] = node;
    }
  }

  /** @param {number} node */
  reach(node) {
    this.order[node] = ON_OPEN;
    this.parent[node] = this.current;
    if (!this.logged) this.routes.delete(node);
    // A lone start is all of OPEN at step 0.
    else if (this.step === 0 && this.logged.open?.length === 1) this.routes.set(node, this.logged.open.routes[0]);
  }

  /** The log's entry for the present step. A long search has entries only for its first steps and its last. */
  get logged() {
    const { steps } = this.run.log, entry = steps[Math.min(this.step, steps.length - 1)];
    return entry.number === this.step ? entry : undefined;
  }

  get ended() { return this.step === this.length && !this.run.cut; }

  /**
   * Returns g and, if the algorithm has one, h.
   * @param {number} node
   */
  figures(node) {
    const route = this.run.log.routes?.[this.routes.get(node) ?? -1];
    if (!route) return [];
    const short = (/** @type {string} */ figure) => /^[1-9]\d*\.\d+$/.test(figure) ? String(+Number(figure).toFixed(Number(figure) < 100 ? 2 : 1)) : figure;
    return this.run.estimates ? [`g ${short(route.g)}`, `h ${short(route.h)}`] : [`g ${short(route.g)}`];
  }
}
