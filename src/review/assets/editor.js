// Edits a student's code, shows what it would then earn, and offers the edit to others whom it helps.
import { STAYS_OPEN, confirmed, field, form, numberBox, numberIn, textBox } from "./dialog.js";
import { $, counted, el, key } from "./dom.js";
import * as lines from "./lines.js";
import { refuse, save } from "./saving.js";
import { screen } from "./sheet.js";
import { ask, labelOf, state } from "./state.js";

export async function edit() {
  const { student } = screen;
  const code = await ask(`students/${student}/code`).catch((error) => refuse("an edit", error.message, { student }));
  if (!code?.sources.length) return;
  const editor = codeEditor(code.sources);
  const [cost, reason] = [numberBox(code.cost || ""), textBox(code.reason)];
  const outcome = el("div", { id: "outcome", "aria-live": "polite" });
  const decision = () => {
    const terms = { cost: Math.abs(numberIn(cost)), reason: reason.value };
    return { do: "edit", student, texts: editor.changed(), hide_names: state.hideNames, was: code.version, ...terms };
  };

  // The texts whose mark is on show. No others are saved.
  let tried = JSON.stringify([]);
  const rename = (renaming) => {
    editor.rename(renaming);
    $("dialog").querySelector("form").requestSubmit();
  };
  async function tryOut() {
    const trial = { ...decision(), cost: 0, reason: "A trial", overrule: true };
    outcome.replaceChildren(el("p", { className: "soft" }, "Marking…"));
    const found = await ask("trial", { decision: trial });
    tried = JSON.stringify(trial.texts);
    outcome.replaceChildren(...describe(found, code.outcome.score, rename));
    cost.focus();
  }
  async function submit() {
    if (JSON.stringify(editor.changed()) !== tried) {
      await tryOut();
      return STAYS_OPEN;
    }
    if (!editor.changed().length && !code.is_edited) throw new Error("Nothing has been changed.");
    if (!reason.value.trim()) {
      reason.focus();
      throw new Error("Say why the edit was needed.");
    }
    if (await save(decision(), "the edit", { student, isInForm: true })) offer(student);
  }

  reason.required = false;
  outcome.append(...describe(code.outcome, null, rename));
  const help = el("p", { className: "soft small keyed" }, key("Ctrl"), " ", key("↵"), " marks the code. What was handed in is never changed.");
  const terms = [field("Marks to take off for the edit", cost), field("Why. The student sees this, and the edit", reason)];
  form(`Edit the code of ${labelOf(student)}`, [el("div", { id: "editor" }, editor.node, el("div", null, help, outcome, terms))], "Mark, then save", submit);
  editor.showLine(lines.selection());
}

// One box for each file, of which one is shown.
function codeEditor(sources) {
  const boxes = sources.map(({ path, text }) => el("textarea", { value: text, wrap: "off", spellcheck: false, "aria-label": path, onkeydown }));
  const untouched = boxes.map((box) => box.value);
  const files = el("select", { "aria-label": "File", hidden: sources.length < 2 }, sources.map(({ path }) => el("option", null, path)));
  files.onchange = () => boxes.forEach((box, at) => (box.hidden = at !== files.selectedIndex));
  return {
    node: el("div", { className: "files" }, files, boxes),
    changed: () => boxes.map((box, at) => [at, box.value]).filter(([at, text]) => text !== untouched[at]),
    rename(renaming) {
      const names = new Map(Object.entries(renaming));
      boxes.forEach((box) => (box.value = box.value.replace(/\w+/g, (word) => names.get(word) ?? word)));
    },
    showLine(chosen) {
      const { file = 0, line = 1 } = chosen ?? {};
      files.selectedIndex = file;
      files.onchange();
      const [box, all] = [boxes[file], boxes[file].value.split("\n")];
      const start = all.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      box.focus();
      box.setSelectionRange(start, start);
      box.scrollTop = (box.scrollHeight * line) / all.length - box.clientHeight / 2;
    },
  };
}

// In code, Enter begins a line.
function onkeydown(event) {
  if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) event.stopPropagation();
}

function describe({ score, max, findings, flags, renaming }, before, rename) {
  const pairs = Object.entries(renaming).map(([from, to]) => `${from} to ${to}`);
  const finding = ({ title, lost, message }) => el("p", { className: "small message" }, el("b", null, title), lost > 0 && ` (${lost} lost)`, `: ${message}`);
  return [
    el("p", { className: "total soft" }, before === null ? "Now " : `From ${before} to `, el("b", null, score), ` / ${max}`, before !== null && ", before its cost"),
    pairs.length > 0 && el("button", { type: "button", className: "quiet", onclick: () => rename(renaming) }, `Rename ${pairs.join(", ")}`),
    ...findings.map(finding),
    ...flags.map((flag) => el("p", { className: "small message soft" }, `⚑ ${flag}`)),
  ].filter(Boolean);
}

// It waits among the notices, since the marker may have gone on by the time that the others are marked.
async function offer(from) {
  const students = await ask(`students/${from}/helped`, {}).catch(() => []);
  if (!students.length) return;
  const whom = counted(students.length, "other student");
  const preview = () =>
    confirmed({ do: "share_edit", from, students }, `Make the same edit for ${whom}`, `the same edit for ${whom}`, () => notice.remove())
      .catch((error) => refuse(`the same edit for ${whom}`, error.message));
  const notice = el("div", { className: "alert notice" }, el("span", null, `That edit also helps ${whom}.`),
    el("button", { onclick: preview }, "Preview"), el("button", { onclick: () => notice.remove() }, "No"));
  $("offers").append(notice);
}
