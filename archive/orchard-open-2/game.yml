title: The Orchard, open talk, run 2
period: round
models:
  Quince: heron-70b
  Medlar: heron-70b
  Damson: marlin-mini
meta:
  talk: open
  seed: 2
seats:
  Quince:
    persona: wary
  Medlar:
    persona: bold
  Damson:
    persona: bold
invented: true
publish_private: true
