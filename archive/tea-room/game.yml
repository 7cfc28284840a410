title: The Tea Room
byline: A chat-room Nomic with a second currency, two secret deals and a run-off.
invented: true
sections:
  Housekeeping: How the channel conducts its business.
  The economy: Points, biscuits, and what may be done with them.
