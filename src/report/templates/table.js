const PAGE = 200;
const table = document.getElementById("marks");
const [search, filter, section, count, all, title] = ["search", "filter", "section", "count", "all", "students"].map((id) =>
  document.getElementById(id),
);
const headers = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const names = new Map(rows.map((row) => [row, plainName(row.cells[0].textContent)]));
let [order, sorted, most] = [rows, null, PAGE];

function draw() {
  const isNamed = nameMatcher(search.value);
  const isChosen = (row) => !filter.value || row.dataset.in.split(" ").includes(filter.value);
  const isInSection = (row) => !section.value || row.dataset.section === section.value;
  const matches = order.filter((row) => isChosen(row) && isInSection(row) && isNamed(names.get(row)));
  const shown = document.createElement("tbody");
  matches.slice(0, most).forEach((row) => shown.append(row));
  table.tBodies[0].replaceWith(shown);
  table.className = "paged";
  count.value = `${matches.length} of ${rows.length}`;
  all.hidden = matches.length <= most;
  all.textContent = `Show all ${matches.length}`;
  // The filters are left off paper, so the heading says what they are.
  const chosen = [filter, section].filter((list) => list.value).map((list) => list.selectedOptions[0].text);
  if (search.value.trim()) chosen.push(`“${search.value.trim()}”`);
  title.textContent = chosen.length ? `${count.value} students: ${chosen.join(", ")}` : "Every student";
}

function limit(to) {
  most = to;
  draw();
}

function sort(column, sign) {
  sorted = [column, sign];
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  headers[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const numeric = headers[column].classList.contains("number");
  const compare = numeric ? (one, other) => one - other : new Intl.Collator(undefined, { numeric: true }).compare;
  const keyed = rows.map((row) => [row.cells[column].dataset.sort ?? row.cells[column].textContent.trim(), row]);
  order = keyed.sort(([one], [other]) => sign * compare(one, other)).map(([, row]) => row);
}

// A page from disk is loaded afresh on going back, so what it showed is kept with its place in the history.
const links = () => [...document.querySelectorAll("main a")];
function remember(link) {
  const [focus, fields] = [links().indexOf(link), [search, filter, section].map((field) => field.value)];
  history.replaceState({ fields, sorted, showsAll: most > PAGE, focus, top: scrollY, boxes: boxes().map((box) => box.scrollTop) }, "");
}
const boxes = () => [...document.querySelectorAll(".long")];

function recall() {
  const { state } = history;
  if (!state) return draw();
  [search, filter, section].forEach((field, at) => (field.value = state.fields[at]));
  if (state.sorted?.[0] < headers.length) sort(...state.sorted);
  limit(state.showsAll ? Infinity : PAGE);
  links()[state.focus]?.focus({ preventScroll: true });
  boxes().forEach((box, at) => (box.scrollTop = state.boxes[at]));
  scrollTo(0, state.top);
}

headers.forEach((header, column) => {
  header.onclick = () => {
    sort(column, header.getAttribute("aria-sort") === "ascending" ? -1 : 1);
    draw();
  };
});
search.oninput = filter.onchange = section.onchange = () => limit(PAGE);
all.onclick = () => {
  limit(Infinity);
  table.tBodies[0].rows[PAGE].querySelector("a").focus();
};
for (const button of document.querySelectorAll("button.more")) {
  button.onclick = () => {
    [search.value, filter.value, section.value] = ["", button.value, ""];
    limit(PAGE);
    title.scrollIntoView();
    filter.focus();
  };
}
addEventListener("beforeprint", () => limit(Infinity));
addEventListener("click", ({ target }) => target.closest("a") && remember(target.closest("a")));
addEventListener("beforeunload", () => remember(document.activeElement.closest("a") ?? links()[history.state?.focus]));
addEventListener("pageshow", ({ persisted }) => persisted || recall());
draw();
