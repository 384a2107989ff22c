/** @import { Named } from "../core/protocol" */
import { html, MODULE, t, untyped } from "./foundry.mjs";

/** @typedef {{element: HTMLElement, rendered: boolean, setPosition(position: object): unknown}} AppWindow */

/** Foundry places a window once, and one whose content grows would run off the screen. @param {AppWindow} app @param {AbortSignal} closed */
export function keepOnScreen(app, closed) {
  const observer = new ResizeObserver(() => app.rendered && app.setPosition({ height: "auto" }));
  observer.observe(app.element.querySelector("form") ?? app.element);
  closed.addEventListener("abort", () => observer.disconnect());
}

/**
 * Resolves with the button's `action` and the form's values, or null if dismissed, cancelled or aborted.
 * @param {string} title
 * @param {object} content From the `html` tag.
 * @param {string[]} actions The first is the default. Each is labelled by `labels`, or else by `Button.<action>`.
 * @param {{signal?: AbortSignal, width?: number, labels?: Record<string, string>, onRender?: (element: HTMLElement) => void}} [options]
 * @returns {Promise<Record<string, string> | null>}
 */
export async function choose(title, content, actions, { signal, width = 420, labels, onRender } = {}) {
  const closed = new AbortController();
  const chosen = await untyped(foundry.applications.api.DialogV2).wait({
    window: { title },
    classes: [`${MODULE}-dialog`],
    position: { width },
    content: String(content),
    rejectClose: false,
    buttons: actions.map((action, index) => ({
      action,
      label: labels?.[action] ?? t(`Button.${action}`),
      default: index === 0,
      callback: (/** @type {Event} */ _, /** @type {{form: HTMLFormElement}} */ { form }) => ({
        ...Object.fromEntries(new FormData(form)),
        action,
      }),
    })),
    render(/** @type {Event} */ _, /** @type {AppWindow & {close(): void}} */ dialog) {
      onRender?.(dialog.element);
      keepOnScreen(dialog, closed.signal);
      if (signal?.aborted) dialog.close();
      signal?.addEventListener("abort", () => dialog.close());
    },
  });
  closed.abort();
  return chosen?.action && chosen.action !== "cancel" ? chosen : null;
}

/** @param {string} legend @param {string} field @param {(Named & {note?: string})[]} options @param {string} [chosen] */
export function radios(legend, field, options, chosen = options[0].id) {
  const radio = (/** @type {typeof options[0]} */ { id, name, note }) =>
    html`<label><input type="radio" name="${field}" value="${id}" ${id === chosen && "checked"}>
      <span>${name}${note && html`<small>${note}</small>`}</span></label>`;
  return html`<fieldset><legend>${legend}</legend>${options.map(radio)}</fieldset>`;
}
