import { unpack } from "./page.js";

/**
 * @typedef {{name: string, piece?: string, direction?: string, cost: number}} MoveLabel
 * @typedef {MoveLabel & {to: number}} Move
 * @typedef {{moves: number, cost: number}} Score
 * @typedef {object} LevelHeader levelHeader in export.go
 * @property {number} states
 * @property {number} moves
 * @property {boolean} hints
 * @property {Score | null} best
 * @property {MoveLabel[] | null} labels
 * @property {import("./board.js").BoardStyle} style
 */

/** @param {Uint8Array} bytes */
function readVarints(bytes) {
  const numbers = new Int32Array(bytes.length);
  let length = 0, shift = 0;
  for (let i = 0; i < bytes.length; i++) {
    numbers[length] |= (bytes[i] & 0x7f) << shift;
    if (bytes[i] < 0x80) length++;
    shift = bytes[i] < 0x80 ? 0 : shift + 7;
  }
  return numbers.subarray(0, length);
}

/** A Level is a graph of states, numbered from the start. levelEncoder in export.go describes its tables. */
export class Level {
  /** @param {HTMLElement} packed */
  static async open(packed) {
    const { value, rest } = await unpack(packed);
    return new Level(/** @type {LevelHeader} */ (value), readVarints(rest));
  }

  /**
   * @param {LevelHeader} header
   * @param {Int32Array} tables
   */
  constructor(header, tables) {
    const { states, moves } = header;
    this.best = header.best;
    this.style = header.style;
    this.labels = header.labels ?? [];
    this.counts = tables.subarray(0, states);
    this.names = tables.subarray(states, states + moves);
    this.targets = tables.subarray(states + moves, states + 2 * moves);
    this.rows = tables.subarray(states + 2 * moves);
    this.hints = header.hints ? tables.subarray(-states) : null;
    this.firstMove = new Int32Array(states + 1);
    this.firstRow = new Int32Array(states + 1);

    // Targets and rows are stored relative to earlier ones, and are made absolute in place.
    const parents = new Int32Array(states);
    for (let state = 0, met = 1; state < states; state++) {
      this.firstMove[state + 1] = this.firstMove[state] + (this.counts[state] >> 1);
      for (let move = this.firstMove[state]; move < this.firstMove[state + 1]; move++) {
        this.targets[move] = met - this.targets[move];
        if (this.targets[move] === met) parents[met++] = state;
      }
      const own = this.firstRow[state], parent = this.firstRow[parents[state]], height = this.rows[own];
      for (let y = 1; y <= height; y++) this.rows[own + y] = this.rows[own + y] ? this.rows[own + y] - 1 : this.rows[parent + y];
      this.firstRow[state + 1] = own + 1 + height;
    }
  }

  /** @param {number} state */
  isGoal(state) { return this.counts[state] === 1; }

  /** @param {number} state */
  board(state) { return [...this.rows.subarray(this.firstRow[state] + 1, this.firstRow[state + 1])]; }

  /**
   * @param {number} state
   * @returns {Move[]}
   */
  moves(state) {
    const first = this.firstMove[state];
    return Array.from(this.targets.subarray(first, this.firstMove[state + 1]), (to, i) => ({ ...this.labels[this.names[first + i]], to }));
  }

  /**
   * Reports whether the level knows that no goal can be reached from a state.
   * @param {number} state
   */
  isLost(state) { return this.hints?.[state] === 0; }

  /**
   * Returns the place of a best move among those from a state, or -1.
   * @param {number} state
   */
  bestMove(state) { return this.hints && !this.isGoal(state) ? this.hints[state] - 1 : -1; }
}
