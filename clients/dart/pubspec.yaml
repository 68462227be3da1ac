name: dicewright
description: Dicewright's dice games on the device, and a client that holds a fair seat at its service.
version: 0.2.0
publish_to: none

environment:
  sdk: ^3.8.0

platforms:
  android:
  ios:
  linux:
  macos:
