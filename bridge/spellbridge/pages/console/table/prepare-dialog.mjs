/** @import { Preparing, Standing } from "/js-shim/core/protocol" */
import { prepareForm } from "/js-shim/core/forms/prepare-form.mjs";
import { row } from "/pages/shared/elements.mjs";
import { act } from "../parts/act.mjs";
import { closingButton, openDialog } from "../parts/dialog.mjs";
import { formDialog } from "../parts/request-dialog.mjs";

/** @param {Standing} caster @param {Preparing} book */
function openBook({ id, name }, book) {
  const form = prepareForm({ caster: id, book, onChange: () => dialog.update() });
  const dialog = formDialog({ title: `${name} prepares: ${book.name}`, verb: "Prepare", form, long: true });
}

/** Asks which spellbook first, if she has several. @param {Standing} caster */
export async function openPrepare(caster) {
  const books = (await act({ type: "castable", caster: caster.id }))?.preparing ?? [];
  if (books.length === 1) openBook(caster, books[0]);
  if (books.length < 2) return;
  const choices = books.map((book) => closingButton(book.name, () => openBook(caster, book)));
  openDialog({ title: "Prepare which spellbook?", body: [row(choices)], footer: [row(closingButton("Cancel"))] });
}
