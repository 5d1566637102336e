// The hand marks: typed on the number keys, or tapped.
import { $, el, key, reveal } from "./dom.js";
import { onlyQuestion } from "./queue.js";
import { save } from "./saving.js";
import { labelOf } from "./state.js";

const MOST_CHIPS = 12;
let screen = null;
// The criterion that the next key is for, the one before it, and a number that is only begun.
let [active, last, typed, complaint] = [0, null, "", ""];
// Scores on their way to the server, by student and question.
const pending = new Map();
const slot = (student, question) => `${student} ${question}`;

export const hooks = { onFinished() {} };

function scoreOf({ question }) {
  const sent = pending.get(slot(screen.student, question));
  return sent ? sent.answer : (screen.answers[question.toLowerCase()] ?? null);
}

export function show(next) {
  const isOther = next.student !== screen?.student;
  screen = next;
  if (isOther) {
    const pinned = screen.hand.findIndex(({ question }) => question === onlyQuestion());
    const first = screen.hand.findIndex((criterion) => scoreOf(criterion) === null);
    [active, last, typed, complaint] = [Math.max(0, pinned < 0 ? first : pinned), null, "", ""];
  }
  // A number that is being typed into its box is not to be wiped by news.
  if (isOther || !$("hand").querySelector("input:focus")) draw();
}

function give(index, score) {
  const [criterion, { student }] = [screen.hand[index], screen];
  const { question, title, max } = criterion;
  if (score !== null && !(score >= 0 && score <= max)) {
    [typed, complaint] = ["", `${title} takes 0 to ${max}, so ${Number.isNaN(score) ? "that" : score} was not given.`];
    return draw();
  }
  const [was, sent] = [scoreOf(criterion), { answer: score === null ? null : String(Math.round(score * 100) / 100) }];
  const wasWaiting = screen.hand.some((other) => scoreOf(other) === null);
  pending.set(slot(student, question), sent);
  const words = `${title} ${sent.answer ?? "unmarked"} for ${labelOf(student)}`;
  save({ do: "set", student, question, answer: sent.answer, was }, words, { student }).then(() => {
    if (pending.get(slot(student, question)) === sent) pending.delete(slot(student, question));
    if (screen.student === student) show(screen);
  });
  [typed, complaint, last] = ["", "", index];
  active = score === null || onlyQuestion() ? index : (index + 1) % screen.hand.length;
  draw();
  const isFinished = onlyQuestion() ? score !== null : screen.hand.every((other) => scoreOf(other) !== null);
  if (isFinished && wasWaiting) hooks.onFinished();
}

// A score is given as soon as no further digit could belong to it.
export function digit(figure) {
  if (!screen.hand.length) return;
  [typed, complaint] = [typed + figure, ""];
  const couldGrow = !typed.includes(".") && typed !== "0" && Number(typed + "0") <= screen.hand[active].max;
  if (couldGrow || /\.[27]$/.test(typed)) draw();
  else give(active, Number(typed));
}

// After a whole number that was given at once, a point goes back to add the fraction.
export function point() {
  if (!screen.hand.length || typed.includes(".")) return;
  if (!typed && last !== null && scoreOf(screen.hand[last]) !== null) [active, typed] = [last, String(Math.floor(scoreOf(screen.hand[last])))];
  typed = `${typed || 0}.`;
  draw();
}

// Says whether a number had been begun.
export function finishTyping() {
  if (!typed) return false;
  give(active, Number(typed));
  return true;
}

export function cancelTyping() {
  const wasTyping = typed !== "";
  [typed, complaint] = ["", ""];
  if (screen) draw();
  return wasTyping;
}

export const isTyping = () => typed !== "";
export const full = () => screen.hand.length && give(active, screen.hand[active].max);
export const erase = () => cancelTyping() || (screen.hand.length && scoreOf(screen.hand[active]) !== null && give(active, null));

export function cycle(step) {
  if (!screen.hand.length || finishTyping()) return;
  [active, last] = [(active + step + screen.hand.length) % screen.hand.length, null];
  draw();
}

function row(criterion, index) {
  const { question, title, max, by } = criterion;
  const [score, isActive] = [scoreOf(criterion), index === active];
  const isUnsaved = pending.has(slot(screen.student, question)) || (isActive && typed !== "");
  const box = el("input", { value: isActive && typed ? typed : (score ?? ""), inputMode: "decimal", placeholder: "–", "aria-label": `${title}, out of ${max}` });
  box.onchange = () => {
    const text = box.value.trim().replace(",", ".");
    box.onchange = null;
    box.blur();
    give(index, text === "" ? null : Number(text));
  };
  box.onfocus = () => box.select();
  const chip = (value) =>
    el("button", { tabIndex: -1, "aria-pressed": !isUnsaved && score === String(value), "aria-label": `${title} ${value}`, onclick: () => give(index, value) }, value);
  const step = max <= MOST_CHIPS ? 1 : max / 10;
  const values = [...new Set([...Array(Math.ceil(max / step)).keys()].map((at) => Math.round(at * step)).concat(max))];
  const onclick = ({ target }) => {
    if (target.closest("input, button")) return;
    finishTyping();
    [active, last] = [index, null];
    draw();
  };
  return el("div", { className: `criterion${isActive ? " active" : ""}${isUnsaved ? " unsaved" : ""}`, "aria-current": isActive, onclick },
    el("span", { className: "what" }, el("b", null, title), " ", el("span", { className: "soft small" }, isUnsaved ? (isActive && typed ? "type on, or Enter" : "saving…") : by)),
    el("label", { className: "number" }, box, el("span", { className: "soft" }, ` / ${max}`)),
    el("div", { className: "chips" }, values.map(chip)));
}

function draw() {
  const hint = el("p", { className: "soft small keyed" }, key("0"), "–", key("9"), " score  ", key("f"), " full  ", key("m"), " other criterion  ", key("⌫"), " clear");
  const mates = screen.teammates && el("p", { className: "soft small" }, `Hand marks and comments also go to ${screen.teammates === 1 ? "one teammate" : `${screen.teammates} teammates`}.`);
  const foot = complaint ? el("p", { className: "complaint", role: "alert" }, complaint) : screen.hand.length && hint;
  $("hand").replaceChildren(...[...screen.hand.map(row), foot, mates].filter(Boolean));
  if (screen.hand.length > 2) reveal(() => $("hand").querySelector(".active"));
}

addEventListener("beforeunload", (event) => typed && event.preventDefault());
