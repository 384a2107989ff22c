import { h } from "./parts/elements.mjs";

/**
 * A live overlay, drawn at the size of a scene and scaled to fit. It is loaded only while on screen, so that the
 * pre-show check does not take it for OBS.
 * @param {() => string} address
 * @param {number} sceneWidth
 */
export function overlayPreview(address, sceneWidth) {
  const node = h("div", { class: "preview" });
  let loaded = "";

  function update() {
    const src = node.clientWidth ? address() : "";
    node.style.setProperty("--scale", String(node.clientWidth / sceneWidth));
    if (src === loaded) return;
    loaded = src;
    node.replaceChildren(...(src ? [h("iframe", { src, title: "Overlay preview", tabindex: -1 })] : []));
  }

  new ResizeObserver(update).observe(node);
  return { node, update };
}
