// Sends decisions in the order that they were made. Nothing is called saved until the server has said so.
import { $, changeTag, differs, el, remembered } from "./dom.js";
import { decide, labelOf, state, sync } from "./state.js";

const POLL_MS = 2000;
let failures = [];
const done = remembered.get("done", []);
const onTheirWay = [];
const toldOf = new Set(remembered.get("toldOf", []));
let [line, lastSaved] = [Promise.resolve(), null];

// The name is added as it is shown, so that it is hidden whenever names are.
const inFull = (words, student) => (student === undefined ? words : `${words} for ${labelOf(student)}`);

// What was refused stays on the page until it is dismissed, or the same score is given again.
export function refuse(words, error, options) {
  lastSaved = null;
  failures.push({ words, error, options });
  draw();
}

// Resolves to whether it was saved. `words` say what it is, and the options may have its `student`, the `slot` of
// its score, or what was `previewed`. With `isInForm`, a refusal that the marker can put right there is thrown.
export function save(decision, words, options = {}) {
  failures = failures.filter((failure) => !options.slot || failure.options?.slot !== options.slot);
  return inTurn(async () => {
    const { undo, shown } = await decide({ decision, previewed: options.previewed });
    if (undo !== null) done.push({ undo, words, student: options.student });
    lastSaved = [`${undo === null ? "Already so" : "Saved"}: ${words}`, options.student];
    return { shown };
  }, { decision, words, options });
}

// Resolves to the student whose decision it was, if it was one student's.
export async function undo() {
  let student;
  const failure = { words: "the undoing" };
  await inTurn(async () => {
    const last = done.at(-1);
    if (!last) {
      lastSaved = ["Nothing to undo"];
      return {};
    }
    Object.assign(failure, { words: `undoing ${last.words}`, options: { student: last.student } });
    const { shown } = await decide({ decision: { do: "undo", decision: last.undo } }).catch((error) => {
      // It can never be undone now, and must not stand in the way of those before it.
      if (error.body.changed) done.pop();
      throw error;
    });
    [student, lastSaved] = [done.pop().student, [`Undone: ${last.words}`, last.student]];
    return { shown };
  }, failure);
  return student;
}

export const isSavingFor = (student) => onTheirWay.some((it) => it.options?.student === student);

// The next decision is sent without waiting for the page to be redrawn after this one.
function inTurn(send, what) {
  onTheirWay.push(what);
  draw();
  line = line.then(send).catch((error) => ({ refusal: error.body ?? { error: error.message } }));
  return line.then(async ({ refusal, shown }) => {
    const isThrown = refusal && what.options?.isInForm && !refusal.overrule;
    if (refusal) lastSaved = null;
    if (refusal && !isThrown) failures.push({ ...what, ...refusal });
    remembered.set("done", done);
    await (shown ?? sync());
    onTheirWay.splice(onTheirWay.indexOf(what), 1);
    draw();
    if (isThrown) throw new Error(refusal.error);
    return !refusal;
  });
}

function failureAlert(failure) {
  const { decision, words, options, error, stopped, changed, overrule } = failure;
  const button = (label, then) => {
    const onclick = () => {
      failures.splice(failures.indexOf(failure), 1);
      then?.();
      draw();
    };
    return el("button", { onclick }, label);
  };
  const again = (more) => () => save({ ...decision, ...more }, words, { ...options, isInForm: false });
  return el("div", { className: "alert" },
    el("span", null, el("b", null, `Not saved: ${inFull(words, options?.student)}. `), stopped ? "No answer came from the server." : error),
    overrule ? button(`Overrule ${overrule}`, again({ overrule: true })) : decision && !changed && button("Try again", again()),
    button("Dismiss"));
}

const show = (student) => el("button", { "data-do": "open", "data-student": student }, "Show");

function overruledAlert(overruled) {
  const { student, by, what } = overruled;
  const onclick = () => {
    remembered.set("toldOf", [...toldOf.add(JSON.stringify(overruled))]);
    draw();
  };
  return el("div", { className: "alert notice" }, el("span", null, `${by} has overruled you: ${inFull(what, student)}.`), show(student), el("button", { onclick }, "Seen"));
}

const disputeAlert = (student) => el("div", { className: "alert" }, el("span", null, el("b", null, `Markers disagree on ${labelOf(student)}. `), "The results wait until that is settled."), show(student));

const wordingAlert = (rivals, place) => el("div", { className: "alert" },
  el("span", null, el("b", null, "Markers reworded one comment in two ways. "), "The results wait until one is kept."),
  rivals.map(({ comment, change }, side) => el("button", { "data-do": "keepWording", "data-place": place, "data-side": side }, `Keep “${comment}” `, changeTag(change))));

function draw() {
  const rivalWordings = state.rival_wordings ?? [];
  const [disputed, overruled] = [state.disputed ?? [], (state.overruled ?? []).filter((one) => !toldOf.has(JSON.stringify(one)))];
  const troubles = [
    state.isStopped && ["The server has stopped, so nothing can be saved. ", "All that was saved is safe. Start mazegrade review again, and open the address that it prints."],
    state.problem && ["The adjustments cannot be used, so nothing can be saved until they are put right. ", state.problem],
    state.writing_problem && !disputed.length && !rivalWordings.length && ["Your decisions are saved, but results.json and the pages are behind. ", state.writing_problem],
  ].filter(Boolean);
  if (differs($("alerts"), [troubles, failures, state.notices, disputed, rivalWordings, overruled, labelOf(0)])) {
    $("alerts").replaceChildren(
      ...troubles.map(([what, why]) => el("div", { className: "alert" }, el("span", null, el("b", null, what), why))),
      ...failures.map(failureAlert),
      ...disputed.map(disputeAlert),
      ...rivalWordings.map(wordingAlert),
      ...overruled.map(overruledAlert),
      ...(state.notices ?? []).map((notice) => el("div", { className: "alert notice" }, notice)));
  }
  const [kind, text] = failures.length ? ["failed", `${failures.length} not saved`]
    : onTheirWay.length ? ["waiting", "Saving…"]
    : state.isStopped ? ["failed", "Stopped"]
    : ["saved", lastSaved ? inFull(...lastSaved) : ""];
  Object.assign($("status"), { className: kind, value: text, title: text });
  $("status").setAttribute("aria-busy", onTheirWay.length > 0);
  $("undo").disabled = done.length === 0;
  $("undo").title = done.length ? `Undo ${inFull(done.at(-1).words, done.at(-1).student)}` : "";
}

addEventListener("trouble", draw);
addEventListener("beforeunload", (event) => (onTheirWay.length || failures.length) && event.preventDefault());
setInterval(() => document.hidden || onTheirWay.length || sync(), POLL_MS);
addEventListener("visibilitychange", () => document.hidden || sync());
