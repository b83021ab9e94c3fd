// What the player knows of the mystery place: its pictures, and the clues that misses earned.

import { $, el, setText } from "../lib/dom.js";
import { pictureFigure } from "../lib/pictures.js";
import { t } from "../lib/text.js";

// These two need no sentence here: one is the picture above, and one is in the rows.
const SHOWN_ELSEWHERE = ["birdseye", "tiles"];

export function showPictures({ views, status }) {
  const holder = $("pictures");
  const showing = `${views.length} ${status === "playing"}`;
  if (holder.dataset.showing === showing) return;
  const isChange = "showing" in holder.dataset;
  holder.dataset.showing = showing;
  const [before, figure] = [[...holder.children], pictureFigure(views)];
  // The last one stays beneath until this has come, so that the frame is never blank.
  holder.append(figure);
  const image = figure.querySelector("img");
  function arrive() {
    before.forEach((old) => old.remove());
    figure.classList.toggle("arriving", isChange);
  }
  for (const end of ["load", "error"]) image.addEventListener(end, arrive);
}

export function showClues({ clues, clue_order, clue_lang }, isHard) {
  const list = $("clues");
  $("intro").hidden = clues.length > 0;
  setText("invitation-to-guess", t(isHard ? "daily.invitation_hard" : "daily.invitation"));
  for (let turn = list.children.length; turn < clues.length; turn++) {
    const step = clue_order[turn];
    const written = step === "written" && { class: step, lang: clue_lang };
    list.append(el("li", { ...written, hidden: SHOWN_ELSEWHERE.includes(step) ? "" : null }, clues[turn]));
  }
}
