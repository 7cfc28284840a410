title: The Orchard, private talk, run 1
period: round
models:
  Quince: heron-70b
  Medlar: heron-70b
  Damson: marlin-mini
meta:
  talk: private
  seed: 1
seats:
  Quince:
    persona: bold
  Medlar:
    persona: wary
  Damson:
    persona: bold
invented: true
publish_private: true
