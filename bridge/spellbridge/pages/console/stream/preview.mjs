import { h } from "/pages/shared/elements.mjs";

const SCENE_WIDTH = 1280;

/**
 * A live overlay, drawn at the size of a scene and scaled to fit. It is loaded only while it is on screen.
 * @param {() => string} address
 */
export function overlayPreview(address) {
  const node = h("div", { class: "preview" });
  let loaded = "";

  function update() {
    const src = node.clientWidth ? address() : "";
    node.style.setProperty("--scale", String(node.clientWidth / SCENE_WIDTH));
    if (src === loaded) return;
    loaded = src;
    node.replaceChildren(...(src ? [h("iframe", { src, title: "Overlay preview", tabindex: -1 })] : []));
  }

  new ResizeObserver(update).observe(node);
  return { node, update };
}
