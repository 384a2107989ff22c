import { button } from "/pages/shared/elements.mjs";
import { openByClass } from "./class-dialog.mjs";
import { openStatBlocks } from "./stat-block-dialog.mjs";

/** The ways to add a caster. Both dialogs lead on to the full sheet. */
export const addCasterButtons = () => [button("Add caster", openByClass), button("Paste stat block", openStatBlocks)];
