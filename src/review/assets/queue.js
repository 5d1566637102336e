// Who is still to be marked, in whose share, and who comes next.
import { $, el, offer, remembered, reveal } from "./dom.js";
import { isSavingFor } from "./saving.js";
import { state } from "./state.js";

const PAGE = 90;
const MOST_EVEN_SHARES = 4;
const [show, share, search] = [$("show"), $("share"), $("search")];
// Those who are finished stay in the list until it is chosen afresh, so that it never moves under the marker.
let members = new Set();
let [listed, current, most] = [[], null, PAGE];
const [items, names] = [new WeakMap(), new WeakMap()];

const parted = (value) => [value.split(" ", 1)[0], value.slice(value.indexOf(" ") + 1)];
const isToDo = (row) => row.is_flagged || row.is_unfinished;
const SHOWN = {
  todo: isToDo,
  flagged: (row) => row.is_flagged,
  unfinished: (row) => row.is_unfinished,
  needs: (row, question) => row.unmarked.includes(question),
  mistake: (row, code) => row.mistakes.includes(code),
  all: () => true,
};

function isShown(row) {
  const [kind, which] = parted(show.value);
  return SHOWN[kind](row, which);
}

const isBrowsing = () => ["all", "mistake"].includes(parted(show.value)[0]);
const isWaiting = (row) => (isBrowsing() ? isToDo(row) : isShown(row));

function isInShare(row) {
  const [kind, which] = parted(share.value);
  if (kind === "section") return row.section === which;
  if (kind !== "lot") return true;
  const [index, count] = which.split("/").map(Number);
  return Math.floor((row.lot * count) / state.rows.size) === index;
}

// The criterion that this queue is for, if it is for one.
export const onlyQuestion = () => (show.value.startsWith("needs ") ? parted(show.value)[1] : null);
export const waiting = () => listed.filter(isWaiting);

function offerChoices() {
  const byHand = state.criteria.length > 0;
  offer(show, [
    ["todo", "To do"],
    ...(byHand ? [["flagged", "Flagged"], ["unfinished", "Unfinished"]] : []),
    ...(state.criteria.length > 1 ? state.criteria.map(([question, title]) => [`needs ${question}`, `Needs: ${title}`]) : []),
    ["all", "Everyone"],
    ...state.mistakes.map(({ code, title }) => [`mistake ${code}`, `Mistake: ${title}`]),
  ]);
  const lots = state.team.map((name, index) => [`lot ${index}/${state.team.length}`, `${name}’s share`]);
  for (let count = 2; count <= MOST_EVEN_SHARES && state.team.length === 0; count++) {
    for (let index = 0; index < count; index++) lots.push([`lot ${index}/${count}`, `Share ${index + 1} of ${count}`]);
  }
  const sections = [...new Set([...state.rows.values()].map((row) => row.section).filter(Boolean))].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  offer(share, [["", "The whole class"], ...lots, ...sections.map((section) => [`section ${section}`, section])]);
}

export function start(onChosen) {
  offerChoices();
  const own = state.team.findIndex((name) => name.toLowerCase() === state.marker.toLowerCase());
  share.value = remembered.get("share", own < 0 ? "" : `lot ${own}/${state.team.length}`);
  const anyToDo = [...state.rows.values()].some(isToDo);
  show.value = remembered.get("show", anyToDo ? "todo" : "all");
  for (const select of [show, share]) {
    if (select.selectedIndex < 0) select.selectedIndex = 0;
    select.onchange = () => {
      choose();
      onChosen();
    };
  }
  search.oninput = () => list(PAGE);
  $("more").onclick = () => list(Infinity);
  list(PAGE);
}

export function choose(shown = show.value, shared = share.value) {
  [show.value, share.value, search.value, members] = [shown, shared, "", new Set()];
  remembered.set("show", shown);
  remembered.set("share", shared);
  list(PAGE);
}

export function update() {
  offerChoices();
  list(most);
}

function list(limit) {
  const rows = [...state.rows.values()];
  const isNamed = nameMatcher(search.value);
  const nameOf = (row) => names.get(row) ?? names.set(row, plainName(`${row.label} ${row.group ?? ""}`)).get(row);
  rows.forEach((row) => isShown(row) && members.add(row.student));
  // A search looks through the whole class.
  listed = rows.filter(search.value.trim() ? (row) => isNamed(nameOf(row)) : (row) => members.has(row.student) && isInShare(row));
  if (state.hideNames) listed.sort((one, other) => one.lot - other.lot);
  const absent = search.value.trim() ? state.absent.filter((label) => isNamed(plainName(label))) : [];
  $("absent").replaceChildren(...absent.slice(0, PAGE).map((label) => el("li", null, `${label}: no work to mark`)));
  most = limit;
  draw();
}

function item(row) {
  const sign = row.is_flagged ? ["⚑", "flagged"] : row.is_unfinished ? ["○", "unfinished"] : ["✓", "done"];
  const mark = el("span", { className: `sign ${sign[1]}`, role: "img", "aria-label": sign[1], title: sign[1] }, sign[0]);
  const button = el("button", { "data-do": "open", "data-student": row.student, tabIndex: -1, title: row.label },
    mark, el("span", { className: "who" }, row.label), el("span", { className: "number soft" }, row.score));
  return items.set(row, el("li", null, button)).get(row);
}

// Only the rows around the current student are drawn, so a large class costs no more than a small one.
function draw() {
  const place = Math.max(0, listed.findIndex((row) => row.student === current));
  const first = most === Infinity ? 0 : Math.max(0, Math.floor(place / (PAGE / 3) - 1) * (PAGE / 3));
  const wanted = listed.slice(first, first + most).map((row) => items.get(row) ?? item(row));
  const drawn = [...$("list").children];
  const studentIn = (node) => node.firstChild.dataset.student;
  const isSameList = drawn.length === wanted.length && drawn.every((node, at) => studentIn(node) === studentIn(wanted[at]));
  if (isSameList) drawn.forEach((node, at) => node === wanted[at] || node.replaceWith(wanted[at]));
  else $("list").replaceChildren(...wanted);
  $("list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  $("list").querySelector(`[data-student="${current}"]`)?.setAttribute("aria-current", "true");
  Object.assign($("more"), { hidden: wanted.length === listed.length, textContent: `Show all ${listed.length}` });
  const whole = isBrowsing() ? listed : [...state.rows.values()].filter(isInShare);
  const done = whole.filter((row) => !isWaiting(row)).length;
  Object.assign($("progress"), { max: whole.length || 1, value: done });
  $("count").value = search.value.trim() ? `${listed.length} found` : `${done} of ${whole.length} done`;
}

export function setCurrent(student) {
  current = student;
  draw();
  reveal(() => $("list").querySelector("[aria-current]"));
}

// The student before or after this one in the list, finished or not.
export function beside(student, step) {
  const place = listed.findIndex((row) => row.student === student);
  return (place < 0 ? listed.at(step > 0 ? 0 : -1) : listed[place + step])?.student ?? null;
}

// The next who still waits, from the top again if need be.
export function next(student) {
  if (isBrowsing() || search.value.trim()) return beside(student, 1);
  const place = listed.findIndex((row) => row.student === student);
  return [...listed.slice(place + 1), ...listed.slice(0, Math.max(0, place))].find((row) => isWaiting(row) && !isSavingFor(row.student))?.student ?? null;
}

export const hasNoMatch = () => search.value.trim() !== "" && listed.length === 0;

// With no match the search stays, so that it can be put right.
export function takeFirstFound() {
  const found = listed[0]?.student ?? null;
  if (found !== null) search.value = "";
  list(PAGE);
  return found;
}
