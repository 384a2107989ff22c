/** Adds a pasted list of spells to a caster who is at the table. */

/** @import { CasterState } from "/js-shim/core/protocol" */
import { select } from "/js-shim/core/forms/fields.mjs";
import { ask } from "../daemon.mjs";
import { currentSheet } from "../table/sheet-dialog.mjs";
import { draftDialog, draftView } from "./draft-dialog.mjs";
import { spellListFields } from "./spell-list-fields.mjs";

/** @param {CasterState} caster */
export function openAddSpells({ standing, sheet: { spellbooks = [] } }) {
  const choices = spellbooks.map(({ id = "", name }) => ({ id, name: name ?? id }));
  const book = select("Spellbook", choices)();
  const spells = spellListFields(true);
  const showBook = () => spells.setPrepares(spellbooks.find(({ id }) => id === book.read())?.casting !== "spontaneous");
  book.node.addEventListener("input", showBook);
  showBook();
  /** @type {number | undefined} */
  let seen;

  draftDialog({
    title: `Add spells for ${standing.name}`,
    verb: "Add spells",
    fields: [choices.length > 1 && book.node, spells.node],
    waiting: "Type or paste her new spells. Those that she has already stay as they are.",
    read: spells.read,
    // The sheet is read afresh each time, so that saving undoes no cast that was made while the dialog was open.
    async query() {
      const now = spells.read().spells && (await currentSheet(standing.id));
      if (!now) return;
      seen = now.seen;
      return { type: "add_spells", sheet: now.sheet, spellbook: book.read(), ...spells.read() };
    },
    view: (drafts) => drafts.map((draft) => draftView(draft)),
    async save([{ sheet }], cancel) {
      const answer = await ask({ type: "put_caster", typed: true, caster: sheet, seen }, cancel);
      return answer.type === "error" ? answer.message : undefined;
    },
  });
}
