import { element, findAll } from "./page.js";
/** @import { Point } from "./camera.js" */

/** @typedef {Point & {width: number, height: number}} Box Its x and y are those of its centre. */

/** Sizes on the screen, in pixels, of the text of a picture seen from afar. The fonts are those of replay.css. */
const NAME_FONT = "500 11px", FIGURES_FONT = "10px", LINE = 12, PADDING = 5;

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/** @type {(shape: Element, attribute: string) => number} */
const numberOf = (shape, attribute) => Number(shape.getAttribute(attribute));

/**
 * Labels keeps the text of a graph or a tree legible from afar. The text keeps its size on the
 * screen, so each box grows to hold it. Text for which there is no room is left out.
 */
export class Labels {
  /**
   * @param {HTMLElement[]} nodes
   * @param {Point[]} centres
   * @param {HTMLElement[]} edges
   */
  constructor(nodes, centres, edges) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (element("canvas", "").getContext("2d"));
    this.nodes = nodes.map((group, i) => {
      const [rect] = findAll("rect", group), [figures] = findAll(".figures", group);
      const drawn = { ...centres[i], width: numberOf(rect, "width"), height: numberOf(rect, "height") };
      return { group, rect, figures, names: findAll(".name", group), marks: findAll("circle", group), drawn, box: drawn, lines: /** @type {HTMLElement[]} */ ([]) };
    }).filter(node => node.names.length > 0); // a board is not enlarged
    this.edgeLabels = edges.flatMap(edge => findAll("text", edge));
    this.enlarged = false;
  }

  /**
   * @param {number} scale
   * @param {boolean} far whether text is enlarged
   * @param {boolean} namesOnly
   */
  fit(scale, far, namesOnly) {
    if (!far && !this.enlarged) return;
    this.enlarged = far;
    for (const node of this.nodes) Object.assign(node, { box: node.drawn, lines: [] });
    const family = getComputedStyle(this.nodes[0]?.names[0] ?? document.body).fontFamily;
    /** @param {HTMLElement} text */
    const widthOf = text => {
      this.pen.font = `${text.matches(".name") ? NAME_FONT : FIGURES_FONT} ${family}`;
      return this.pen.measureText(text.textContent).width / scale;
    };
    /** @type {(node: Labels["nodes"][0], lines: HTMLElement[]) => void} */
    const tryToShow = (node, lines) => {
      const width = Math.max(...lines.map(widthOf)) + PADDING / scale, height = (lines.length * LINE + PADDING) / scale;
      const box = { ...node.drawn, width: Math.max(width, node.drawn.width), height: Math.max(height, node.drawn.height) };
      if (!this.nodes.some(other => other !== node && other.lines.length > 0 && overlap(box, other.box))) Object.assign(node, { box, lines });
    };
    // The states that matter most at this step have the first choice of room.
    const ranked = far ? [".current", ".path, .reopened", ".open, .closed, .aside", ".unseen"].flatMap(kind => this.nodes.filter(node => node.group.matches(kind))) : [];
    for (const node of ranked) tryToShow(node, node.names);
    for (const node of ranked) if (!namesOnly && node.lines.length > 0 && node.figures.textContent) tryToShow(node, [...node.names, node.figures]);
    for (const node of this.nodes) this.place(node, scale);
    for (const text of this.edgeLabels) {
      const box = far && !namesOnly && { x: numberOf(text, "x"), y: numberOf(text, "y") - 4 / scale, width: widthOf(text), height: 8 / scale };
      text.classList.toggle("crowded", box && this.nodes.some(node => overlap(box, node.box)));
    }
  }

  /** @type {(node: Labels["nodes"][0], scale: number) => void} */
  place({ rect, names, figures, marks, drawn, box: { width, height }, lines }, scale) {
    for (const [name, value] of Object.entries({ x: -width / 2, y: -height / 2, width, height })) rect.setAttribute(name, String(value));
    for (const mark of marks) mark.style.translate = `${Math.sign(numberOf(mark, "cx")) * (width - drawn.width) / 2}px ${(drawn.height - height) / 2}px`;
    for (const text of [...names, figures]) {
      const line = lines.indexOf(text), baseline = ((line - (lines.length - 1) / 2) * LINE + 4) / scale;
      text.classList.toggle("crowded", this.enlarged && line < 0);
      text.style.translate = line < 0 ? "" : `0 ${baseline - numberOf(text, "y")}px`;
    }
  }
}
