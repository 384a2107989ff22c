"""What a table keeps for its stream besides entries: portraits, sounds, designs and the state of its set-up."""
