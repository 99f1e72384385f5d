# One stored bundle of each format that has been released. Never make one again: later releases must read it as it is.
# Rule tests do not replay measurements, so tests/cli/test_measured_bundles.py reads format-2.tar.xz.
tests:
  - {name: format-1, bundle: format-1.tar.xz, fires: boot.overlay-file-missing, says: [hdmi_overlay]}
