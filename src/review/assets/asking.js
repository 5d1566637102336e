// The forms on a student's screen.
import { changeIn, field, form, numberBox, numberIn, textBox } from "./dialog.js";
import { $, changeTag, el } from "./dom.js";
import * as lines from "./lines.js";
import { save } from "./saving.js";
import { giveComment, screen } from "./sheet.js";
import { labelOf, state } from "./state.js";

const MOST_SUGGESTIONS = 6;
// Of the maximum.
const USUAL_BONUS = 0.1;

// Gives a check for one form, which lets a large bonus through only when it is asked for twice.
function bonusCheck() {
  let asked = null;
  return (change) => {
    if (change <= USUAL_BONUS * state.max || change === asked) return change;
    asked = change;
    throw new Error(`That gives ${change} marks, and the work is out of ${state.max}. Save again if you mean it.`);
  };
}

// A comment and its deduction, with the bank's comments that fit what is typed so far. The arrow keys take one.
export function wordingFields(start = { comment: "", change: 0 }, suggests = true) {
  const shown = (change) => (change > 0 ? `+${change}` : change ? String(-change) : "");
  const [text, deduction] = [textBox(start.comment), numberBox(shown(start.change))];
  const list = el("div", { className: "suggestions" });
  let [fitting, taken] = [[], -1];
  const take = (place) => {
    [taken, text.value, deduction.value] = [place, fitting[place].comment, shown(fitting[place].change)];
    [...list.children].forEach((node, at) => node.setAttribute("aria-pressed", at === place));
    text.focus();
  };
  text.oninput = () => {
    const fits = nameMatcher(text.value);
    fitting = state.bank.map((item) => item.wording).filter(({ comment }) => suggests && fits(plainName(comment))).slice(0, MOST_SUGGESTIONS);
    taken = -1;
    const button = ({ comment, change }, place) => el("button", { type: "button", tabIndex: -1, onclick: () => take(place) }, el("span", null, comment), changeTag(change));
    list.replaceChildren(...fitting.map(button));
  };
  text.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !fitting[taken + step]) return;
    event.preventDefault();
    take(taken + step);
  };
  text.oninput();
  const checked = bonusCheck();
  return {
    fields: [field(`The student sees this${suggests && state.bank.length ? ". ↓ takes one from the bank" : ""}`, text), list, field("Marks to take off, if any (+1 gives one)", deduction)],
    read() {
      if (!text.value.trim()) throw new Error("The comment is empty.");
      return { comment: text.value.trim(), change: checked(changeIn(deduction)) };
    },
  };
}

export function comment() {
  const { fields, read } = wordingFields();
  form(`Comment on ${lines.inWords()}`, fields, "Save", () => giveComment(read()));
}

export function line() {
  const box = numberBox();
  form("Choose a line", [field("Its number, or several as 12-15", box)], "Choose", () => {
    const [first, last = first] = box.value.match(/\d+/g)?.map(Number) ?? [];
    if (!lines.chooseNumbered(first, last)) throw new Error("There is no such line.");
  });
}

export function review() {
  const { student, flags } = screen;
  if (!$("decided").querySelector(".flags")) return;
  const reason = textBox("The mark stands");
  form("Take the flags off", [field("Why. Only staff see this", reason)], "Save", () => {
    save({ do: "review", student, reason: reason.value, flags }, "the review", { student });
  });
  reason.select();
}

export function adjust() {
  const [{ student, overrides }, checked] = [screen, bonusCheck()];
  let { answers } = screen;
  const choices = [
    ["change", "Take off marks (+2 gives two)"],
    ...overrides.map(([question, title]) => [question, `Set ${title.replace(/^The/, "the")}`]),
    ["days_late", "Set the days late"],
    ["roster_id", "Say whose this is, by their id on the roster"],
  ];
  const what = el("select", null, choices.map(([value, label]) => el("option", { value }, label)));
  const [value, reason] = [numberBox(), textBox()];
  const was = () => answers[what.value.toLowerCase()] ?? null;
  what.onchange = () => Object.assign(value, { value: was() ?? "", inputMode: "text" });
  Object.assign(value, { required: true, inputMode: "text" });
  form(`Adjust ${labelOf(student)}`, [field("What", what), field("Value", value), field("Why. The student sees this", reason)], "Save", () => {
    const [question, words] = [what.value, `“${reason.value.trim()}” (${value.value.trim()})`];
    const answer = question === "roster_id" ? value.value.trim() : numberIn(value);
    const decision = question === "change" ? { do: "change", change: checked(changeIn(value)) } : { do: "set", question, answer: String(answer), was: was() };
    // A refusal tells of any answer that is newer, so the next try may replace it.
    return save({ ...decision, student, reason: reason.value }, words, { student, isInForm: true }).finally(() => (answers = screen.answers));
  });
  value.focus();
}
