import { element, find, findAll } from "./page.js";
import { Camera } from "./camera.js";
import { Labels } from "./labels.js";
import { ON_OPEN, SET_ASIDE, isKept } from "./search.js";
/** @import { Grid, Replay, Run } from "./search.js" */

/**
 * @typedef {object} Scene What a view shows.
 * @property {Replay} [replay]
 * @property {number[]} path
 * @property {number} current a node, or -1
 */

/**
 * Returns the nodes whose routes were dropped at the present step, and those reopened.
 * @param {Scene} scene
 */
function marksOf({ replay }) {
  const arrivals = replay?.logged?.arrivals?.filter(arrival => arrival.node >= 0) ?? [];
  return {
    dropped: new Set(arrivals.filter(arrival => !isKept(arrival)).map(arrival => arrival.node)),
    reopened: new Set(arrivals.filter(arrival => arrival.outcome === "reopened").map(arrival => arrival.node)),
  };
}

/** @param {string} name */
const themeColour = name => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

/** @param {string} name */
const themeChannels = name => [1, 3, 5].map(at => parseInt(themeColour(name).slice(at, at + 2), 16));

/** @param {HTMLCanvasElement} canvas */
const penOf = canvas => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A GridView paints a map on a canvas. Its unit is a cell. */
export class GridView {
  /**
   * @param {HTMLElement} stage
   * @param {Grid} grid
   */
  constructor(stage, grid) {
    const { width, height } = grid;
    this.grid = grid;
    this.size = width * height;
    /** @type {Scene} */
    this.scene = { path: [], current: -1 };
    this.image = new ImageData(width, height);
    this.cells = Object.assign(element("canvas", ""), { width, height });
    this.canvas = element("canvas", "");
    this.camera = new Camera(stage, this.canvas, { whole: { left: 0, top: 0, right: width, bottom: height }, legible: 52, least: 0, redraw: () => this.redraw() });
    this.paintCells();
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.paintCells();
      this.redraw();
    });
  }

  /** @param {number} cell */
  name(cell) { return `${cell % this.grid.width},${Math.floor(cell / this.grid.width)}`; }

  /** @param {number} cell */
  centre(cell) { return { x: cell % this.grid.width + 0.5, y: Math.floor(cell / this.grid.width) + 0.5 }; }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    if (scene.replay) this.paintCells();
    this.camera.lookAt(this.centre(scene.current >= 0 ? scene.current : this.grid.starts?.[0] ?? 0), false);
  }

  /** Paints a pixel for each cell. */
  paintCells() {
    const { grades, wallGrade, tint } = this.grid, { replay } = this.scene, pixels = this.image.data;
    const [floor, wall, costly, early, late, open, aside] = ["floor", "wall", "costly", "early", "late", "open", "aside"].map(themeChannels);
    for (let cell = 0; cell < this.size; cell++) {
      const grade = grades.charCodeAt(cell) - 48, order = replay ? replay.order[cell] : 0;
      const base = grade === wallGrade ? wall : order > 0 ? early : order === ON_OPEN ? open : order === SET_ASIDE ? aside : floor;
      const lateness = replay && order > 0 ? order / replay.length : 0, brown = grade === wallGrade ? 0 : grade * tint;
      for (let i = 0; i < 3; i++) {
        const value = base[i] + (late[i] - base[i]) * lateness;
        pixels[4 * cell + i] = value + (costly[i] - value) * brown;
      }
      pixels[4 * cell + 3] = 255;
    }
    penOf(this.cells).putImageData(this.image, 0, 0);
  }

  redraw() {
    const { camera, canvas, grid } = this, { area, scale } = camera, pen = penOf(canvas);
    canvas.width = Math.round(camera.width * devicePixelRatio);
    canvas.height = Math.round(camera.height * devicePixelRatio);
    // From here on the pen's unit is a CSS pixel, from the map's top left.
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(-area.x * scale, -area.y * scale);
    pen.imageSmoothingEnabled = scale * devicePixelRatio < 1;
    pen.drawImage(this.cells, 0, 0, grid.width * scale, grid.height * scale);
    if (scale >= 12) {
      pen.fillStyle = `${themeColour("muted")}22`;
      for (let x = 0; x <= grid.width; x++) pen.fillRect(x * scale - 0.5, 0, 1, grid.height * scale);
      for (let y = 0; y <= grid.height; y++) pen.fillRect(0, y * scale - 0.5, grid.width * scale, 1);
    }
    const labelled = scale >= 46 && Boolean(this.scene.replay);
    this.paintMarks(pen, labelled);
    if (labelled) this.paintFigures(pen);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {boolean} labelled whether to leave room for g and h
   */
  paintMarks(pen, labelled) {
    const { path, current } = this.scene, { scale } = this.camera, side = Math.max(scale, 14); // marks stay visible on a large map
    /** @type {(cell: number, offset?: number) => [number, number]} */
    const at = (cell, offset = 0) => [this.centre(cell).x * scale + offset, this.centre(cell).y * scale + offset];
    /** @type {(cell: number, rim: string, fill?: string) => void} */
    const box = (cell, rim, fill) => {
      Object.assign(pen, { lineWidth: 2, strokeStyle: themeColour(rim), fillStyle: fill ? themeColour(fill) : "transparent" });
      pen.beginPath();
      pen.roundRect(...at(cell, -side * 0.45), side * 0.9, side * 0.9, side * 0.2);
      pen.fill();
      pen.stroke();
    };
    Object.assign(pen, { lineWidth: side * 0.22, lineJoin: "round", lineCap: "round", strokeStyle: themeColour("mark"), textAlign: "center", textBaseline: "middle" });
    pen.beginPath();
    for (const cell of path) pen.lineTo(...at(cell));
    pen.stroke();
    if (labelled) for (const cell of path) box(cell, "mark", "mark-fill");
    const { dropped, reopened } = marksOf(this.scene);
    for (const cell of reopened) box(cell, "reopened", "reopened-fill");
    pen.setLineDash([3, 5]);
    if (scale >= 12) for (const cell of dropped) box(cell, "bad");
    pen.setLineDash([]);
    if (current >= 0) box(current, "ink", "current");
    const radius = labelled ? 7 : Math.max(side * 0.33, 5), corner = labelled ? 7 - scale / 2 : 0;
    for (const [cells, colour, letter] of /** @type {const} */ ([[this.grid.goals, "goal", "G"], [this.grid.starts, "start", "S"]])) {
      for (const cell of cells ?? []) {
        Object.assign(pen, { fillStyle: themeColour(colour), font: `700 ${Math.max(radius * 1.2, 11)}px system-ui, sans-serif` });
        pen.beginPath();
        pen.arc(...at(cell, corner), radius, 0, 2 * Math.PI);
        pen.fill();
        pen.fillStyle = "#fff";
        if (radius >= 7) pen.fillText(letter, ...at(cell, corner));
      }
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  paintFigures(pen) {
    const { area, scale } = this.camera, { width, height } = this.grid;
    Object.assign(pen, { fillStyle: themeColour("ink"), font: "11px system-ui, sans-serif" });
    for (let y = Math.max(Math.floor(area.y), 0); y < Math.min(area.y + area.height, height); y++) {
      for (let x = Math.max(Math.floor(area.x), 0); x < Math.min(area.x + area.width, width); x++) {
        this.scene.replay?.figures(y * width + x).forEach((text, line, { length }) => {
          pen.fillText(text, (x + 0.5) * scale, (y + 0.5) * scale + 13 * (line - (length - 1) / 2) + 1, scale - 6);
        });
      }
    }
  }
}

/** A NetworkView animates the SVG of a graph or a search tree, as network.go draws it. */
export class NetworkView {
  /**
   * @param {HTMLElement} stage
   * @param {string} picture
   * @param {Run} run
   */
  constructor(stage, picture, run) {
    const root = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
    this.svg = /** @type {SVGSVGElement} */ (/** @type {Element} */ (document.adoptNode(root)));
    this.run = run;
    this.nodes = findAll(".node", this.svg);
    this.edges = findAll(".edge", this.svg);
    this.size = this.nodes.length;
    this.figures = this.nodes.map(node => find(".figures", node));
    this.centres = this.nodes.map(node => {
      const [x, y] = (node.getAttribute("transform") ?? "").slice("translate(".length, -1).split(" ").map(Number);
      return { x, y };
    });
    this.labels = new Labels(this.nodes, this.centres, this.edges);
    // A tree has no edge for a route that was dropped, so one is drawn for the moment.
    this.droppedRoutes = document.createElementNS("http://www.w3.org/2000/svg", "path");
    this.droppedRoutes.classList.add("dropped-routes");
    this.nodes[0]?.before(this.droppedRoutes);
    this.svg.classList.toggle("tree", run.tree);
    this.svg.setAttribute("preserveAspectRatio", "none");
    const { width, height } = this.svg.viewBox.baseVal;
    const whole = { left: 0, top: 0, right: width, bottom: height };
    this.least = run.tree ? 0.9 : 0.5; // a graph has room between its nodes for larger text
    this.camera = new Camera(stage, this.svg, { whole, legible: 1, least: this.least, stretches: run.tree, redraw: () => this.redraw() });
  }

  /** @param {number} node */
  name(node) { return findAll(".name", this.nodes[node]).map(line => line.textContent).join("") || "a state"; }

  redraw() {
    const { area, scale } = this.camera;
    this.svg.setAttribute("viewBox", `${area.x} ${area.y} ${area.width} ${area.height}`);
    this.svg.style.setProperty("--scale", String(scale));
    const overview = scale < (this.run.tree ? 0.5 : this.size > 40 ? 0.45 : 0.25);
    const far = !overview && scale < 0.9, namesOnly = scale < this.least;
    this.svg.classList.toggle("overview", overview);
    this.svg.classList.toggle("far", far);
    this.svg.classList.toggle("names-only", namesOnly);
    this.labels.fit(scale, far, namesOnly);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { replay, path, current } = scene, { dropped, reopened } = marksOf(scene);
    const before = new Map(path.map((node, i) => [node, path[i - 1]]));
    /** @type {(target: Element, classes: string) => void} */
    const setClass = (target, classes) => {
      if (target.classList.value !== classes) target.classList.value = classes;
    };
    this.nodes.forEach((group, node) => {
      const order = replay ? replay.order[node] : 0, figures = replay?.figures(node).join("  ") ?? "";
      const status = order > 0 ? "closed" : order === ON_OPEN ? "open" : order === SET_ASIDE ? "aside" : "unseen";
      setClass(group, `node ${node === current ? "current" : reopened.has(node) ? "reopened" : before.has(node) ? "path" : status}`);
      if (this.figures[node].textContent !== figures) this.figures[node].textContent = figures;
    });
    for (const edge of this.edges) {
      const from = Number(edge.dataset.from), to = Number(edge.dataset.to);
      /** @type {(test: (parent: number, child: number) => boolean) => boolean} */
      const joins = test => test(from, to) || !this.run.directed && !this.run.tree && test(to, from);
      setClass(edge, `edge ${
        joins((a, b) => before.get(b) === a) ? "path" :
        joins((a, b) => a === current && reopened.has(b)) ? "reopened" :
        joins((a, b) => replay?.parent[b] === a) ? "used" :
        !this.run.tree && joins((a, b) => a === current && dropped.has(b)) ? "dropped" : "unseen"}`);
    }
    const from = this.centres[current];
    const rivals = from && this.run.tree ? [...dropped].filter(node => replay?.order[node]).map(node => this.centres[node]) : [];
    this.droppedRoutes.setAttribute("d", rivals.map(to => `M${from.x} ${from.y}Q${(from.x + to.x) / 2 + 70} ${(from.y + to.y) / 2 + 30} ${to.x} ${to.y}`).join(""));
    const start = this.centres[this.nodes.findIndex((_, node) => replay?.order[node])], target = from ?? start;
    // In a tree, the successors lie below.
    this.camera.lookAt(target && { x: target.x, y: target.y + (this.run.tree ? 90 : 0) }, replay ? replay.step < replay.length : false);
  }
}
