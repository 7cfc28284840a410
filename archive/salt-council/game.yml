title: The Salt Council
byline: A forum of harbour guilds, where votes are weighed in barrels and edicts last until the tide turns.
judge: The Harbourmaster
invented: true
sections:
  Game rules: Changed by two thirds of the players, one vote each.
  Charter amendments: Made by two thirds of the weighted vote. They stand until repealed.
  Edicts: Made by a weighted majority. Each lapses at the next session.
