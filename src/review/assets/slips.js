// Proven one-line slips, and the grant that limits what one costs.
import { confirmed, field, form, numberBox, numberIn } from "./dialog.js";
import { $, counted, remembered } from "./dom.js";
import { save } from "./saving.js";
import { labelOf, state } from "./state.js";

// With the rubric's limit it takes one key. Without one, the marker is asked.
function withCost(title, then) {
  if (state.slip_cost !== null) return then(state.slip_cost);
  const box = Object.assign(numberBox(remembered.get("slipCost", "")), { required: true });
  form(title, [field("The most marks that a one-line slip costs", box)], "Grant", () => {
    if (numberIn(box) < 0) throw new Error("A cost cannot be negative.");
    remembered.set("slipCost", box.value);
    return then(numberIn(box));
  });
  box.select();
}

// The screen decides, since it can be newer than the class's rows.
export function grantOne(student) {
  if (!$("fix")) return;
  withCost(`Limit what the slip costs ${labelOf(student)}`, (cost) => {
    save({ do: "grant", students: [student], cost }, `the fix, at a cost of at most ${cost},`, { student });
  });
}

export function grantAll(students) {
  const whom = counted(students.length, "student");
  if (!students.length) return;
  withCost(`Limit what the slip costs ${whom}`, (cost) =>
    confirmed({ do: "grant", students, cost }, `Let the slip cost ${whom} at most ${cost}`, `the slip of ${whom} costs at most ${cost}`));
}

addEventListener("trouble", () => {
  const { done, all } = state.searching ?? {};
  Object.assign($("searching"), { hidden: !(done < all), textContent: `Looking for fixes: ${done} of ${all}` });
});
