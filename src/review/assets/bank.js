// Every comment in use, to edit for all who have it.
import { wordingFields } from "./asking.js";
import { confirmed, form } from "./dialog.js";
import { $, changeTag, counted, el } from "./dom.js";
import { save } from "./saving.js";
import { renameInBank, state, sync } from "./state.js";

export function draw() {
  const row = ({ wording, students }, place) =>
    el("li", null, el("span", { className: "message" }, wording.comment, " ", changeTag(wording.change)),
      el("span", { className: "soft small number" }, counted(students, "student")),
      el("button", { "data-do": "reword", "data-place": place, "aria-label": `Edit: ${wording.comment}` }, "Edit"),
      el("button", { "data-do": "unbank", "data-place": place, "aria-label": `Delete: ${wording.comment}` }, "Delete"));
  const none = el("li", { className: "soft" }, "Comments gather here as you give them.");
  $("items").replaceChildren(...(state.bank.length ? state.bank.map(row) : [none]));
}

export function reword(place) {
  const { wording: was, students } = state.bank[place];
  const { fields, read } = wordingFields(was, false);
  const title = `Edit a comment that ${counted(students, "student")} ${students === 1 ? "has" : "have"}`;
  form(title, fields, "Preview", () => {
    const wording = read();
    return confirmed({ do: "reword", was, wording }, title, `the new wording “${wording.comment}”`, () => renameInBank(was, wording));
  });
}

// The wording that is not kept is reworded to the one that is.
export function keepWording(place, side) {
  const [wording, was] = [side, 1 - side].map((at) => state.rival_wordings[place][at]);
  // A refusal means that it was settled meanwhile, which the news will show.
  return confirmed({ do: "reword", was, wording }, `Keep “${wording.comment}”`, `the wording “${wording.comment}”`).catch(() => sync());
}

export function remove(place) {
  const { wording } = state.bank[place];
  save({ do: "unbank", wording }, `“${wording.comment}” out of the bank`);
}

export function keep() {
  const { fields, read } = wordingFields(undefined, false);
  form("Keep a comment ready", fields, "Save", () => void save({ do: "bank", wording: read() }, `“${read().comment}” in the bank`));
}
