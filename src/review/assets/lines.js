// The lines of code that are chosen, for a comment to go on.
import { $ } from "./dom.js";

// `from` is where the choice began, and `to` where it ends now.
let chosen = null;
// Where the keys go on from, once a comment has used up the choice.
let resting = null;
const SHORT_LINE = 30;
const files = () => [...$("code").querySelectorAll(".source")];
const lineAt = (file, number) => files()[file]?.querySelector(`li[value="${number}"]`);
const placeOf = (line) => [files().indexOf(line.parentNode), line.value];

export const selection = () => chosen && { file: chosen.file, line: Math.min(chosen.from, chosen.to), last_line: Math.max(chosen.from, chosen.to) };

export function inWords() {
  const at = selection();
  return !at ? "the whole work" : at.line === at.last_line ? `line ${at.line}` : `lines ${at.line} to ${at.last_line}`;
}

export function draw() {
  $("code").querySelectorAll(".chosen").forEach((line) => line.classList.remove("chosen"));
  const at = selection();
  for (let number = at?.line; number <= at?.last_line; number++) lineAt(at.file, number)?.classList.add("chosen");
  dispatchEvent(new Event("chosen"));
}

export function clear() {
  chosen = resting = null;
  draw();
}

export function putDown() {
  [resting, chosen] = [chosen ?? resting, null];
  draw();
}

// What is wrapped hangs below its own line's indent, so that it is not taken for a new statement.
export function indentWrapped() {
  for (const line of $("code").querySelectorAll("li[value]")) {
    const text = line.textContent.replaceAll("\t", "    ");
    if (text.length > SHORT_LINE) line.style.setProperty("--hang", `${Math.min(text.search(/\S/) + 4, 20)}ch`);
  }
}

// In the file that was last chosen in. Says whether it has those lines.
export function chooseNumbered(first, last) {
  const file = (chosen ?? resting)?.file ?? 0;
  if (!lineAt(file, first) || !lineAt(file, last)) return false;
  choose(lineAt(file, first), false, "center");
  choose(lineAt(file, last), true);
  return true;
}

export const scroll = (pages) => $("code").scrollBy(0, pages * 0.8 * $("code").clientHeight);

export function choose(line, extend, block = "nearest") {
  if (!line) return;
  const [file, number] = placeOf(line);
  chosen = { file, from: extend && chosen?.file === file ? chosen.from : number, to: number };
  draw();
  line.closest("details").open = true;
  line.scrollIntoView({ block });
}

// With nothing chosen in view, it starts at the first line in view.
export function move(step, extend) {
  const all = [...$("code").querySelectorAll("li[value]")];
  const top = Math.max(0, $("code").getBoundingClientRect().top);
  const last = chosen ?? resting;
  const from = last && lineAt(last.file, last.to);
  const box = from?.getBoundingClientRect();
  if (!from || box.bottom < top || box.top > innerHeight) return choose(all.find((line) => line.getBoundingClientRect().top >= top));
  const place = all.indexOf(from) + step;
  choose(all[Math.max(0, Math.min(all.length - 1, place))], extend);
}

export function toNextFinding() {
  const marked = [...$("code").querySelectorAll(".marked")];
  const last = chosen ?? resting;
  choose(marked[(marked.indexOf(last && lineAt(last.file, last.to)) + 1) % marked.length], false, "center");
}

// A click chooses a line, and a drag or a click with Shift chooses several.
let pressed = null;
const lineUnder = ({ target }) => (target.closest("a, .remark") ? null : target.closest("li[value]"));
$("code").addEventListener("mousedown", (event) => {
  pressed = lineUnder(event);
  if (event.shiftKey) event.preventDefault();
});
$("code").addEventListener("mouseup", (event) => {
  const line = lineUnder(event);
  if (!line || !pressed || event.button !== 0) return;
  const isAgain = line === pressed && event.detail === 1 && !event.shiftKey && chosen?.from === chosen?.to && line.classList.contains("chosen");
  if (isAgain) return clear();
  if (line !== pressed) choose(pressed, event.shiftKey);
  choose(line, event.shiftKey || line !== pressed);
});
