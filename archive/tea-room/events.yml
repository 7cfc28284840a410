# An invented game. It has no turns, so its pages are grouped by day.
- type: start
  date: 2026-05-04
  players: [pemberton, Wren, Søren, 小雨]
  officials: [clerkbot]
  rules:
    - number: 1
      title: The channel
      section: Housekeeping
      power: 3
      text: What is said in the channel is said to everyone. What is said elsewhere was never said.
    - number: 2
      title: Motions
      section: Housekeeping
      power: 2
      text: |
        Any player may post a motion at any hour. It carries if:

        1. at least three players vote or abstain, and
        2. it has **more** ayes than nays.

        An amended rule may take the number of the motion that amended it.
    - number: 3
      title: Prices
      section: The economy
      power: 1
      text: |
        Points are earned as follows.

        | Deed | Points |
        | --- | --- |
        | Moving a motion that carries | 3 |
        | Co-writing one | 1.5 |
    - {number: 4, title: No puns, section: Housekeeping, power: 1, text: A player who makes a pun loses half a point.}

- type: motion
  date: 2026-05-05
  id: 10
  by: Wren
  coauthors: Søren
  title: Biscuits
  threshold: majority
  quorum: 3
  text: |
    Introduced by Wren

    Article I - The tin

    There is a tin of biscuits. Biscuits are not points, and no rule about
    points applies to them. A biscuit may be broken into as many equal pieces
    as its owner has friends.

    Article II - The Pourer

    The players elect a Pourer, who takes one biscuit on taking office. If
    nobody has more than half of the votes, whoever has the fewest drops out
    and the players vote again.

    Article III - Dunking

    Two players may strike a deal and keep its terms to themselves, so long
    as a biscuit changes hands where everyone can see it.

    Article IV - First brew

    When this rule is enacted, every player takes two biscuits and Wren throws
    a die for who gets a third. This article then crumbles away.
- {type: motion, id: 11, by: pemberton, kind: repeal, rules: 4, title: Free the pun, threshold: majority, quorum: 3}
- {type: speech, motion: 10, by: 小雨, text: "赞成。But are they *chocolate* biscuits?"}
- {type: speech, motion: 11, by: pemberton, text: "Rule 4 is a steep price to pay."}
- {type: award, to: pemberton, amount: -0.5, authority: 4, reason: steep}
- {type: ballot, motion: 11, by: pemberton, choice: yes}

- {type: result, date: 2026-05-06, motion: 10, votes: {pemberton: yes, Wren: yes, Søren: yes, 小雨: yes}}
- {type: enact, section: The economy, power: 1}
- {type: award, motion: 10, to: Wren, amount: 3, authority: 3}
- {type: award, motion: 10, to: Søren, amount: 1.5, authority: 3}
- {type: award, motion: 10, to: [pemberton, Wren, Søren, 小雨], amount: 2, currency: biscuits, authority: 10}
- {type: roll, motion: 10, by: Wren, sides: 4, value: 4, reason: for the third biscuit}
- {type: award, motion: 10, to: 小雨, amount: 1, currency: biscuits}
- {type: amend, rule: 10, cause: rule, authority: 10, replace: Article IV, through: crumbles away., with: "", reason: Article IV removes itself.}
- {type: ballot, motion: 11, by: Søren, choice: yes, reason: He will only get worse if we fine him.}
- {type: ballot, motion: 11, by: Wren, choice: no}
- {type: result, motion: 11}
- {type: repeal}
- {type: award, motion: 11, to: pemberton, amount: 3, authority: 3}

- {type: join, date: 2026-05-08, player: Tabitha, reason: heard there were biscuits}
- {type: deal, id: A, parties: [Wren, pemberton], terms: "If pemberton drops out of the election, he votes for Wren."}
- {type: transfer, from: Wren, to: pemberton, amount: 1/3, currency: biscuits, reason: deal A}
- {type: deal, id: B, parties: [Søren, Tabitha], terms: Tabitha will never mention the incident with the samovar.}
- {type: transfer, from: Søren, to: Tabitha, amount: 1, currency: biscuits, reason: deal B}
- type: election
  office: Pourer
  candidates: [Wren, Søren, pemberton]
  rounds:
    - votes: {Wren: Wren, 小雨: Wren, Søren: Søren, Tabitha: Søren, pemberton: pemberton}
      eliminated: pemberton
    - votes: {Wren: Wren, 小雨: Wren, Søren: Søren, Tabitha: Søren, pemberton: Wren}
- {type: award, to: Wren, amount: 1, currency: biscuits, authority: 10}
- {type: disclose, deal: A}

- {type: rename, date: 2026-05-11, player: pemberton, to: Earl Pemberton}
- {type: motion, id: 12, by: Tabitha, kind: reenact, rules: 4, title: We were wrong, rationale: He has changed his name to a tea.}
- {type: result, threshold: at least 1/2, ayes: 2, nays: 2, abstentions: 1, source: the channel's poll}
- {type: reenact, text: "A player who makes a pun loses half a point, or a whole point if anyone laughs."}
- {type: retitle, rule: 4, title: Fewer puns}
- {type: award, motion: 12, to: Tabitha, amount: 3, authority: 3}
- type: judgement
  id: 1
  by: clerkbot
  rules: 4
  question: Is a name a pun each time that it is used?
  text: No. Under rule 4 a pun is made once, and afterwards merely endured.

- {type: motion, date: 2026-05-12, id: 13, by: 小雨, rules: 3, title: Inflation, replace: "| Co-writing one | 1.5 |", with: "| Co-writing one | 2 |\n| Voting on the day | 0.25 |"}
- {type: motion, id: 14, by: Earl Pemberton, title: Coffee, text: Coffee is a kind of tea.}
- {type: withdraw, motion: 14, by: Earl Pemberton, reason: there were no grounds}
- {type: award, to: Earl Pemberton, amount: -1, authority: 4, reason: Søren laughed}
- {type: result, threshold: majority, votes: {小雨: yes, Wren: yes, Tabitha: yes, Søren: abstain}}
- {type: amend}
- {type: renumber, rule: 3, to: 13}
- {type: award, motion: 13, to: 小雨, amount: 3, authority: 13}

- {type: amend, date: 2026-05-15, rule: 1, lost: true, cause: unknown, reason: "Somebody edited the pinned message, and the channel keeps no old versions."}
- {type: amend, date: 2026-05-18, rule: 1, cause: correction, by: clerkbot, text: What is said in the channel is said to everyone. Pinned messages are kept by the clerk.}
- {type: reclassify, rule: 1, power: 4, cause: correction, by: clerkbot}
- {type: forfeit, player: Søren, reason: somebody mentioned a samovar}
- {type: statement, currency: biscuits, balances: {Wren: 8/3, 小雨: 3, Tabitha: 1}}
- {type: note, title: Summer recess, text: The channel has agreed to stop until the weather is bad again.}
- {type: halt, reason: summer}
