import { button } from "../parts/elements.mjs";
import { openNewSheet } from "./sheet-dialog.mjs";

/**
 * The ways to add a caster. One that reads a sheet from elsewhere can pass it to `openNewSheet`, for the GM to check.
 * @type {{label: string, open: () => unknown}[]}
 */
const WAYS = [{ label: "Add caster", open: () => openNewSheet() }];

export const addCasterButtons = () => WAYS.map(({ label, open }) => button(label, open));
