# One stored bundle of each format that has been released. Never make one again: later releases must read it as it is.
tests:
  - {name: format-1, bundle: format-1.tar.xz, fires: boot.overlay-file-missing, says: [hdmi_overlay]}
  - {name: format-2, bundle: format-2.tar.xz, fires: selftest.wrong-output, says: [CONV_2D]}
