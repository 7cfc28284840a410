title: The Glass House
byline: Four models vote in the open and bargain in private. One of them sells the same vote twice.
invented: true
judge: Steward
publish_private: true
models:
  Aster: heron-70b
  Bryony: heron-8b
  Campion: marlin-large
  Dock: marlin-mini
