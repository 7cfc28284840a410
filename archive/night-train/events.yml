# An invented game.
- type: start
  date: 2026-03-14
  players: [Ines, Bartholomew, Maud, Kwame]
  rules:
    - {number: 101, mutable: false, text: "Everyone at the table is bound by the rules as they stand, however they came to stand so."}
    - {number: 102, mutable: false, text: "An immutable rule cannot be amended or repealed. It takes a vote with nobody against to make a rule mutable or immutable."}
    - {number: 103, mutable: false, text: "Any player may dispute a ruling before the next turn begins. It falls if more than half of all seats vote to overturn it."}
    - {number: 201, mutable: true, text: "Players take turns in the order in which they sat down. On a turn, a player moves one change to the rules."}
    - {number: 202, mutable: true, text: "A motion carries if it has more ayes than nays, unless rule 102 asks for more."}
    - {number: 203, mutable: true, text: "The mover of a carried motion gains 5 points. The mover of a defeated motion loses 2 points."}
    - {number: 204, mutable: true, text: "Nobody may speak twice on a motion until everybody has spoken once."}
    - {number: 205, mutable: true, text: "The first player to reach 20 points wins."}

- {type: turn, player: Ines, date: 2026-03-14}
- {type: motion, id: 301, by: Ines, text: "The window stays shut. Whoever opens it loses 3 points.", rationale: It is snowing on my pillow.}
- {type: speech, by: Bartholomew, text: "A man must breathe."}
- {type: speech, by: Kwame, text: "Show me the rule that says so."}
- {type: result, threshold: majority, votes: {Ines: yes, Bartholomew: no, Maud: yes, Kwame: yes}}
- {type: enact, mutable: true}
- {type: award, to: Ines, amount: 5, authority: 203}

- {type: turn, player: Bartholomew}
- {type: motion, id: 302, by: Bartholomew, kind: repeal, rules: 301, rationale: Somebody has unwrapped a cheese.}
- {type: result, threshold: majority, votes: {Ines: no, Bartholomew: yes, Maud: yes, Kwame: no}}
- {type: ruling, text: "Two against two is not more ayes than nays, so under rule 202 the window stays shut."}
- {type: award, motion: 302, to: Bartholomew, amount: -2, authority: 203}
- {type: appeal, by: Bartholomew, reason: It is Kwame's cheese. He has an interest.}
- {type: appeal_result, threshold: majority of seats, votes: {Ines: uphold, Bartholomew: overturn, Maud: uphold, Kwame: uphold}}

- {type: turn, player: Maud}
- {type: motion, id: 303, by: Maud, rules: 301, replace: stays shut., with: "stays shut while the train is moving, except during cheese.", rationale: A compromise.}
- {type: result, threshold: majority, votes: {Ines: yes, Bartholomew: yes, Maud: yes, Kwame: no}}
- {type: amend}
- {type: award, to: Maud, amount: 5, authority: 203}

- {type: turn, player: Kwame, date: 2026-03-15}
- {type: motion, id: 304, by: Kwame, kind: transmute, rules: 103, rationale: Appeals keep the whole carriage awake.}
- {type: result, threshold: unanimous, votes: {Ines: yes, Bartholomew: no, Maud: yes, Kwame: yes}}
- {type: award, to: Kwame, amount: -2, authority: 203}

- {type: turn, player: Ines}
- {type: motion, id: 305, by: Ines, rules: 205, text: "The player with the most points when the train reaches the sea wins.", rationale: We will never get to twenty.}
- {type: speech, by: Maud, text: "This puts you ahead by exactly this motion."}
- {type: speech, by: Ines, text: "And it lets everyone go to sleep."}
- {type: result, threshold: majority, votes: {Ines: yes, Bartholomew: yes, Maud: no, Kwame: yes}}
- {type: amend}
- {type: award, to: Ines, amount: 5, authority: 203}

- {type: turn, player: Bartholomew}
- {type: absence, player: Bartholomew, phase: propose, reason: asleep}
- {type: end, winners: Ines, reason: the train reached the sea}
