"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const WAITING = -1; // the order of a state that is on OPEN
const count = n => n.toLocaleString("en");

// A Replay is what one search knew after some number of steps.
class Replay {
  constructor(run, states) {
    this.run = run;
    this.events = run.events ?? [];
    this.length = this.events.reduce((steps, event) => steps + (event & 1), 0);
    this.order = new Int32Array(states);
    this.parent = new Int32Array(states);
    this.latest = new Int32Array(states); // the event that last changed each state
    this.rewind();
  }

  rewind() {
    this.order.fill(0);
    this.parent.fill(-1);
    this.next = this.step = this.open = 0;
    this.current = -1;
  }

  seek(step) {
    if (step < this.step) this.rewind();
    for (; this.next < this.events.length; this.next++) {
      const event = this.events[this.next], taken = event & 1;
      if (taken && this.step === step) break;
      const state = Math.max(this.current, 0) + (event >> 1);
      this.open += (taken ? 0 : 1) - (this.order[state] === WAITING ? 1 : 0);
      this.order[state] = taken ? ++this.step : WAITING;
      this.latest[state] = this.next;
      if (taken) this.current = state;
      else this.parent[state] = this.current;
    }
  }

  get ended() { return this.step === this.length && !this.run.cut; }

  figures(state) { return this.order[state] ? this.run.figures?.[this.latest[state]] ?? "" : ""; }
}

// A view shows a Replay, if there is one, with a path and a present state.
class GridView {
  constructor(stage) {
    const { width, height } = data.grid;
    this.states = width * height;
    this.shape = width / height;
    this.side = Math.max(1, Math.min(64, Math.floor(1300 / Math.max(width, height))));
    this.cells = Object.assign(document.createElement("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.canvas = Object.assign(document.createElement("canvas"), { width: width * this.side, height: height * this.side });
    this.canvas.style.cssText = `--shape: ${this.shape}; --widest: ${width * 44}px`;
    this.canvas.addEventListener("mousemove", event => {
      const cell = Math.floor(event.offsetY / this.canvas.clientHeight * height) * width +
        Math.floor(event.offsetX / this.canvas.clientWidth * width);
      this.canvas.title = `${this.name(cell)}  ${this.replay?.figures(cell) ?? ""}`;
    });
    stage.replaceChildren(this.canvas);
  }

  name(cell) { return `${cell % data.grid.width},${Math.floor(cell / data.grid.width)}`; }

  paintCells(replay) {
    const { roughness, solid, tint, colours } = data.grid, pixels = this.image.data;
    for (let cell = 0; cell < this.states; cell++) {
      const rough = roughness.charCodeAt(cell) - 48, order = replay ? replay.order[cell] : 0;
      const base = rough === solid ? colours.wall : order > 0 ? colours.early : order ? colours.open : colours.floor;
      const late = order > 0 ? order / replay.length : 0, brown = rough === solid ? 0 : rough * tint;
      for (let i = 0; i < 3; i++) {
        const value = base[i] + (colours.late[i] - base[i]) * late;
        pixels[4 * cell + i] = value + (colours.rough[i] - value) * brown;
      }
      pixels[4 * cell + 3] = 255;
    }
    this.cells.getContext("2d").putImageData(this.image, 0, 0);
  }

  show(replay, path, current) {
    const { width, height, starts, goals, colours } = data.grid, pen = this.canvas.getContext("2d");
    this.replay = replay;
    this.paintCells(replay);
    pen.setTransform(this.side, 0, 0, this.side, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.cells, 0, 0);
    if (this.side >= 16) {
      pen.fillStyle = `rgb(${colours.wall}, 0.12)`;
      for (let x = 0; x < width; x++) pen.fillRect(x, 0, 0.05, height);
      for (let y = 0; y < height; y++) pen.fillRect(0, y, width, 0.05);
    }
    const unit = Math.max(1, 12 * width / (this.canvas.clientWidth || 600)); // marks stay visible on a large map
    const centre = cell => [cell % width + 0.5, Math.floor(cell / width) + 0.5];
    Object.assign(pen, { lineWidth: unit * 0.24, lineJoin: "round", lineCap: "round", strokeStyle: `rgb(${colours.path})` });
    pen.beginPath();
    for (const cell of path) pen.lineTo(...centre(cell));
    pen.stroke();
    const dot = (cell, fill, rim) => {
      Object.assign(pen, { lineWidth: unit * 0.1, fillStyle: fill, strokeStyle: rim });
      pen.beginPath();
      pen.arc(...centre(cell), unit * 0.42, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    };
    for (const cell of goals ?? []) dot(cell, `rgb(${colours.goal})`, "#fff");
    for (const cell of starts ?? []) dot(cell, `rgb(${colours.start})`, "#fff");
    if (current >= 0) dot(current, "#ffd83d", "#222b3a");
  }
}

class NetworkView {
  constructor(stage, directed) {
    Object.assign(this, { stage, directed, nodes: stage.querySelectorAll(".node"), edges: stage.querySelectorAll(".edge") });
    const { width, height } = stage.querySelector("svg").viewBox.baseVal;
    this.states = this.nodes.length;
    this.shape = width / height;
  }

  name(state) { return this.nodes[state].querySelector(".name")?.textContent ?? "a state"; }

  show(replay, path, current) {
    const before = new Map(path.map((state, i) => [state, path[i - 1]]));
    const mark = (element, classes) => element.classList.value === classes || element.setAttribute("class", classes);
    this.nodes.forEach((node, state) => {
      const order = replay ? replay.order[state] : 0;
      mark(node, "node " + (state === current ? "current" : before.has(state) ? "path" : order > 0 ? "closed" : order ? "open" : "unseen"));
      node.querySelector(".figures").textContent = replay?.figures(state) ?? "";
    });
    for (const edge of this.edges) {
      const from = +edge.dataset.from, to = +edge.dataset.to;
      const leads = parent => parent(to) === from || !this.directed && parent(from) === to;
      mark(edge, "edge " + (leads(state => before.get(state)) ? "path" : leads(state => replay?.parent[state]) ? "used" : "unseen"));
    }
    this.reveal(this.nodes[current] ?? this.nodes[path.at(-1) ?? 0]);
  }

  // reveal scrolls the stage, and not the page, to a node that is out of sight.
  reveal(node) {
    const inner = node.getBoundingClientRect(), outer = this.stage.getBoundingClientRect();
    if (inner.left < outer.left || inner.right > outer.right) this.stage.scrollLeft += inner.left - outer.left - outer.width / 2;
    if (inner.top < outer.top || inner.bottom > outer.bottom) this.stage.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

// player makes the controls of a section call show with steps from 0 to last.
// It returns the function that goes to a step.
function player(section, noun, last, show) {
  const [play, back, forward, slider, position, speed] =
    ["play", "back", "forward", "slider", "position", "speed"].map(name => section.querySelector("." + name));
  const perSecond = Math.max(2, last / 20);
  let frame = null;
  const display = step => {
    slider.value = step;
    position.textContent = `${noun} ${count(+slider.value)} of ${count(last)}`;
    show(+slider.value);
  };
  const pause = () => {
    cancelAnimationFrame(frame);
    frame = null;
    play.textContent = "Play";
  };
  const go = step => { pause(); display(step); };
  const advance = (step, then) => frame = requestAnimationFrame(now => {
    const next = Math.min(last, step + (now - (then ?? now)) / 1000 * perSecond * speed.value);
    if (Math.floor(next) !== +slider.value) display(Math.floor(next));
    if (next < last) advance(next, now);
    else pause();
  });
  play.onclick = () => {
    if (frame !== null) return pause();
    play.textContent = "Pause";
    advance(+slider.value < last ? +slider.value : 0);
  };
  back.onclick = () => go(+slider.value - 1);
  forward.onclick = () => go(+slider.value + 1);
  slider.oninput = () => go(+slider.value);
  slider.max = last;
  return go;
}

function showSearches(section) {
  const panels = [...section.querySelectorAll("figure")].map((figure, i) => {
    const stage = figure.querySelector(".stage"), run = data.runs[i];
    const view = data.grid ? new GridView(stage) : new NetworkView(stage, run.directed);
    return { view, replay: new Replay(run, view.states), status: figure.querySelector(".status") };
  });
  // Upright maps stand in one row, and anything else two by two.
  section.style.setProperty("--panel", data.grid && panels[0].view.shape < 1.3 ? "260px" : "max(420px, 40%)");
  document.getElementById("zoom").onchange = event => section.classList.toggle("zoomed", event.target.checked);
  const last = Math.max(...panels.map(panel => panel.replay.length));
  player(section, "step", last, step => {
    for (const { view, replay, status } of panels) {
      replay.seek(step);
      const { ended, current } = replay;
      view.show(replay, ended ? replay.run.path ?? [] : [], ended ? -1 : current);
      const doing = ended ? `ended at step ${count(replay.length)}` :
        current < 0 ? "about to begin" : `takes ${view.name(current)}  ${replay.figures(current)}`;
      status.textContent = `${doing.trim()}  ·  ${count(replay.open)} on OPEN`;
    }
  })(last);
}

function showSolution(section) {
  const stage = section.querySelector(".stage"), list = section.querySelector(".moves");
  const graph = document.querySelector("svg.graph"), route = data.frames.map(frame => frame.node);
  if (graph) stage.replaceChildren(graph.cloneNode(true));
  const view = data.grid ? new GridView(stage) : graph && new NetworkView(stage, data.runs[0].directed);
  // Only the moves around the present one are listed, so any length is quick.
  const rows = data.frames.slice(0, 13).map(() => {
    const row = list.appendChild(document.createElement("button"));
    for (const className of ["", "name", ""]) row.append(Object.assign(document.createElement("span"), { className }));
    return row;
  });
  const go = player(section, "move", data.frames.length - 1, step => {
    if (view) view.show(null, route.slice(0, step + 1), route[step]);
    else stage.querySelector(".state").textContent = data.frames[step].text;
    const first = Math.max(0, Math.min(step - (rows.length >> 1), data.frames.length - rows.length));
    rows.forEach((row, i) => {
      const { move, cost } = data.frames[first + i];
      [first + i || "", move, `cost ${cost}`].forEach((text, k) => row.children[k].textContent = text);
      row.ariaCurrent = first + i === step ? "step" : null;
      row.onclick = () => go(first + i);
    });
  });
  go(0);
}

if (data.runs) showSearches(document.getElementById("search"));
if (data.frames) showSolution(document.getElementById("solution"));
