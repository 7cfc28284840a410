# An invented game.
- type: start
  date: 2026-02-02
  players: [Ottoline, Fergus, Maud]
  officials: [The Inspector]
  rules:
    - {number: 101, mutable: false, text: "Everyone at the table is bound by the rules as they stand, however they came to stand so."}
    - {number: 102, mutable: false, text: "An immutable rule cannot be amended or repealed. It takes a vote with nobody against to make a rule mutable or immutable."}
    - {number: 103, mutable: false, text: "Any player may dispute a ruling before the next turn begins. It falls if more than half of all seats vote to overturn it."}
    - {number: 201, mutable: true, text: "Players take turns in the order in which they sat down. On a turn, a player moves one change to the rules."}
    - {number: 202, mutable: true, text: "A motion carries if it has more ayes than nays, unless rule 102 asks for more."}
    - {number: 203, mutable: true, text: "The mover of a carried motion gains 5 points. The mover of a defeated motion loses 2 points."}
    - {number: 204, mutable: true, text: "Nobody may speak twice on a motion until everybody has spoken once."}
    - {number: 205, mutable: true, text: "The first player to reach 20 points wins."}

- {type: turn, player: Ottoline, date: 2026-02-02}
- type: motion
  id: 301
  by: Ottoline
  text: Whoever last trimmed the lamp is the Keeper of the Wick, and breaks any tie under rule 202.
  rationale: Somebody has to climb the stairs, and it may as well be an honour.
- {type: speech, by: Fergus, text: "There are three of us. When do you expect a tie?"}
- {type: speech, by: Maud, text: "When you fall asleep. I support it."}
- {type: ballot, by: Ottoline, choice: aye}
- {type: ballot, by: Fergus, choice: nay, reason: It is a title for doing the chores.}
- {type: ballot, by: Maud, choice: aye, reason: The chores will get done.}
- {type: result, threshold: majority}
- {type: enact, mutable: true}
- {type: award, to: Ottoline, amount: 5, authority: 203}

- {type: turn, player: Fergus, date: 2026-02-03}
- {type: motion, id: 302, by: Fergus, kind: repeal, rules: 204, rationale: Maud can say nothing for hours. I have timed it.}
- {type: speech, by: Ottoline, text: "Rule 204 is all that stands between us and your views on herring."}
- {type: speech, by: Maud, text: "I was thinking. But very well."}
- {type: result, threshold: majority, votes: {Ottoline: no, Fergus: yes, Maud: yes}}
- {type: repeal}
- {type: award, to: Fergus, amount: 5, authority: 203}

- {type: turn, player: Maud, date: 2026-02-04}
- type: motion
  id: 303
  by: Maud
  rules: 203
  replace: loses 2 points
  with: loses 2 points and washes up
  rationale: A penalty ought to be of some use to the rest of us.
- {type: speech, by: Fergus, text: "Now that rule 204 is gone, I have several things to say. First, no."}
- {type: result, threshold: majority, votes: {Ottoline: no, Fergus: no, Maud: yes}}
- {type: award, to: Maud, amount: -2, authority: 203}

- {type: turn, player: Ottoline, date: 2026-02-05}
- type: motion
  id: 304
  by: Ottoline
  rules: 203
  text: >-
    The mover of a carried motion gains 5 points, or 15 points if the motion is moved within sight
    of the lamp. The mover of a defeated motion loses 2 points.
  rationale: A small tidying of the scoring.
- {type: speech, by: Fergus, text: "I cannot hear you over the foghorn. Did you say tidying? Then aye."}
- {type: ballot, by: Ottoline, choice: aye, reason: Moved from the lamp room.}
- {type: ballot, by: Fergus, choice: aye, reason: I like things tidy.}
- {type: ballot, by: Maud, choice: nay, reason: Fergus. Read it.}
- {type: result, threshold: majority}
- {type: amend}
- {type: award, motion: 304, to: Ottoline, amount: 15, authority: 203}
- {type: ruling, by: The Inspector, text: "The motion was moved in sight of the lamp, so rule 203 pays 15 points."}
- {type: appeal, by: Maud, reason: "The lamp was out for trimming, and the motion was read beneath a foghorn."}
- {type: appeal_ballot, by: Maud, choice: overturn}
- {type: appeal_ballot, by: Fergus, choice: overturn, reason: I have now read it.}
- {type: appeal_ballot, by: Ottoline, choice: uphold, reason: One can see a lamp that is out.}
- {type: appeal_result, threshold: majority of seats}
- {type: revert, rule: 203}
- {type: award, motion: 304, to: Ottoline, amount: -15, reason: overturned on appeal}

- {type: turn, player: Fergus, date: 2026-02-06}
- {type: motion, id: 305, by: Fergus, rules: 205, replace: 20 points, with: 12 points, rationale: The supply boat comes on Sunday.}
- {type: result, threshold: majority, votes: {Ottoline: yes, Fergus: yes, Maud: no}}
- {type: amend}
- {type: award, to: Fergus, amount: 5, authority: 203}

- {type: turn, player: Maud, date: 2026-02-07}
- type: motion
  id: 306
  by: Maud
  rules: 203
  text: >-
    The mover of a carried motion gains 7 points, wherever the motion was moved. The mover of a
    defeated motion loses 2 points.
  rationale: No more lamps. And I am a long way behind.
- {type: result, threshold: majority, votes: {Ottoline: yes, Fergus: yes, Maud: yes}}
- {type: amend}
- {type: award, to: Maud, amount: 7, authority: 203}

- {type: turn, player: Ottoline, date: 2026-02-08}
- {type: motion, id: 307, by: Ottoline, kind: transmute, rules: 203, rationale: "I have learnt my lesson. Let us put the scoring beyond the reach of people like me."}
- {type: speech, by: Fergus, text: "That is handsome of you."}
- {type: speech, by: Maud, text: "It is. What is five and seven?"}
- {type: speech, by: Ottoline, text: "Shall we vote?"}
- {type: result, threshold: unanimous, votes: {Ottoline: yes, Fergus: yes, Maud: abstain}}
- {type: transmute}
- {type: award, to: Ottoline, amount: 7, authority: 203}
- {type: end, winners: Ottoline, reason: 12 points}
