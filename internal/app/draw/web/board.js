import { element, reveal } from "./page.js";

/**
 * @typedef {{columns: number, fill?: string, ink?: string}} Tile
 * @typedef {object} BoardStyle boardStyle in board.go
 * @property {string[]} rows
 * @property {number[]} captions
 * @property {"text" | "tiles" | "spaced"} layout
 * @property {number} column
 * @property {number} width
 * @property {number} height
 * @property {Record<string, Tile | undefined>} tiles
 */

const graphemes = new Intl.Segmenter();

/** A Board shows the text of a state as tiles. A state is given as the numbers of its rows. */
export class Board {
  /**
   * @param {HTMLElement} frame
   * @param {BoardStyle} style
   */
  constructor(frame, style) {
    this.frame = frame;
    this.style = style;
    this.captions = new Set(style.captions);
    /** @type {number[]} */
    this.shown = [];
    this.root = element("div", `board ${style.layout}`);
    this.root.classList.toggle("line", style.layout === "text" && style.height === 1); // which may wrap
    for (const name of /** @type {const} */ (["width", "height", "column"])) this.root.style.setProperty(`--${name}`, String(style[name]));
    frame.classList.add("board-frame");
    frame.replaceChildren(this.root);
  }

  /** @param {number | undefined} row */
  characters(row) {
    const all = Array.from(graphemes.segment(this.style.rows[row ?? -1] ?? ""), each => each.segment);
    return this.style.layout === "spaced" ? all.filter((_, i) => i % 2 === 0) : all;
  }

  /** @param {number} row */
  newRow(row) {
    if (this.captions.has(row)) return element("div", "row words", this.style.rows[row]);
    const line = element("div", "row");
    for (const text of this.characters(row)) {
      const cell = line.appendChild(element("span", "cell", text)), tile = this.style.tiles[text];
      if (!tile?.fill || text === "." || text === " ") cell.classList.add("vacant");
      if (text === ".") cell.classList.add("floor");
      if (tile) cell.style.setProperty("--columns", String(tile.columns));
      if (tile?.fill && tile.ink) {
        cell.style.setProperty("--fill", tile.fill);
        cell.style.setProperty("--on-fill", tile.ink);
      }
    }
    return line;
  }

  /** @param {number[]} rows */
  show(rows) {
    const lines = this.root.children;
    while (lines.length > rows.length) lines[rows.length].remove();
    rows.forEach((row, y) => {
      if (y === lines.length) this.root.append(this.newRow(row));
      else if (row !== this.shown[y]) lines[y].replaceWith(this.newRow(row));
    });
    const differing = this.shown.length ? this.difference(rows, this.shown) : [];
    this.shown = rows;
    const followed = differing.find(cell => !cell.classList.contains("vacant")) ?? differing[0];
    if (followed) reveal(this.frame, followed, 40);
  }

  /**
   * Returns the cells on show at which two states differ.
   * @param {number[]} rows those on show
   * @param {number[]} others
   */
  difference(rows, others) {
    return rows.flatMap((row, y) => {
      if (row === others[y]) return [];
      const other = this.characters(others[y]);
      return [...this.root.children[y].children].filter((cell, x) => cell.textContent !== (other[x] ?? " "));
    });
  }

  /**
   * Marks the cells that differ in another state, or none.
   * @param {number[] | undefined} rows
   */
  markChanges(rows) {
    this.mark("changed", rows ? this.difference(this.shown, rows) : []);
  }

  /**
   * Marks the tiles of a piece that is named by its character.
   * @param {string | undefined} piece
   */
  markPiece(piece) {
    this.mark("chosen", piece ? [...this.root.querySelectorAll(".cell")].filter(cell => cell.textContent === piece) : []);
  }

  /**
   * @param {string} className
   * @param {Element[]} cells
   */
  mark(className, cells) {
    for (const cell of this.root.querySelectorAll(`.${className}`)) cell.classList.remove(className);
    for (const cell of cells) cell.classList.add(className);
  }
}
