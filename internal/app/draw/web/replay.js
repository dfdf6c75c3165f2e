// The replay page.
import { count, element, find, findAll, unpack } from "./page.js";
import { Board } from "./board.js";
import { MoveList, Player, listenForKeys } from "./player.js";
import { Replay } from "./search.js";
import { StepReport } from "./step.js";
import { GridView, NetworkView } from "./views.js";
/** @import { ReplayData, Run } from "./search.js" */

const data = /** @type {ReplayData} */ ((await unpack(find(".packed"))).value);

/** @type {(stage: HTMLElement, run: Run) => GridView | NetworkView} */
const newView = (stage, run) => data.grid ? new GridView(stage, data.grid) : new NetworkView(stage, run.picture ?? data.runs[0].picture ?? "", run);

/** @param {HTMLElement} section */
function showSearches(section) {
  const panels = findAll(".run", section).map((panel, i) => {
    const view = newView(find(".stage", panel), data.runs[i]), replay = new Replay(data.runs[i], view.size);
    return { view, replay, report: new StepReport(find(".report", panel), replay, node => view.name(node)) };
  });
  const larger = find("#larger");
  larger.onclick = () => { larger.ariaPressed = String(section.classList.toggle("larger")); };
  const player = new Player(section, "step", Math.max(...panels.map(panel => panel.replay.length)), step => {
    for (const { view, replay, report } of panels) {
      replay.seek(step);
      view.show({ replay, current: replay.current, path: replay.step === replay.length ? replay.run.path ?? [] : [] });
      report.update();
    }
  });
  player.go(player.last);
  return player;
}

/**
 * Returns the function that shows a step of the solution: as a board, or as a path on the map or graph.
 * @param {HTMLElement} stage
 * @returns {(step: number) => void}
 */
function newSolutionView(stage) {
  const { solution, style } = data;
  if (style && solution[0].board) {
    const board = new Board(stage, style);
    return step => {
      board.show(solution[step].board ?? []);
      board.markChanges(solution[step - 1]?.board);
    };
  }
  const view = newView(stage, data.runs[0]), nodes = solution.map(step => step.node ?? 0);
  return step => view.show({ path: nodes.slice(0, step + 1), current: nodes[step] });
}

/** @param {HTMLElement} section */
function showSolution(section) {
  const show = newSolutionView(find(".stage", section));
  const list = new MoveList(find(".moves", section), data.solution, step => player.go(step));
  const player = new Player(section, "move", data.solution.length - 1, step => {
    show(step);
    list.select(step);
    find(".move-name", section).replaceChildren(step ? `${count(step)}. ` : "", element("b", "", data.solution[step].move));
  });
  player.go(0);
  return player;
}

listenForKeys(findAll("main > section").map(section => section.id === "search" ? showSearches(section) : showSolution(section)));
