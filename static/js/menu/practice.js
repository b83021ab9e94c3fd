// Adds the collections, and the places missed, to the practice dialog.

import { $, el } from "../lib/dom.js";
import { t } from "../lib/text.js";

export async function offerCollections(backend) {
  const select = $("collection");
  // Most collections have no place of a given kind or difficulty, so one is practiced whole.
  select.onchange = () => ($("kind").disabled = $("difficulty").disabled = Boolean(select.value));
  const progress = await backend.ask("api/me/progress").catch(() => null);
  if (!progress) return;
  const { collections, to_practice: count } = progress;
  const chosen = select.value;
  const options = collections.map((one) => el("option", { value: one.name, selected: one.name === chosen ? "" : null },
    t("atlas.collection_count", { name: one.name, found: one.found, total: one.total })));
  select.replaceChildren(select.options[0], ...options);
  select.hidden = select.labels[0].hidden = !collections.length;
  select.onchange();
  $("practice-missed").hidden = !count;
  $("practice-missed").textContent = t("atlas.chooser.missed", { count });
}
