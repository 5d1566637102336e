// The one dialog, and the fields that its forms are made of.
import { $, counted, el, key, signed } from "./dom.js";
import { save } from "./saving.js";
import { ask, labelOf } from "./state.js";

const MOST_MOVES_SHOWN = 300;
const dialog = $("dialog");
export const STAYS_OPEN = Symbol();

export const field = (label, input) => el("label", { className: "field" }, el("span", { className: "soft small" }, label), input);
export const textBox = (value = "") => el("textarea", { value, rows: 2, required: true, maxLength: 4000 });
export const numberBox = (value = "") => el("input", { value, inputMode: "decimal", autocomplete: "off" });

export function numberIn(box) {
  const number = Number(box.value.trim().replace(",", ".").replace("−", "-"));
  if (!Number.isFinite(number)) throw new Error(`“${box.value}” is not a number.`);
  return number;
}

// Whether it is typed as 2 or as -2, it is taken off.
export const changeIn = (box) => (box.value.trim().startsWith("+") ? 1 : -1) * Math.abs(numberIn(box)) || 0;

// It closes once `submit` has returned, unless that opened another form, threw what to say, or resolved to STAYS_OPEN.
export function form(title, fields, action, submit) {
  const complaint = el("p", { className: "complaint", role: "alert" });
  const node = el("form", null, el("h2", { id: "asked" }, title), ...fields, complaint,
    el("div", { className: "actions" },
      el("button", { type: "button", "data-do": "close" }, "Cancel ", key("esc")),
      el("button", { className: "primary" }, action, " ", key("↵"))));
  const finish = (outcome) => (outcome === STAYS_OPEN ? (complaint.textContent = "") : node.isConnected && dialog.close());
  const fail = (error) => (complaint.textContent = error.message);
  let waiting = null;
  node.onsubmit = (event) => {
    event.preventDefault();
    if (waiting) return;
    try {
      const outcome = submit();
      // At once where it can be, so that the very next key already reaches the page.
      if (outcome instanceof Promise) waiting = outcome.then(finish, fail).finally(() => (waiting = null));
      else finish();
    } catch (error) {
      fail(error);
    }
  };
  node.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target.matches("button")) return;
    event.preventDefault();
    if (!event.repeat) node.requestSubmit();
  };
  dialog.replaceChildren(node);
  if (!dialog.open) dialog.showModal();
  (node.querySelector("textarea, select, input") ?? node.querySelector(".primary")).focus();
}

// Shows whose marks a decision would move, and saves it only if that is agreed to and still holds.
export async function confirmed(decision, title, words, onAgreed) {
  const { moves, digest } = await ask("preview", { decision });
  const line = ({ student, from, to }) =>
    el("tr", null, el("th", { scope: "row" }, labelOf(student)), el("td", { className: "number" }, `${from} → ${to}`),
      el("td", { className: `number ${to < from ? "down" : "up"}` }, signed(to - from)));
  const falling = moves.filter(({ from, to }) => to < from).length;
  const summary = moves.length ? `${counted(moves.length, "mark")} will move: ${moves.length - falling} up, ${falling} down.` : "No mark will move.";
  const table = el("div", { className: "moves", tabIndex: 0 }, el("table", null, el("tbody", null, moves.slice(0, MOST_MOVES_SHOWN).map(line))),
    moves.length > MOST_MOVES_SHOWN && el("p", { className: "soft small" }, `and ${moves.length - MOST_MOVES_SHOWN} more`));
  form(title, [el("p", { id: "summary" }, summary), moves.length ? table : null], "Apply", () => {
    onAgreed?.();
    save(decision, words, { previewed: digest });
  });
}

// A closed dialog hands the focus back, and a button that has it would take Enter and Space for itself.
dialog.addEventListener("close", () => dialog.open || (document.activeElement.matches("main button") && document.activeElement.blur()));
