// The hand marks: typed on the number keys, or tapped.
//
// A score has one source, `scoreOf`, and every box shows it unless a number is being typed there. That number is the
// `draft`, which keeps the score that its box showed when it was begun. The server refuses it if that has changed.
import { $, el, key, reveal } from "./dom.js";
import { onlyQuestion } from "./queue.js";
import { refuse, save } from "./saving.js";

const MOST_CHIPS = 12;
let screen = null;
// The criterion that the next key is for. With none, every one has a score, and a key replaces nothing.
let active = null;
// { index, text, was, isInBox }
let draft = null;
// The last score that was given by key, for a point to add its fraction to: { student, index, hasMovedOn }.
let last = null;
let complaint = "";
let rows = [];
// Scores on their way to the server, by student and question.
const pending = new Map();
const slot = (student, question) => `${student} ${question}`;

export const hooks = { onFinished: () => false, open() {} };

function scoreOf(index) {
  const { question } = screen.hand[index];
  const sent = pending.get(slot(screen.student, question));
  return sent ? sent.answer : (screen.answers[question.toLowerCase()] ?? null);
}

// The first criterion from this one on, and round again, that waits for a score in this queue.
function waitingFrom(start) {
  const order = screen.hand.map((_, step) => (start + step) % screen.hand.length);
  return order.find((index) => scoreOf(index) === null && [null, screen.hand[index].question].includes(onlyQuestion())) ?? null;
}

export function show(next) {
  const isOther = next.student !== screen?.student;
  screen = next;
  if (isOther) {
    [active, draft, complaint] = [null, null, ""];
    if (!last?.hasMovedOn) last = null;
    rows = screen.hand.map(row);
    $("criteria").replaceChildren(...rows.map(({ node }) => node));
  }
  active ??= waitingFrom(0);
  draw();
}

export function hide() {
  [screen, draft] = [null, null];
}

function give(index, score, was = scoreOf(index)) {
  const [{ question, title, max }, { student }] = [screen.hand[index], screen];
  const about = { student, slot: slot(student, question) };
  [draft, complaint, last] = [null, "", null];
  if (score !== null && !(score >= 0 && score <= max)) {
    const given = Number.isNaN(score) ? "that" : score;
    complaint = `${title} takes 0 to ${max}, so ${given} was not given.`;
    refuse(`${title} ${given}`, `It takes 0 to ${max}.`, about);
    return draw();
  }
  const sent = { answer: score === null ? null : String(Math.round(score * 100) / 100) };
  const wasWaiting = waitingFrom(0) !== null;
  pending.set(about.slot, sent);
  save({ do: "set", student, question, answer: sent.answer, was }, `${title} ${sent.answer ?? "unmarked"}`, about).then(() => {
    if (pending.get(about.slot) === sent) pending.delete(about.slot);
    if (screen?.student === student) show(screen);
  });
  active = score === null ? index : waitingFrom(index);
  draw();
  const given = (last = score === null ? null : { student, index, hasMovedOn: true });
  if (given) given.hasMovedOn = wasWaiting && active === null && hooks.onFinished();
}

function hasActive() {
  if (active !== null || !screen.hand.length) return active !== null;
  complaint = "That key gave nothing, as there is a score already. Press m to choose which to change.";
  draw();
  return false;
}

// A score is given as soon as no further digit could belong to it.
export function digit(figure) {
  if (!hasActive()) return;
  draft ??= { index: active, text: "", was: scoreOf(active) };
  [draft.text, complaint] = [draft.text + figure, ""];
  const { text, index } = draft;
  const couldGrow = !text.includes(".") && text !== "0" && Number(text + "0") <= screen.hand[index].max;
  if (couldGrow || /\.[27]$/.test(text)) draw();
  else finishTyping();
}

// After a whole number that was given at once, a point goes back to add the fraction, to another student if need be.
export async function point() {
  const whole = draft ? null : last;
  if (whole && whole.student !== screen?.student) await hooks.open(whole.student);
  if (!screen || draft?.text.includes(".")) return;
  if (whole?.student === screen.student && scoreOf(whole.index) !== null) {
    active = whole.index;
    draft = { index: active, text: String(Math.floor(scoreOf(active))), was: scoreOf(active) };
  }
  if (!hasActive()) return;
  draft ??= { index: active, text: "0", was: scoreOf(active) };
  [draft.text, complaint] = [`${draft.text}.`, ""];
  draw();
}

// A move by hand ends what a point could go back to, and may be to a queue for another criterion.
export function startAfresh() {
  [active, last] = [null, null];
}

// Says whether a number had been begun.
export function finishTyping() {
  if (!draft) return false;
  const text = draft.text.trim().replace(",", ".");
  give(draft.index, text === "" ? null : Number(text), draft.was);
  return true;
}

export function cancelTyping() {
  const wasTyping = draft !== null;
  [draft, complaint] = [null, ""];
  if (screen) draw();
  return wasTyping;
}

export const full = () => hasActive() && give(active, screen.hand[active].max);

export function erase() {
  const index = active ?? (last?.student === screen.student ? last.index : null);
  if (!cancelTyping() && index !== null && scoreOf(index) !== null) give(index, null);
}

export function cycle(step) {
  const count = screen.hand.length;
  if (!count || finishTyping()) return;
  const pinned = screen.hand.findIndex(({ question }) => question === onlyQuestion());
  const first = pinned >= 0 ? pinned : step > 0 ? 0 : count - 1;
  [active, last, complaint] = [active === null ? first : (active + step + count) % count, null, ""];
  draw();
}

// Made once for each student and then kept up to date, so that neither a click nor the focus is lost to a redrawing.
function row({ title, max }, index) {
  const { student } = screen;
  // Finishing a number may move on to another student, whom this click was not for.
  const afterTyping = (then) => {
    if (draft?.index !== index) finishTyping();
    if (screen?.student === student && !$("sheet").matches("[aria-busy=true]")) then();
  };
  const box = el("input", { inputMode: "decimal", placeholder: "–", "aria-label": `${title}, out of ${max}` });
  box.oninput = () => {
    const text = box.value;
    afterTyping(() => {
      draft = { index, was: scoreOf(index), ...draft, text, isInBox: true };
      draw();
    });
  };
  box.onfocus = () => box.select();
  box.onblur = () => draft?.isInBox && draft.index === index && finishTyping();
  box.onkeydown = (event) => {
    if (event.key === "Escape") cancelTyping();
    if (event.key !== "Enter") return;
    event.stopPropagation();
    box.blur();
  };
  const step = max <= MOST_CHIPS ? 1 : max / 10;
  const values = [...new Set([...Array(Math.ceil(max / step)).keys()].map((at) => Math.round(at * step)).concat(max))];
  const chips = values.map((value) => el("button", { tabIndex: -1, "aria-label": `${title} ${value}`, onclick: () => afterTyping(() => give(index, value)) }, value));
  const choose = () => {
    [active, last] = [index, null];
    draw();
  };
  const note = el("span", { className: "soft small" });
  const node = el("div", { className: "criterion", onclick: ({ target }) => target.closest("input, button") || afterTyping(choose) },
    el("span", { className: "what" }, el("b", null, title), " ", note),
    el("label", { className: "number" }, box, el("span", { className: "soft" }, ` / ${max}`)),
    el("div", { className: "chips" }, chips));
  return { node, box, chips, note };
}

function draw() {
  rows.forEach(({ node, box, chips, note }, index) => {
    const [isTyped, isSaving] = [draft?.index === index, pending.has(slot(screen.student, screen.hand[index].question))];
    const text = isTyped ? draft.text : (scoreOf(index) ?? "");
    if (box.value !== text) {
      box.value = text;
      if (box === document.activeElement) box.select();
    }
    node.className = `criterion${index === active ? " active" : ""}${isTyped || isSaving ? " unsaved" : ""}`;
    node.setAttribute("aria-current", index === active);
    note.textContent = isTyped ? "type on, or Enter" : isSaving ? "saving…" : (screen.hand[index].by ?? "");
    chips.forEach((chip) => chip.setAttribute("aria-pressed", !isTyped && !isSaving && chip.textContent === text));
  });
  const hint = el("p", { className: "soft small keyed" }, key("0"), "–", key("9"), " score  ", key("f"), " full  ", key("m"), " other criterion  ", key("⌫"), " clear");
  const mates = screen.teammates && el("p", { className: "soft small" }, `Hand marks, comments and edits also go to ${screen.teammates === 1 ? "one teammate" : `${screen.teammates} teammates`}.`);
  const foot = complaint ? el("p", { className: "complaint", role: "alert" }, complaint) : screen.hand.length && hint;
  $("foot").replaceChildren(...[foot, mates].filter(Boolean));
  if (screen.hand.length > 2) reveal(() => $("hand").querySelector(".active"));
}

addEventListener("beforeunload", (event) => draft && event.preventDefault());
