// Sends decisions in the order that they were made. Nothing is called saved until the server has said so.
import { $, differs, el, remembered } from "./dom.js";
import { decide, state, sync } from "./state.js";

const POLL_MS = 2000;
const failures = [];
const done = remembered.get("done", []);
const onTheirWay = [];
let [line, lastSaved] = [Promise.resolve(), ""];

// Resolves to whether it was saved. `words` say what it is, and the options may have its `student`, or what was `previewed`.
export function save(decision, words, options = {}) {
  return inTurn(async () => {
    const { undo, shown } = await decide({ decision, previewed: options.previewed });
    if (undo !== null) done.push({ undo, words, student: options.student });
    lastSaved = undo === null ? `Already so: ${words}` : `Saved: ${words}`;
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
      lastSaved = "Nothing to undo";
      return {};
    }
    failure.words = `undoing ${last.words}`;
    const { shown } = await decide({ decision: { do: "undo", decision: last.undo } }).catch((error) => {
      // It can never be undone now, and must not stand in the way of those before it.
      if (error.body.changed) done.pop();
      throw error;
    });
    [student, lastSaved] = [done.pop().student, `Undone: ${last.words}`];
    return { shown };
  }, failure);
  return student;
}

export const forgetLastSaved = () => (lastSaved = "");

export const isSavingFor = (student) => onTheirWay.some((it) => it.options?.student === student);

// The next decision is sent without waiting for the page to be redrawn after this one.
function inTurn(send, what) {
  onTheirWay.push(what);
  draw();
  line = line.then(send).catch((error) => ({ refusal: error.body ?? { error: error.message } }));
  return line.then(async ({ refusal, shown }) => {
    if (refusal) {
      lastSaved = "";
      failures.push({ ...what, ...refusal });
    }
    remembered.set("done", done);
    await (shown ?? sync());
    onTheirWay.splice(onTheirWay.indexOf(what), 1);
    draw();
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
  const again = (more) => () => save({ ...decision, ...more }, words, options);
  return el("div", { className: "alert" },
    el("span", null, el("b", null, `Not saved: ${words}. `), stopped ? "No answer came from the server." : error),
    overrule ? button(`Overrule ${overrule}`, again({ overrule: true })) : decision && !changed && button("Try again", again()),
    button("Dismiss"));
}

function draw() {
  const troubles = [
    state.isStopped && ["The server has stopped, so nothing can be saved. ", "All that was saved is safe. Start mazegrade review again, and open the address that it prints."],
    state.problem && ["The adjustments cannot be used, so nothing can be saved until they are put right. ", state.problem],
    state.writing_problem && ["Your decisions are saved, but results.json and the pages are behind. ", state.writing_problem],
  ].filter(Boolean);
  if (differs($("alerts"), [troubles, failures, state.notices])) {
    $("alerts").replaceChildren(
      ...troubles.map(([what, why]) => el("div", { className: "alert" }, el("span", null, el("b", null, what), why))),
      ...failures.map(failureAlert),
      ...(state.notices ?? []).map((notice) => el("div", { className: "alert notice" }, notice)));
  }
  const [kind, text] = failures.length ? ["failed", `${failures.length} not saved`]
    : onTheirWay.length ? ["waiting", "Saving…"]
    : state.isStopped ? ["failed", "Stopped"]
    : ["saved", lastSaved];
  Object.assign($("status"), { className: kind, value: text, title: text });
  $("undo").disabled = done.length === 0;
  $("undo").title = done.length ? `Undo ${done.at(-1).words}` : "";
}

addEventListener("trouble", draw);
addEventListener("beforeunload", (event) => (onTheirWay.length || failures.length) && event.preventDefault());
setInterval(() => document.hidden || onTheirWay.length || sync(), POLL_MS);
addEventListener("visibilitychange", () => document.hidden || sync());
