import { clamp, element } from "./page.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Area
 * @typedef {object} Subject What a camera looks at, in its own units.
 * @property {Area} whole
 * @property {number} legible the scale at which its text has its proper size
 * @property {number} least the smallest scale at which it can still be read
 * @property {boolean} [stretches] whether, seen from afar, it may be drawn taller than its shape
 * @property {() => void} redraw
 */

/** The room in pixels around a picture, and below it for the buttons. */
const MARGIN = 14, BUTTON_ROW = 34;

/** A Camera pans and zooms over a picture by pointer, wheel, buttons and keys. */
export class Camera {
  /**
   * @param {HTMLElement} stage
   * @param {Element} picture
   * @param {Subject} subject
   */
  constructor(stage, picture, subject) {
    this.subject = subject;
    /** @type {"automatic" | "whole" | "close" | "manual"} */
    this.mode = "automatic";
    this.centre = { x: 0, y: 0 };
    this.scale = this.scaleY = 1;
    this.width = this.height = 0;
    /** @type {Point | undefined} */
    this.target = undefined;
    this.prefersClose = false;
    this.viewport = element("div", "viewport", picture);
    Object.assign(this.viewport, { tabIndex: 0, role: "group", ariaLabel: "Picture. Plus and minus zoom, and Shift with an arrow pans." });
    this.wholeButton = this.button("Fit", "Fit the whole picture", () => this.setMode("whole"));
    this.closeButton = this.button("Follow", "Follow the present state closely", () => this.setMode("close"));
    const zoomOut = this.button("−", "Zoom out", () => this.zoom(1 / 1.5)), zoomIn = this.button("+", "Zoom in", () => this.zoom(1.5));
    stage.replaceChildren(this.viewport, element("div", "zoom", this.wholeButton, this.closeButton, zoomOut, zoomIn));
    stage.style.setProperty("--shape", String(subject.whole.right / subject.whole.bottom));
    this.watchPointers();
    this.watchWheelAndKeys();
    new ResizeObserver(() => this.update()).observe(this.viewport);
  }

  /** @type {(text: string, title: string, onclick: () => void) => HTMLElement} */
  button(text, title, onclick) {
    return Object.assign(element("button", "", text), { title, ariaLabel: title, onclick });
  }

  /** @param {"whole" | "close" | "manual"} mode */
  setMode(mode) {
    this.mode = mode;
    this.update();
  }

  /**
   * @param {Point | undefined} target
   * @param {boolean} prefersClose whether to close in on it if the whole is too small to read
   */
  lookAt(target, prefersClose) {
    this.target = target;
    this.prefersClose = prefersClose;
    this.update();
  }

  get fittingScale() {
    const { left, top, right, bottom } = this.subject.whole;
    return Math.min((this.width - 2 * MARGIN) / (right - left), this.roomY / (bottom - top), 1.4 * this.subject.legible);
  }

  get roomY() { return this.height - 2 * MARGIN - BUTTON_ROW; }

  update() {
    ({ clientWidth: this.width, clientHeight: this.height } = this.viewport);
    if (this.width === 0) return;
    const { whole, legible, least, stretches } = this.subject;
    const mode = this.mode !== "automatic" ? this.mode : this.prefersClose && this.fittingScale < least ? "close" : "whole";
    if (mode !== "manual") this.scale = mode === "whole" ? this.fittingScale : Math.max(legible, this.fittingScale);
    this.scaleY = stretches && this.scale < 0.3 ? clamp(this.roomY / (whole.bottom - whole.top), this.scale, 0.3) : this.scale;
    if (mode === "whole") this.centre = { x: (whole.left + whole.right) / 2, y: (whole.top + whole.bottom + BUTTON_ROW / this.scaleY) / 2 };
    else if (mode === "close") this.centre = this.target ?? this.centre;
    this.centre = { x: clamp(this.centre.x, whole.left, whole.right), y: clamp(this.centre.y, whole.top, whole.bottom + BUTTON_ROW / this.scaleY) };
    this.wholeButton.ariaPressed = String(mode === "whole");
    this.closeButton.ariaPressed = String(mode === "close");
    this.viewport.classList.toggle("moved", this.mode === "manual");
    this.subject.redraw();
  }

  /** The part of the picture that is in view. */
  get area() {
    const width = this.width / this.scale, height = this.height / this.scaleY;
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  /** @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    this.centre = { x: this.centre.x - dx / this.scale, y: this.centre.y - dy / this.scaleY };
    this.setMode("manual");
  }

  /**
   * @param {number} factor
   * @param {Point} [about] a point of the window, which stays still
   */
  zoom(factor, about) {
    const box = this.viewport.getBoundingClientRect();
    const dx = about ? about.x - box.left - box.width / 2 : 0, dy = about ? about.y - box.top - box.height / 2 : 0;
    const still = { x: this.centre.x + dx / this.scale, y: this.centre.y + dy / this.scaleY };
    this.scale = clamp(this.scale * factor, this.fittingScale, 3 * this.subject.legible);
    this.setMode("manual");
    this.centre = still;
    this.pan(dx, dy);
  }

  watchPointers() {
    const { viewport } = this;
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    viewport.onpointerdown = ({ pointerId, x, y, button }) => {
      if (button !== 0) return;
      pointers.set(pointerId, { x, y });
      viewport.setPointerCapture(pointerId);
    };
    viewport.onpointerup = viewport.onpointercancel = event => pointers.delete(event.pointerId);
    viewport.onpointermove = ({ pointerId, pointerType, x, y }) => {
      const last = pointers.get(pointerId), other = [...pointers.values()].find(point => point !== last);
      if (!last) return;
      // Until the picture has been moved, a finger that goes up or down scrolls the page.
      if (pointerType === "touch" && !other && this.mode !== "manual" && Math.abs(x - last.x) < 8 + Math.abs(y - last.y)) return;
      pointers.set(pointerId, { x, y });
      if (other) this.zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1), other);
      else this.pan(x - last.x, y - last.y);
    };
    viewport.ondblclick = event => this.zoom(2.5, event);
  }

  watchWheelAndKeys() {
    this.viewport.addEventListener("wheel", event => {
      // A plain wheel scrolls the page, until the picture has been clicked.
      if (!event.ctrlKey && !event.metaKey && document.activeElement !== this.viewport) return;
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 120), event);
    }, { passive: false });
    this.viewport.onkeydown = event => {
      const stride = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
      const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
      if (stride && event.shiftKey) this.pan(stride[0], stride[1]);
      else if (factor && !event.ctrlKey && !event.metaKey) this.zoom(factor);
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
  }
}
