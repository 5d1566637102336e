// Students grouped by the mistake that the grader found, where one decision settles them all.
import { wordingFields } from "./asking.js";
import { confirmed, field, form, textBox } from "./dialog.js";
import { $, counted, el, key, remembered } from "./dom.js";
import { grantAll } from "./slips.js";
import { ask, labelOf, state } from "./state.js";

let [code, members] = [remembered.get("mistake", null), []];
const leftOut = new Set();
const kind = () => state.mistakes.find((mistake) => mistake.code === code);
const chosen = () => members.map(({ student }) => student).filter((student) => !leftOut.has(student));

export const current = () => code;

export async function open(wanted = (kind() ?? state.mistakes[0])?.code) {
  if (wanted !== code) {
    members = [];
    leftOut.clear();
  }
  code = wanted;
  remembered.set("mistake", code ?? null);
  $("kinds").replaceChildren(...state.mistakes.map(item));
  $("kinds").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  if (!kind()) return $("group").replaceChildren(el("h1", null, "The grader found no mistakes"));
  const group = await ask(`mistakes/${encodeURIComponent(wanted)}`).catch(() => null);
  if (group && wanted === code) draw(group);
}

export const step = (by) => open(state.mistakes[state.mistakes.indexOf(kind()) + by]?.code ?? code);

function item(mistake) {
  return el("li", null, el("button", { "data-do": "group", "data-code": mistake.code, "aria-current": mistake.code === code },
    el("span", { className: "who" }, mistake.title), mistake.is_waived && el("span", { className: "tag" }, "waived"),
    mistake.is_slip ? el("span", { className: "number" }, mistake.students) : el("span", { className: "number", title: "The students whom it cost most, and then the others who have it" }, mistake.main,
      mistake.students > mistake.main && el("span", { className: "soft" }, ` + ${mistake.students - mistake.main}`))));
}

const edit = ({ diff }) => el("pre", { className: "edit" }, diff.map(([sign, text]) => el("span", { className: sign === "+" ? "added" : "removed" }, `${sign} ${text}`)));

function member({ student, lost, message, line, is_waived, fix }) {
  const onchange = ({ target }) => (target.checked ? leftOut.delete(student) : leftOut.add(student));
  return el("li", null,
    el("input", { type: "checkbox", checked: !leftOut.has(student), onchange, "aria-label": `Include ${labelOf(student)}` }),
    el("div", null, el("button", { className: "quiet", "data-do": "open", "data-student": student }, labelOf(student)),
      el("div", { className: "small" }, message), fix ? edit(fix) : line && el("code", { className: "soft" }, line)),
    fix ? el("span", { className: fix.now > fix.unfixed ? "tag" : "tag lost" }, `${fix.now > fix.unfixed ? "raised to " : ""}${fix.now}, and ${fix.fixed} with it`) : el("span", { className: is_waived || !lost ? "tag" : "tag lost" }, !lost ? "no marks lost" : `${lost} ${is_waived ? "waived" : "lost"}`));
}

function waiverRow({ reason, by, is_for_everyone, handle }) {
  const takeBack = () => confirmed({ do: "remove", handle }, "Take the waiver back", `taking back the waiver of “${kind().title}”`).catch(() => open());
  return el("p", { className: "remark" }, el("b", null, is_for_everyone ? "Waived for everyone" : "Waived for some"), ` by ${by}: ${reason} `,
    handle && el("button", { className: "quiet", onclick: takeBack }, "Take back"));
}

function draw(group) {
  members = group.members;
  const { title, students, main, mean_lost, is_slip } = kind();
  $("group").replaceChildren(
    el("h1", null, title),
    el("p", { className: "soft" }, el("code", null, code), ` · ${counted(students, "student")}`, !is_slip && ` · the costliest mistake of ${main} · ${mean_lost} lost on average`),
    el("div", { className: "actions" },
      is_slip ? el("button", { "data-do": "grant", className: "primary" }, "Limit its cost ", key("o")) : el("button", { "data-do": "waive", className: "primary" }, "Waive ", key("w")),
      el("button", { "data-do": "comment" }, "Comment for all ", key("c")),
      el("button", { "data-do": "through" }, "Go through them ", key("↵"))),
    ...group.waivers.map(waiverRow),
    el("ol", { className: "card rows members" }, members.map(member)));
}

export const grant = () => kind()?.is_slip && grantAll(chosen());

export function waive() {
  const [students, reason] = [chosen(), textBox()];
  if (!students.length || kind().is_slip) return;
  const whom = leftOut.size ? counted(students.length, "student") : "everyone, late work included";
  const title = `Waive “${kind().title}” for ${whom}`;
  form(title, [field("Why. The students see this", reason)], "Preview", () =>
    confirmed({ do: "waive", code, students: leftOut.size ? students : null, reason: reason.value }, title, `the waiver of “${kind().title}”`));
}

export function comment() {
  const [students, { fields, read }] = [chosen(), wordingFields()];
  if (!students.length) return;
  const whom = counted(students.length, "student");
  const title = `Comment for ${whom}, each at their own line`;
  form(title, fields, "Preview", () => confirmed({ do: "comment_on_mistake", code, students, wording: read() }, title, `“${read().comment}” for ${whom}`));
}
