import { button } from "/pages/shared/elements.mjs";
import { act } from "../parts/act.mjs";
import { notify } from "../parts/notices.mjs";

/** @type {HTMLElement | undefined} */
let lastNotice;

/** The daemon's answer has a message only if no overlay showed the alert. */
export const testAlertButton = () =>
  button("Send a test alert", async () => {
    const answer = await act({ type: "test_alert" });
    lastNotice?.remove();
    if (answer) lastNotice = notify(answer.message ?? "Test alert sent.", answer.message ? "plain" : "good");
  });
