// The screen of one student.
import { $, changeTag, counted, differs, el, key } from "./dom.js";
import * as hand from "./hand.js";
import * as lines from "./lines.js";
import * as queue from "./queue.js";
import { save } from "./saving.js";
import { ask, keyedWordings, state, wordingOnKey } from "./state.js";

export let screen = null;
// The student whose screen is wanted, which an answer that comes late is not.
let wanted = null;
let loading = null;
// The next student's screen, fetched while the marker reads. It holds for as long as their row does.
let ahead = null;
const AHEAD_MS = 150;
// The address follows a moment later: a browser works hard over each change of it, and may refuse many in a row.
let naming;

// What must be waited for before a key can mean anything. It resolves to whether the student came.
export const busy = () => loading;

function waitFor(coming) {
  $("sheet").setAttribute("aria-busy", coming !== null);
  return (loading = coming);
}

export function open(student) {
  hand.finishTyping();
  wanted = student;
  clearTimeout(naming);
  naming = setTimeout(() => history.replaceState(null, "", student === null ? "#" : `#${student}`), AHEAD_MS);
  if (student === null) return showNobody();
  if (ahead?.row === state.rows.get(student)) {
    waitFor(null);
    return draw(ahead.screen);
  }
  const mine = load(student).then(() => true, stay).finally(() => loading === mine && waitFor(null));
  return waitFor(mine);
}

async function fetchAhead() {
  const row = state.rows.get(queue.next(wanted));
  if (row && row !== ahead?.row) ahead = { row, screen: await ask(`students/${row.student}`) };
}

function stay() {
  wanted = screen?.student ?? null;
  return false;
}

let asked = 0;
async function load(student) {
  const turn = ++asked;
  const next = await ask(`students/${student}`);
  // A later request for the same student is newer, but whoever waits for this one still needs a screen.
  if (wanted === student && (turn === asked || screen?.student !== student)) draw(next);
}

export async function update(changed) {
  if (changed.has(wanted)) await load(wanted);
  if (wanted === null) showNobody();
  drawQuick();
}

function draw(next) {
  const isOther = next.student !== screen?.student;
  if (isOther) requestAnimationFrame(() => ["code", "rest", "sheet"].forEach((pane) => $(pane).scrollTo(0, 0)));
  for (const [id, html] of Object.entries(next.html)) {
    if (!isOther && html === screen.html[id]) continue;
    // The server has escaped every word of a student's or a marker's.
    $(id).innerHTML = html;
    addReplays($(id));
    $(id).querySelectorAll(".finding").forEach(linkToGroup);
    if (id === "code") lines.indentWrapped();
  }
  screen = next;
  [$("sheet").hidden, $("empty").hidden] = [false, true];
  hand.show(screen);
  if (!isOther) return lines.draw();
  lines.clear();
  queue.setCurrent(screen.student);
  setTimeout(() => fetchAhead().catch(() => (ahead = null)), AHEAD_MS);
}

function linkToGroup(card) {
  const { students, is_slip } = state.mistakes.find(({ code }) => code === card.dataset.code) ?? {};
  const label = is_slip ? "See everyone with this kind of slip" : students > 1 ? `Waive or comment for all ${students} who made it` : "Waive it";
  card.append(el("button", { className: "quiet", "data-do": "group", "data-code": card.dataset.code }, label));
}

function showNobody() {
  screen = null;
  hand.hide();
  waitFor(null);
  [$("sheet").hidden, $("empty").hidden] = [true, false];
  queue.setCurrent(null);
  const rows = [...state.rows.values()];
  const [here, elsewhere] = [queue.waiting().length, rows.filter((row) => row.is_flagged || row.is_unfinished).length];
  $("empty").replaceChildren(
    el("h1", null, queue.hasNoMatch() ? "Nobody with work has that name" : here ? "That is the end of this queue" : elsewhere ? "This queue is done" : "The class is marked"),
    el("p", { className: "soft" }, elsewhere
      ? `${counted(elsewhere, "student")} in the class ${elsewhere === 1 ? "is" : "are"} still flagged or unfinished.`
      : "Next: mazegrade publish freezes the marks, and mazegrade export makes the file for your platform."),
    el("p", null, el("button", { "data-do": "previous" }, "Go back ", key("p")), " ",
      elsewhere > here && el("button", { "data-do": "everyone" }, "See who is left")));
}

export function giveComment(wording) {
  const { student } = screen;
  save({ do: "comment", student, wording, at: lines.selection() }, `“${wording.comment}”`, { student });
  lines.putDown();
}

export const giveQuick = (place) => wordingOnKey(place) && giveComment(wordingOnKey(place));

function drawQuick() {
  if (!differs($("quick"), [lines.inWords(), keyedWordings()])) return;
  const button = (wording, place) => wording &&
    el("button", { "data-do": "quick", "data-place": place, title: wording.comment }, key(`⇧${place + 1}`), el("span", null, wording.comment), changeTag(wording.change));
  const heading = el("p", { className: "soft small" }, "Reuse a comment, on ", el("b", null, lines.inWords()));
  $("quick").replaceChildren(...(state.bank.length ? [heading, ...keyedWordings().map(button).filter(Boolean)] : []));
}
addEventListener("chosen", drawQuick);
