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
  const moves = movesOf(walk.getAttribute("d"));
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

const addReplays = (root) => root.querySelectorAll(".replay").forEach(addReplay);
