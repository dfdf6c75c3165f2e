/** @import { Level, Move } from "./level.js" */

/** A Game is a level in play. Its arrows follow the same rule as those of "sextant play". */
export class Game {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    /** @type {Move[]} */
    this.played = [];
    /** @type {Move[]} The moves that a restart took back, which undo restores. */
    this.abandoned = [];
    /** @type {Move[]} */
    this.moves = [];
    /** @type {string[]} The pieces that arrows can move, in the order of their first moves. */
    this.pieces = [];
    /** @type {Move | undefined} */
    this.hint = undefined;
    this.selected = "";
    this.remark = "";
    this.enterState();
  }

  get state() { return this.played.at(-1)?.to ?? 0; }
  get won() { return this.level.isGoal(this.state); }
  get lost() { return this.level.isLost(this.state); }
  get score() { return { moves: this.played.length, cost: this.played.reduce((sum, move) => sum + move.cost, 0) }; }
  get menu() { return this.moves.filter(move => !move.direction); }
  get canUndo() { return this.played.length + this.abandoned.length > 0; }

  /** The selected piece, or the first if that cannot move. */
  get piece() { return this.pieces.includes(this.selected) ? this.selected : this.pieces[0]; }

  enterState() {
    this.moves = this.level.moves(this.state);
    this.hint = undefined;
    this.remark = "";
    // Moves that have the very same name are told apart as if by their pieces.
    /** @type {Map<string, number>} */
    const seen = new Map();
    const arrows = this.moves.filter(move => move.direction);
    for (const move of arrows) {
      const piece = move.piece ?? "", name = `${move.direction} ${piece}`, times = (seen.get(name) ?? 0) + 1;
      seen.set(name, times);
      move.piece = times > 1 ? `${piece} (${times})` : piece;
    }
    this.pieces = [...new Set(arrows.map(move => move.piece ?? ""))];
  }

  /** @param {Move} move */
  play(move) {
    this.selected = move.piece ?? this.selected;
    this.played.push(move);
    this.abandoned = [];
    this.enterState();
  }

  /**
   * Takes the selected piece's move in a direction, or else the only one.
   * @param {string} direction
   */
  pressArrow(direction) {
    const offered = this.moves.filter(move => move.direction === direction);
    const own = offered.find(move => move.piece === this.piece);
    if (own || offered.length === 1) {
      this.play(own ?? offered[0]);
    } else if (offered.length === 0) {
      this.remark = `No move goes ${direction}.`;
    } else {
      this.selected = offered[0].piece ?? "";
      this.remark = `Several moves go ${direction}. Choose one, and press the arrow again.`;
    }
  }

  /**
   * Selects a later or an earlier piece, and reports whether it went round the end.
   * @param {1 | -1} by
   */
  cyclePiece(by) {
    const next = this.pieces.indexOf(this.piece) + by;
    this.selected = this.pieces.at(next % this.pieces.length) ?? "";
    return next < 0 || next >= this.pieces.length;
  }

  undo() {
    if (this.played.length === 0) [this.played, this.abandoned] = [this.abandoned, []];
    else this.selected = this.played.pop()?.piece ?? this.selected;
    this.enterState();
  }

  restart() {
    if (this.played.length > 0) [this.played, this.abandoned] = [[], this.played];
    this.enterState();
  }

  askForHint() {
    this.hint = this.moves[this.level.bestMove(this.state)];
    this.selected = this.hint?.piece ?? this.selected;
  }

  /** Returns how many moves must be undone before the level can be won again. */
  movesSinceLost() {
    return this.played.length - 1 - this.played.findLastIndex(move => !this.level.isLost(move.to));
  }
}
