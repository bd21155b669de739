/* Pointing at a card, an arrow or a mention such as "@3" picks out that card and its arrows. */
import { byId } from "./dom.js";

/** @param {EventTarget | null} target */
function spotlightOn(target) {
  const chosen =
    target instanceof Element ? target.closest(".arrow, [data-mention], [data-key]") : null;
  const key = ["data-to", "data-mention", "data-key"]
    .map((name) => chosen?.getAttribute(name))
    .find(Boolean);
  const isCard = chosen?.hasAttribute("data-key");
  const canvas = byId("canvas");
  for (const arrow of canvas.querySelectorAll(".arrow")) {
    const touches =
      arrow.getAttribute("data-to") === key || (isCard && arrow.getAttribute("data-from") === key);
    const isLit = chosen?.matches(".arrow") ? arrow === chosen : touches;
    arrow.classList.toggle("dimmed", key !== undefined && !isLit);
  }
  for (const card of canvas.querySelectorAll(".card")) {
    card.classList.toggle("lit", card.getAttribute("data-key") === key);
  }
}

export function startSpotlight() {
  addEventListener("pointerover", ({ target }) => spotlightOn(target));
  addEventListener("focusin", ({ target }) => spotlightOn(target));
}
