"""What the GM installs elsewhere: the Foundry module, the parts for Roll20, and the local file for OBS."""
