/** The table's designs, looks and sounds, kept in step with the daemon. Views listen for the topic `stream`. */

/** @import { StreamSettings } from "/js-shim/core/protocol" */
import { ask } from "../daemon.mjs";
import { emit, on } from "../store.mjs";

/** @type {Pick<StreamSettings, "looks" | "designs" | "sounds">} */
export const settings = { looks: {}, designs: {}, sounds: {} };

on("stream", ({ looks, designs, sounds }) => Object.assign(settings, { looks, designs, sounds }));
on("loaded", async () => {
  const answer = await ask({ type: "stream_settings" });
  if (answer.type === "stream_settings") emit("stream", answer);
});
