// All that a key or a button can ask for, by name.
import * as asking from "./asking.js";
import * as bank from "./bank.js";
import { $, remembered } from "./dom.js";
import { edit } from "./editor.js";
import * as hand from "./hand.js";
import * as lines from "./lines.js";
import * as mistakes from "./mistakes.js";
import * as queue from "./queue.js";
import * as saving from "./saving.js";
import * as sheet from "./sheet.js";
import * as slips from "./slips.js";
import { state, sync } from "./state.js";

export let view = "students";

export function showView(name) {
  hand.finishTyping();
  view = name;
  remembered.set("view", name);
  $("dialog").classList.toggle("aside", name === "students");
  for (const tab of document.querySelectorAll("[data-view]")) {
    $(tab.dataset.view).hidden = tab.dataset.view !== name;
    tab.setAttribute("aria-current", tab.dataset.view === name);
  }
  showQueue(false);
}

function showQueue(isOpen) {
  document.body.classList.toggle("queue-open", isOpen);
  document.querySelector("[data-do=queue]").setAttribute("aria-expanded", isOpen);
}

function open(student) {
  showView("students");
  hand.startAfresh();
  return sheet.open(student);
}

const here = () => sheet.screen?.student ?? null;
export const firstToOpen = () => queue.next(null) ?? queue.beside(null, 1);
export const openFirst = () => open(firstToOpen());

// A number that is begun is given first. If it was the last hand mark, that may have moved on already.
function go(find) {
  const from = here();
  hand.finishTyping();
  const to = find(from);
  if (!sheet.busy() && here() === from && to !== undefined) open(to);
}

function openGroup(code) {
  showView("mistakes");
  return mistakes.open(code);
}

// These are for the student on the screen, and do nothing if there is none.
const forStudent = {
  digit: ({ figure }) => hand.digit(figure),
  full: hand.full,
  erase: hand.erase,
  enter: hand.finishTyping,
  criterion: () => hand.cycle(1),
  criterionBack: () => hand.cycle(-1),
  down: ({ extend }) => lines.move(1, extend),
  up: ({ extend }) => lines.move(-1, extend),
  pageDown: () => lines.scroll(1),
  pageUp: () => lines.scroll(-1),
  line: asking.line,
  finding: lines.toNextFinding,
  escape: () => hand.cancelTyping() || lines.clear(),
  comment: asking.comment,
  adjust: asking.adjust,
  edit,
  review: asking.review,
  grant: () => slips.grantOne(here()),
  quick: ({ place }) => sheet.giveQuick(Number(place)),
  remove: ({ handle }) => void saving.save({ do: "remove", student: here(), handle }, "a removal", { student: here() }),
  settle: ({ handle }) => void saving.save({ do: "settle", student: here(), handle }, "which marker is right", { student: here() }),
  waive: () => openGroup($("found").querySelector(".finding:not([data-code^=slip-])")?.dataset.code),
  replay() {
    const play = $("found").querySelector(".finding .replay:not([hidden]) .play");
    play?.closest("figure").scrollIntoView({ block: "nearest" });
    play?.click();
  },
};

const forMistake = {
  down: () => mistakes.step(1),
  up: () => mistakes.step(-1),
  waive: mistakes.waive,
  grant: mistakes.grant,
  comment: mistakes.comment,
  enter: () => anywhere.through(),
};

const anywhere = {
  students: () => showView("students"),
  escape: () => showView("students"),
  mistakes: () => openGroup(),
  group: ({ code }) => openGroup(code),
  bank() {
    bank.draw();
    showView("bank");
  },
  reword: ({ place }) => bank.reword(Number(place)),
  unbank: ({ place }) => bank.remove(Number(place)),
  keep: bank.keep,
  keepWording: ({ place, side }) => bank.keepWording(Number(place), Number(side)),
  point: () => view === "students" && hand.point(),
  open: ({ student }) => open(student === null ? null : Number(student)),
  next: () => view === "students" && go(queue.next),
  following: () => view === "students" && go((from) => queue.beside(from, 1) ?? undefined),
  previous: () => view === "students" && go((from) => queue.beside(from, -1) ?? undefined),
  through() {
    if (!mistakes.current()) return;
    queue.choose(`mistake ${mistakes.current()}`, "");
    openFirst();
  },
  everyone() {
    queue.choose("todo", "");
    openFirst();
  },
  async undo() {
    if (hand.cancelTyping()) return;
    const student = await saving.undo();
    if (student !== undefined && student !== here()) open(student);
  },
  queue() {
    const wasOpen = document.body.classList.contains("queue-open");
    showView("students");
    showQueue(!wasOpen);
  },
  search() {
    showView("students");
    showQueue(true);
    $("search").focus();
  },
  hide() {
    $("hide").checked = state.hideNames = !state.hideNames;
    remembered.set("hideNames", state.hideNames);
    return sync(true);
  },
  help: () => $("help").showModal(),
  close: () => document.querySelector("dialog[open]").close(),
};

// Where it gives a promise, the next key waits for that.
export function run(name, details = {}) {
  const own = view === "mistakes" ? forMistake : view === "students" && sheet.screen ? forStudent : {};
  // If finishing a number moves on to another student, this was not meant for them.
  const from = here();
  if (["comment", "line", "adjust", "edit", "review", "grant", "quick"].includes(name) && hand.finishTyping() && (sheet.busy() || here() !== from)) return;
  return (own[name] ?? anywhere[name])?.(details);
}
