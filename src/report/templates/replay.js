// The walk's path data lists its moves in order. Each becomes [row, column, row entered from, column entered from].
function movesOf(data) {
  const moves = [];
  let row, col;
  for (const [, command, first, second] of data.matchAll(/([Mhvl])(-?\d+) ?(-?\d*)/g)) {
    if (command === "M") {
      [col, row] = [+first, +second];
      continue;
    }
    for (let left = Math.max(1, Math.abs(first)); left > 0; left--) {
      const from = [row, col];
      if (command === "v") row += Math.sign(first);
      else [col, row] = [col + Math.sign(first), row + Math.sign(second)];
      moves.push([row, col, ...from]);
    }
  }
  return moves;
}

// One maze's walk, which can be drawn as far as any of its moves.
function trackOf(svg) {
  const walk = svg.querySelector(".walk");
  let moves = movesOf(walk.getAttribute("d"));
  // A move between cells crosses two squares.
  if (svg.querySelector(".cells")) {
    moves = moves.filter(([row, col]) => row % 2 && col % 2).map(([row, col, fromRow, fromCol]) => [row, col, 2 * fromRow - row, 2 * fromCol - col]);
  }
  const head = document.createElementNS(svg.namespaceURI, "circle");
  head.classList.add("head");
  svg.append(head);
  const draw = (count) => {
    if (moves.length === 0) return;
    const done = count >= moves.length;
    const made = moves.slice(0, count);
    walk.setAttribute("d", made.map(([row, col, fromRow, fromCol]) => `M${fromCol} ${fromRow}L${col} ${row}`).join(""));
    const [row, col] = made.at(-1) ?? moves[0].slice(2);
    Object.entries({ cx: col, cy: row, r: done ? 0 : 0.6 }).forEach(([name, value]) => head.setAttribute(name, value));
    svg.querySelector(".wrong")?.setAttribute("opacity", done ? 1 : 0.3);
  };
  return { svg, moves, draw };
}

// Gives a function that lights the line of the source which came to a square.
function lampOf(controls) {
  const { file, lines = "", squares = "" } = controls.dataset;
  const numbers = lines.split(" ");
  const lineOf = new Map(squares.split(" ").map((square, place) => [square, +numbers[place]]));
  const quoted = controls.querySelector(".lit");
  return (square) => {
    const listing = [...document.querySelectorAll("details.file")].find((each) => each.querySelector("summary").textContent === file);
    const number = lineOf.get(square);
    const line = listing?.querySelectorAll(".source > li:not(.prose)")[number - 1];
    document.querySelector(".source .lit")?.classList.remove("lit");
    line?.classList.add("lit");
    quoted.hidden = !line;
    const code = [...(line?.childNodes ?? [])].filter((node) => !node.matches?.("a, p"));
    quoted.textContent = `Line ${number}: ${code.map((node) => node.textContent).join("").trim()}`;
  };
}

function addReplay(controls) {
  // The student's comes first. A model's beside it keeps step.
  const tracks = [...controls.parentNode.querySelectorAll("svg")].map(trackOf);
  const { svg, moves } = tracks[0];
  const length = Math.max(...tracks.map((track) => track.moves.length));
  controls.hidden = moves.length === 0;
  if (controls.hidden) return;
  const [play, back, next] = controls.querySelectorAll("button");
  const slider = controls.querySelector("input");
  const status = controls.querySelector("output");
  const light = lampOf(controls);
  let timer = null;

  const show = (count) => {
    slider.value = count;
    count = slider.valueAsNumber;
    tracks.forEach((track) => track.draw(count));
    const [row, col, fromRow, fromCol] = moves[count - 1] ?? moves[0].slice(2);
    const last = moves[count - 2];
    const wentBack = last && (last[0] !== fromRow || last[1] !== fromCol) ? `back to (${fromRow}, ${fromCol}), then ` : "";
    const where = svg.querySelector(".numbers:not(.cells)") ? `: ${wentBack}${count ? "to" : "at"} row ${row}, column ${col}` : "";
    status.value = `Move ${count} of ${length}${count > moves.length ? ": yours has stopped" : where}`;
    slider.setAttribute("aria-valuetext", status.value);
    light(count > 0 && count < length ? `${row},${col}` : null);
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = slider.valueAsNumber === length ? "Replay" : "Play";
    status.setAttribute("aria-live", "polite");
  };
  const seek = (count) => {
    show(count);
    pause();
  };
  play.onclick = () => {
    if (timer) return pause();
    if (slider.valueAsNumber === length) show(0);
    play.textContent = "Pause";
    status.setAttribute("aria-live", "off");
    // A long walk speeds up, to take about twelve seconds.
    const stride = Math.ceil(length / 400);
    const advance = () => {
      show(slider.valueAsNumber + stride);
      if (slider.valueAsNumber === length || !slider.isConnected) pause();
    };
    timer = setInterval(advance, Math.min(200, (12000 * stride) / length));
  };
  back.onclick = () => seek(slider.valueAsNumber - 1);
  next.onclick = () => seek(slider.valueAsNumber + 1);
  slider.oninput = () => seek(slider.valueAsNumber);
  slider.max = length;
  seek(length);
}

function addCopying(button) {
  const command = button.closest(".reproduce").querySelector(".command");
  button.onclick = async () => {
    // The lines stay selected, for a browser that keeps a page from the clipboard.
    getSelection().selectAllChildren(command);
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = "Copied";
  };
}

const addReplays = (root) => {
  root.querySelectorAll(".replay").forEach(addReplay);
  root.querySelectorAll(".reproduce .copy").forEach(addCopying);
};
