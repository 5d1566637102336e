// Starts the page, and joins clicks and news to the parts that answer them.
import * as bank from "./bank.js";
import { firstToOpen, openFirst, run, view } from "./commands.js";
import { $, remembered } from "./dom.js";
import * as hand from "./hand.js";
import "./keys.js";
import * as lines from "./lines.js";
import * as mistakes from "./mistakes.js";
import * as queue from "./queue.js";
import * as sheet from "./sheet.js";
import { onNews, state, sync } from "./state.js";

// The address names the student, so a link within the page is followed here.
function follow(hash) {
  const target = $(hash.slice(1));
  if (target?.matches("li[value]")) return lines.choose(target, false, "center");
  for (let fold = target?.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  target?.scrollIntoView({ block: "nearest" });
}

// The second click of a double click would land on whatever the first has put in that place.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button") || event.target.closest(".step, .replay")) return;
  event.preventDefault();
  event.stopPropagation();
  event.target.closest("button").blur();
}, { capture: true });

addEventListener("click", (event) => {
  const [button, link] = [event.target.closest("[data-do]"), event.target.closest("a[href^='#']")];
  // After a click with the mouse, Enter and Space go back to being the page's keys.
  if (event.detail > 0) event.target.closest("button, summary, a, [type=checkbox]")?.blur();
  if (button) run(button.dataset.do, button.dataset);
  if (!link) return;
  event.preventDefault();
  follow(link.hash);
});
$("code").addEventListener("dblclick", ({ target }) => target.closest("li[value]") && run("comment"));
$("hide").onchange = () => run("hide");
$("hide").checked = state.hideNames;
$("onward").onchange = () => remembered.set("onward", $("onward").checked);
$("onward").checked = remembered.get("onward", false);
hand.hooks.open = sheet.open;
hand.hooks.onFinished = () => {
  if ($("onward").checked) sheet.open(queue.next(sheet.screen.student));
  return $("onward").checked;
};
$("search").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  const student = queue.takeFirstFound();
  event.stopPropagation();
  if (student === null) return sheet.open(null);
  event.target.blur();
  run("open", { student });
};
addEventListener("trouble", () => ($("published").hidden = !state.is_published));

function start() {
  document.title = `Marking: ${state.title}`;
  $("title").textContent = state.title;
  Object.assign($("marker"), { textContent: state.marker, title: `Your decisions are saved in ${state.file}` });
  queue.start(() => {
    document.activeElement.blur();
    openFirst();
  });
  const lastView = remembered.get("view", "students");
  const named = /^#\d+$/.test(location.hash) && Number(location.hash.slice(1));
  const opened = run("open", { student: state.rows.has(named) ? named : firstToOpen() });
  return Promise.all([opened, run(lastView)]);
}

let hasStarted = false;
onNews(async (changed) => {
  if (view === "bank") bank.draw();
  if (!hasStarted) return (hasStarted = true) && start();
  queue.update();
  await Promise.all([sheet.update(changed), view === "mistakes" && mistakes.open()]);
});
sync();
