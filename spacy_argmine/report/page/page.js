"use strict";

function show(point) {
  const thread = point.closest(".thread");
  const { number, note, score } = point.dataset;
  const open = point.classList.contains("open");
  for (const other of thread.querySelectorAll(".point")) {
    other.setAttribute("aria-pressed", other === point);
  }
  for (const piece of thread.querySelectorAll(".shown")) piece.className = "";
  const pieces = thread.querySelectorAll(`[data-of~="${number}"]`);
  for (const piece of pieces) piece.className = open ? "shown nearest" : "shown";
  const what = !pieces.length ? "No candidate for" : open ? "Nearest candidate for" : "Answer to";
  thread.querySelector(".verdict").textContent = `${what} point ${number} (score ${score}). ${note}`;
  if (pieces.length) thread.querySelector(".rebuttal").scrollTop = pieces[0].offsetTop - 120;
}

// The next open point after the focus, or the one before it.
function step(forward) {
  const points = [...document.querySelectorAll(".point.open")];
  const side = forward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const point = (forward ? points : points.reverse()).find(
    (candidate) => document.activeElement.compareDocumentPosition(candidate) & side,
  );
  if (point) {
    point.focus();
    show(point);
  }
}

document.addEventListener("click", (event) => {
  const point = event.target.closest(".point");
  if (point) show(point);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.target.matches(".point") && (key === "enter" || key === " ")) {
    event.preventDefault();
    show(event.target);
  } else if (key === "n" || key === "p") {
    step(key === "n");
  }
});

document.getElementById("only-open")?.addEventListener("change", (event) => {
  document.body.classList.toggle("only-open", event.target.checked);
});
