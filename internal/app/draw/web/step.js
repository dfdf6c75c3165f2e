import { count, element, find, plural } from "./page.js";
import { isKept } from "./search.js";
/** @import { List, Replay, Route, Step } from "./search.js" */

/**
 * Returns a table whose second, third and fourth columns are g, h and f.
 * @param {string[]} headings
 * @param {{className: string, cells: string[]}[]} rows
 * @param {number} more how many rows are left out
 */
function routeTable(headings, rows, more) {
  /** @type {(text: string, column: number) => string} */
  const cellClass = (text, column) => column >= 1 && column <= 3 ? "figure" : /\S{13}/.test(text) ? "unbroken" : "";
  /** @type {(tag: "th" | "td", className: string, cells: string[]) => HTMLElement} */
  const row = (tag, className, cells) => element("tr", className, ...cells.map((text, i) => element(tag, cellClass(text, i), text)));
  const table = element("table", "", element("thead", "", row("th", "", headings)), element("tbody", "", ...rows.map(each => row("td", each.className, each.cells))));
  if (more > 0) table.createTFoot().append(element("tr", "", Object.assign(element("td", "", `… and ${count(more)} more`), { colSpan: headings.length })));
  return table;
}

/** @param {Step} step */
const findReopening = step => step.arrivals?.find(arrival => arrival.outcome === "reopened");

/** A StepReport says in words and tables what a step did, as trace, open and closed do. */
export class StepReport {
  /**
   * @param {HTMLElement} root
   * @param {Replay} replay
   * @param {(node: number) => string} nameOf names a node at a step that the log lacks
   */
  constructor(root, replay, nameOf) {
    this.root = root;
    this.replay = replay;
    this.log = replay.run.log;
    this.nameOf = nameOf;
    /** @type {(selector: string, most: number, length: (step: Step) => number | undefined) => void} */
    const reserve = (selector, most, length) => {
      const rows = this.log.steps.reduce((longest, step) => Math.max(longest, length(step) ?? 0), 1);
      find(selector, root).style.setProperty("--rows", String(Math.min(rows, most)));
    };
    reserve(".arrivals", 6, step => step.arrivals?.length);
    reserve(".lists", 6, step => Math.max(step.open?.length ?? 0, step.closed?.length ?? 0));
    if (this.log.steps.some(findReopening)) root.style.setProperty("--lines", "3");
    find(".lists", root).hidden = !this.log.steps[0].open;
  }

  /** @param {Route} route */
  name(route) { return this.log.names[route.name]; }

  update() {
    const { replay, root } = this, step = replay.logged, arrivals = step?.arrivals ?? [];
    find(".status", root).replaceChildren(...this.status(step));
    const explanation = find(".explanation", root);
    explanation.textContent = this.explanation(step);
    explanation.classList.toggle("reopened", Boolean(step && findReopening(step)));

    const rows = arrivals.map(arrival => {
      const route = this.log.routes[arrival.route], { move, outcome, reason } = arrival;
      const cells = [(move ? `${move}: ` : "") + this.name(route), route.g, route.h, route.f, outcome + (reason ? `: ${reason}` : "")];
      return { className: isKept(arrival) ? outcome : "dropped", cells };
    });
    const nothing = element("p", "", step?.goal ? "A goal is not expanded." : step?.number ? "It has no successors." : "");
    find(".arrivals", root).replaceChildren(rows.length ? routeTable(["successor", "g", "h", "f", "outcome"], rows, step?.more ?? 0) : nothing);

    const fresh = new Set([step?.route, ...arrivals.filter(isKept).map(arrival => arrival.route)]);
    const order = replay.run.algorithm === "bidir" ? "the forward search's, then the backward one's" : "next first";
    this.showList(".open-list", "OPEN", order, step?.open, fresh);
    this.showList(".closed-list", "CLOSED", "earliest first", step?.closed, fresh);
    if (!step?.open && replay.run.openIsMarked) find(".open-list h4", root).textContent = `OPEN: ${plural(replay.open, "state")}`;
  }

  /** @param {Step | undefined} step */
  status(step) {
    const { replay } = this, route = this.log.routes?.[step?.route ?? -1];
    if (replay.step === 0) return ["Before the first step"];
    const words = [`Step ${count(replay.step)} takes `, element("b", "state", route ? this.name(route) : this.nameOf(replay.current))];
    if (route?.backward) words.push(", searching backward");
    if (step?.goal) words.push(", a goal");
    if (route) words.push(element("span", "values", `g ${route.g}   h ${route.h}   f ${route.f}`));
    return words;
  }

  /** @param {Step | undefined} step */
  explanation(step) {
    const { replay } = this;
    if (!step) return "This step's figures are left out; sextant trace --full prints them.";
    const reopened = findReopening(step);
    if (reopened) {
      const route = this.log.routes[reopened.route];
      const cause = replay.run.weight > 1 ? "A weight on h lets that happen." : replay.run.algorithm === "astar" ? "That happens when h is inconsistent: it falls by more than a move costs." : "";
      return `${this.name(route)} is reopened: it was on CLOSED, but this route is cheaper, so it goes back on OPEN. ${cause}`;
    }
    if (replay.step === 0) return step.open ? "OPEN holds where the search begins." : `${replay.run.algorithm} keeps no lists, only the path that it is on.`;
    const ending = replay.ended ? "The search ends here." : replay.step === replay.length ? "The replay ends here, and the search went on." : "";
    return `${step.path ? `Route: ${step.path}. ` : ""}${ending}`;
  }

  /**
   * @param {string} selector
   * @param {string} title
   * @param {string} order
   * @param {List | undefined} list
   * @param {Set<number | undefined>} fresh the routes that this step put on a list
   */
  showList(selector, title, order, list, fresh) {
    const box = find(selector, this.root);
    find("h4", box).textContent = list ? `${title}: ${plural(list.length, "state")}${list.length > 1 ? `, ${order}` : ""}` : title;
    const rows = list?.routes.map(number => {
      const route = this.log.routes[number], parent = (this.log.names[route.parent] ?? "-") + (route.backward ? " (backward)" : "");
      return { className: fresh.has(number) ? "fresh" : "", cells: [this.name(route), route.g, route.h, route.f, parent] };
    });
    find(".scroller", box).replaceChildren(list && rows?.length ? routeTable(["state", "g", "h", "f", "parent"], rows, list.length - rows.length) : "");
  }
}
