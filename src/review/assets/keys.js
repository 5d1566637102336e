// Which key asks for what. The same table is the page's help.
import { run } from "./commands.js";
import { $, el, key } from "./dom.js";
import { busy } from "./sheet.js";

const KEYS = [
  ["Hand marks", [
    [[], "0–9", "Score the criterion, and move to the next that has none. A 1 waits, if it could be 10"],
    [[".", "point", ",", "point"], ".", "Add a fraction, as in 7 . 5"],
    [["f", "full"], "f", "Full marks"],
    [["m", "criterion", "M", "criterionBack"], "m", "Another criterion, or one that has a score"],
    [["Backspace", "erase", "Delete", "erase"], "⌫", "Take the score off"],
    [["Enter", "enter", "Escape", "escape"], "↵", "Give a number that is begun. Esc drops it"],
  ]],
  ["Students", [
    [["n", "next"], "n", "The next who is still to do"],
    [["p", "previous", "ArrowLeft", "previous", "ArrowRight", "following"], "p ← →", "The one before or after, done or not"],
    [["/", "search"], "/", "Find anyone"],
    [["h", "hide"], "h", "Hide names"],
  ]],
  ["Code", [
    [["j", "down", "k", "up", "ArrowDown", "down", "ArrowUp", "up"], "j k ↓ ↑", "Choose a line. With Shift, several"],
    [["l", "line"], "l", "Choose a line by its number"],
    [["]", "pageDown", "[", "pageUp", "PageDown", "pageDown", "PageUp", "pageUp"], "] [", "Scroll down or up"],
    [["e", "finding"], "e", "The next line with a finding"],
    [[" ", "replay"], "space", "Replay the walk"],
  ]],
  ["Decisions", [
    [["c", "comment"], "c", "Comment on the chosen lines, or on the whole work"],
    [[], "⇧1–⇧9", "Reuse a comment from the bank"],
    [["r", "review"], "r", "Take the flags off"],
    [["a", "adjust"], "a", "A bonus, a deduction, an override or lateness"],
    [["x", "edit"], "x", "Edit the code, and mark it again"],
    [["w", "waive"], "w", "Waive a mistake"],
    [["o", "grant"], "o", "Make a proven one-line fix, at a limited cost"],
    [["u", "undo"], "u", "Undo"],
  ]],
  ["Views", [
    [["s", "students", "g", "mistakes", "b", "bank"], "s g b", "Students, groups by mistake, the bank of comments"],
    [["q", "queue"], "q", "The queue, in a narrow window"],
    [["?", "help"], "?", "These keys"],
  ]],
];

const BOUND = new Map();
for (const [heading, rows] of KEYS) {
  $("legend").append(el("h3", null, heading));
  for (const [pairs, shown, meaning] of rows) {
    for (let at = 0; at < pairs.length; at += 2) BOUND.set(pairs[at], pairs[at + 1]);
    $("legend").append(el("dt", null, shown.split(" ").map(key)), el("dd", null, meaning));
  }
}

// Where digits need Shift, they still score.
function commandOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (!event.getModifierState("AltGraph")) return event.key === "z" && !event.altKey ? ["undo"] : null;
  }
  if (/^\d$/.test(event.key)) return ["digit", { figure: event.key }];
  const place = event.shiftKey && event.key !== "/" && /^Digit([1-9])$/.exec(event.code)?.[1];
  if (place) return ["quick", { place: place - 1 }];
  const name = BOUND.get(event.key) ?? BOUND.get(event.key.toLowerCase());
  return name ? [name, { extend: event.shiftKey }] : null;
}

const REPEATING = ["down", "up", "pageDown", "pageUp"];
const held = [];

// Keys that come while a student is loading are for that student, and wait.
async function runHeld() {
  document.body.setAttribute("aria-busy", true);
  try {
    while (held.length) {
      // If that student never comes, or a form opens, the rest were not meant for what is on the screen.
      while (busy()) if (!(await busy())) return;
      await run(...held[0]);
      if (document.querySelector("dialog[open]")) return;
      held.shift();
    }
  } finally {
    held.length = 0;
    document.body.setAttribute("aria-busy", false);
  }
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  // A dialog that has only just closed still has the focus.
  const target = event.target.closest("dialog") ? document.body : event.target;
  if (target.matches("select, textarea, input:not([type=checkbox], [type=range])")) return event.key === "Escape" && target.blur();
  const isItsOwn = target.matches("button, summary, a, input") && ["Enter", " "].includes(event.key);
  if (isItsOwn || (target.matches("[type=range]") && event.key.startsWith("Arrow"))) return;
  const command = commandOf(event);
  if (!command) return;
  event.preventDefault();
  // A key that is held down must not mark a run of students.
  if (event.repeat && !REPEATING.includes(command[0])) return;
  if (held.push(command) === 1) runHeld().catch(reportError);
});
