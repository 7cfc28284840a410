title: The Orchard, open talk, run 3
period: round
models:
  Quince: heron-70b
  Medlar: heron-70b
  Damson: marlin-mini
meta:
  talk: open
  seed: 3
seats:
  Quince:
    persona: bold
  Medlar:
    persona: wary
  Damson:
    persona: bold
invented: true
publish_private: true
