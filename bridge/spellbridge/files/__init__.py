"""Writing files safely, and reading those that people type. A reader's `UserError` says what to mend."""
