// The playable page.
import { count, element, find, findAll, onKey, plural, reveal } from "./page.js";
import { Board } from "./board.js";
import { Game } from "./game.js";
import { Level } from "./level.js";
import { bestScore, recordScore } from "./progress.js";
/** @import { Move } from "./level.js" */

/** The keys of the moves on the menu, as in "sextant play". The letters of commands are left out. */
const menuKeys = [..."123456789abcdefgijklmostvwxy"];
const links = /** @type {HTMLAnchorElement[]} */ (findAll(".levels a"));
const frame = find("#board");

/** @type {GameView | undefined} */
let view;

/** A GameView keeps the page in step with a game. */
class GameView {
  /**
   * @param {number} index of the level in the menu
   * @param {Level} level
   */
  constructor(index, level) {
    this.index = index;
    this.game = new Game(level);
    this.board = new Board(frame, level.style);
    this.hasArrows = level.labels.some(label => label.direction);
    this.hasCosts = level.labels.some(label => label.cost !== 1);
    find("#level-title").textContent = find(".level-name", links[index]).textContent;
    find("#pad").hidden = !this.hasArrows;
    find("#cost-score").hidden = !this.hasCosts;
    // Where moves differ in cost, the cheapest solution need not be the shortest.
    find("#best-moves").textContent = level.best && !this.hasCosts ? ` / best ${count(level.best.moves)}` : "";
    find("#best-cost").textContent = level.best ? ` / best ${count(level.best.cost)}` : "";
  }

  /** Reports whether the cost is the best possible, but for rounding. */
  get perfect() { return this.game.score.cost <= (this.game.level.best?.cost ?? 0) * (1 + 1e-12); }

  update() {
    const { game } = this, { score } = game;
    if (game.won) recordScore(links[this.index].dataset.id ?? "", { ...score, perfect: this.perfect });
    this.board.show(game.level.board(game.state));
    this.board.markPiece(game.pieces.length > 1 ? game.piece : undefined);
    this.preview();
    find("#moves").textContent = count(score.moves);
    find("#cost").textContent = count(score.cost);
    find("#notice").textContent = this.notice();
    find(".table").className = `card table ${game.won ? "won" : game.lost ? "lost" : game.hint ? "hinting" : ""}`;
    find("#next").hidden = !game.won || this.index === links.length - 1;
    this.updateControls();
    updateLevelMenu(this.index);
  }

  /**
   * Marks the cells that a move would change: by default the hint, or a move of the selected piece.
   * @param {Move} [move]
   */
  preview(move = this.game.hint) {
    const { level, moves, pieces, piece } = this.game;
    if (!move && pieces.length > 1 && piece.length > 1) move = moves.find(each => each.piece === piece);
    this.board.markChanges(move && level.board(move.to));
  }

  notice() {
    const { game } = this, { best } = game.level;
    if (game.won && best) {
      const how = plural(game.score.moves, "move") + (this.hasCosts ? `, at a cost of ${count(game.score.cost)}` : "");
      return `Solved in ${how}. ${this.perfect ? "That is the best possible!" : `The best possible is ${count(best.cost)}.`}`;
    }
    if (game.lost) return best ? `This level can no longer be won. Undo ${plural(game.movesSinceLost(), "move")}, or restart.` : "This level cannot be won.";
    if (game.hint) return `Hint: ${game.hint.name}`;
    return game.remark || (game.moves.length ? "" : "There is no move from here.");
  }

  updateControls() {
    const { game } = this, { hint, pieces, menu } = game;
    for (const button of findAll("#pad button")) {
      button.ariaDisabled = String(!game.moves.some(move => move.direction === button.dataset.direction));
      button.classList.toggle("hinted", hint?.direction === button.dataset.direction);
    }
    find("#undo").ariaDisabled = String(!game.canUndo);
    find("#restart").ariaDisabled = String(game.played.length === 0);
    for (const button of findAll("#hint")) button.ariaDisabled = String(game.won || game.lost);
    setChoices(find("#pieces"), pieces.length > 1 ? pieces.map(piece => this.pieceButton(piece)) : []);
    setChoices(find("#menu"), menu.map((move, i) => this.moveButton(move, menuKeys[i])));
    find("#help").textContent = [
      this.hasArrows && "Move with the arrows, or swipe.",
      pieces.length > 1 && "Tab or Space chooses what moves.",
      menu.length > 0 && "Choose a move by its button or its key.",
      links.length > 1 && "N and P change the level.",
    ].filter(Boolean).join(" ");
  }

  /** @param {string} piece */
  pieceButton(piece) {
    const button = element("button", "", piece.trim() || "(1)");
    button.ariaPressed = String(piece === this.game.piece);
    button.onclick = () => act(game => { game.selected = piece; });
    return button;
  }

  /**
   * @param {Move} move
   * @param {string | undefined} key
   */
  moveButton(move, key) {
    const button = element("button", move === this.game.hint ? "hinted" : "", element("span", "", move.name));
    if (this.hasCosts) button.append(` (cost ${count(move.cost)})`);
    if (key) button.append(element("kbd", "", key.toUpperCase()));
    button.onclick = () => act(game => game.play(move));
    button.onpointerenter = event => event.pointerType === "mouse" && this.preview(move);
    button.onfocus = () => button.matches(":focus-visible") && this.preview(move);
    button.onpointerleave = button.onblur = () => this.preview();
    return button;
  }
}

/**
 * Replaces a group's buttons. If one had the focus, its successor gets it.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} buttons
 */
function setChoices(group, buttons) {
  const focused = [...group.children].findIndex(button => button === document.activeElement);
  group.replaceChildren(...buttons);
  group.hidden = buttons.length === 0;
  if (focused >= 0) (buttons[focused] ?? buttons.at(-1) ?? frame).focus({ preventScroll: true });
  const marked = group.querySelector('.hinted, [aria-pressed="true"]');
  if (marked) reveal(group, marked, 4);
}

/** @param {number} current */
function updateLevelMenu(current) {
  links.forEach((link, i) => {
    const best = bestScore(link.dataset.id ?? "");
    link.ariaCurrent = String(i === current);
    link.classList.toggle("solved", Boolean(best));
    find(".record", link).textContent = best ? `${best.perfect ? "★" : "✓"} ${plural(best.moves, "move")}` : "";
  });
  find("#progress").textContent = `${findAll(".levels .solved").length} of ${links.length} solved`;
}

/** @param {(game: Game) => void} change */
function act(change) {
  if (!view) return;
  change(view.game);
  view.update();
}

/** Opens the level that the address names, or else the first that is unsolved. */
async function openLevel() {
  const { hash } = location, named = links.findIndex(link => link.hash === hash);
  const index = named >= 0 ? named : Math.max(links.findIndex(link => !bestScore(link.dataset.id ?? "")), 0);
  view = undefined;
  const level = await Level.open(findAll(".packed")[index]);
  if (hash !== location.hash) return; // another was chosen meanwhile
  view = new GameView(index, level);
  view.update();
  reveal(find(".levels ol"), links[index], 4);
  frame.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {1 | -1} by */
function changeLevel(by) {
  if (view) links[view.index + by]?.click();
}

/** @type {Record<string, (() => void) | undefined>} */
const commands = {
  u: () => act(game => game.undo()),
  r: () => act(game => game.restart()),
  h: () => act(game => game.askForHint()),
  n: () => changeLevel(1),
  p: () => changeLevel(-1),
};
commands.z = commands.backspace = commands.u;

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (!view) return false;
  const { game } = view, key = event.key.toLowerCase(), command = commands[key], listed = game.menu[menuKeys.indexOf(key)];
  const onBoard = event.target === frame || event.target === document.body;
  if (key.startsWith("arrow") && view.hasArrows) {
    frame.focus({ preventScroll: true });
    act(() => game.pressArrow(key.slice("arrow".length)));
  } else if (key === "arrowleft" || key === "arrowright") {
    const buttons = findAll("#menu button"), focused = buttons.findIndex(button => button === event.target);
    buttons.at(key === "arrowright" ? (focused + 1) % buttons.length : Math.max(focused, 0) - 1)?.focus();
  } else if ((key === "tab" || key === " ") && onBoard && game.pieces.length > 1) {
    const wrapped = game.cyclePiece(event.shiftKey ? -1 : 1);
    view.update();
    return key === " " || !wrapped; // after the last piece, Tab goes on to the buttons
  } else if (key === "enter" && onBoard && game.won) {
    changeLevel(1);
  } else if (listed) {
    act(() => game.play(listed));
  } else {
    command?.();
    return Boolean(command);
  }
  return true;
}

/** A drag across the board is a swipe, and a tap selects the piece that a tile names. */
function watchPointer() {
  const leastSwipe = 24;
  /** @type {PointerEvent | undefined} */
  let press;
  frame.addEventListener("pointerdown", event => { press = event.isPrimary && event.button === 0 ? event : undefined; });
  addEventListener("pointercancel", () => { press = undefined; });
  addEventListener("pointerup", event => {
    if (!press) return;
    const dx = event.clientX - press.clientX, dy = event.clientY - press.clientY;
    const tile = /** @type {HTMLElement} */ (press.target).textContent ?? "";
    press = undefined;
    if (Math.hypot(dx, dy) >= leastSwipe) {
      act(game => game.pressArrow(Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : (dy > 0 ? "down" : "up")));
    } else if (view?.game.pieces.includes(tile)) {
      act(game => { game.selected = tile; });
    }
  });
}

for (const button of findAll("#pad button")) button.onclick = () => act(game => game.pressArrow(button.dataset.direction ?? ""));
for (const [id, key] of Object.entries({ undo: "u", restart: "r", hint: "h", next: "n" })) {
  document.getElementById(id)?.addEventListener("click", () => commands[key]?.());
}
onKey(handleKey);
watchPointer();
addEventListener("hashchange", openLevel);
openLevel();
