"""The Dicewright service. Its public face is its routes and the `dicewright` command; no module here is public."""
