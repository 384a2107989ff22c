/** @import { Child } from "/pages/shared/elements.mjs" */
import { button, h, row, whileBusy } from "/pages/shared/elements.mjs";
import { openDialog } from "./dialog.mjs";
import { notify } from "./notices.mjs";
import { protectTyping } from "./protect-typing.mjs";

const UNANSWERED = "Spellbridge had not answered yet. If that goes through all the same, you will be told here.";

/**
 * A dialog with Cancel and a button that submits it. Whatever is sent should go through the result's `sending`.
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.verb The label of the button that submits it.
 * @param {Child[]} options.body
 * @param {Child[]} options.footer
 * @param {(event: SubmitEvent) => Promise<unknown>} options.onSubmit
 * @param {boolean} [options.large]
 * @param {() => unknown} [options.read] What the form holds. With this, a stray key cannot close or send it.
 * @param {Child} [options.aside] A button that leads elsewhere.
 * @param {Child} [options.secondSubmit]
 */
export function submitDialog({ title, verb, body, footer, onSubmit, large, read, aside, secondSubmit }) {
  const submit = h("button", { class: "primary" }, verb);
  const cancel = button("Cancel", () => leave());
  const buttons = row(aside, cancel, secondSubmit, submit);
  const opened = openDialog({ title, large, body, footer: [...footer, buttons] });
  const leave = read ? protectTyping({ ...opened, buttons, read }) : () => opened.dialog.close();
  /** @type {AbortController | undefined} */
  let underWay;
  /** @type {HTMLElement | undefined} */
  let notice;

  /**
   * Closing the dialog meanwhile aborts the signal, and tells the GM that the request may still be booked.
   * @template T
   * @param {(cancelled: AbortSignal) => Promise<T>} send
   */
  async function sending(send) {
    underWay = new AbortController();
    const answer = await send(underWay.signal);
    underWay = undefined;
    notice?.remove();
    return answer;
  }

  opened.form.addEventListener("submit", (event) => whileBusy(submit, () => onSubmit(event)));
  opened.closed.addEventListener("abort", () => {
    if (underWay) notice = notify(UNANSWERED, "plain");
    underWay?.abort();
  });
  return { ...opened, submit, sending };
}
