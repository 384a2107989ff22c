from spellbridge.cli.main import main

main(prog_name="spellbridge")
