// The player's best score on each level, kept in the browser if that is allowed.

/** @typedef {import("./level.js").Score & {perfect: boolean}} BestScore */

/** @type {Map<string, BestScore>} */
const bestScores = new Map();

/**
 * @param {string} level
 * @returns {BestScore | undefined}
 */
export function bestScore(level) {
  try {
    return bestScores.get(level) ?? JSON.parse(localStorage.getItem(`sextant:${level}`) ?? "null") ?? undefined;
  } catch {
    return undefined; // storage is turned off
  }
}

/**
 * @param {string} level
 * @param {BestScore} score
 */
export function recordScore(level, score) {
  const old = bestScore(level);
  if (old && (old.cost - score.cost || old.moves - score.moves) <= 0) return;
  bestScores.set(level, score);
  try {
    localStorage.setItem(`sextant:${level}`, JSON.stringify(score));
  } catch {
    // The score then lasts as long as the page.
  }
}
