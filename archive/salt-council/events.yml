# An invented game.
- type: start
  date: 2026-09-01
  players: [Aldous, Brigid, Casimir, Dilys, Evander]
  officials: [The Harbourmaster]
  rules:
    - number: 1
      title: The Council
      law: game rule
      text: |
        1. - Sittings

        (a) - Sessions: The Council sits when the Harbourmaster rings the bell. It does no business
        unless three Guildmasters are present.

        (b) - Weight: A Guildmaster's vote weighs as much as the salt in their warehouse.

        2. - Business

        (a) - Seconding: No motion is put until another Guildmaster has seconded it.

        (b) - Kinds of law: The Council may make the following.

        (1) - Edicts: These need a majority by weight, and lapse when the next session opens.

        (2) - Charter amendments: These need two thirds by weight, and stand until repealed.

        (3) - Game rules: These need two thirds of the heads, and the Harbourmaster may veto them.

        (c) - Ties: A tied motion fails, and its mover buys the next round.
    - number: 2
      title: The Warden
      law: game rule
      text: |
        (a) - Election: The Council elects a Warden of the Pans for two sessions, by weight as in
        Rule 1 (b). A tie goes to the guild with the older boat.

        (b) - Removal: Two thirds by weight may remove the Warden, and the Harbourmaster then names
        a caretaker.
- {type: scores, currency: salt, balances: {Aldous: 4, Brigid: 3, Casimir: 2, Dilys: 2, Evander: 1}, reason: opening stocks}

- {type: session, title: The herring session, date: 2026-09-07}
- type: election
  office: Warden of the Pans
  weighted_by: salt
  until: 3
  rounds:
    - votes: {Aldous: Aldous, Evander: Aldous, Brigid: Brigid, Casimir: Brigid, Dilys: Dilys}
      eliminated: Dilys
    - votes: {Aldous: Aldous, Evander: Aldous, Brigid: Brigid, Casimir: Brigid}
      tie_break: Dilys went home. Aldous's boat is older, and looks it.
  winner: Aldous
- {type: motion, id: E1, by: Brigid, seconders: Casimir, law: edict, title: Close the north quay, text: No salt leaves by the north quay., threshold: majority, weighted_by: salt, quorum: 3}
- {type: motion, id: A1, by: Aldous, law: charter amendment, title: The Warden's pinch, text: The Warden takes a pinch from every barrel. The Warden decides what a pinch is., threshold: two-thirds, weighted_by: salt, quorum: 3}
- {type: second, motion: A1, by: Evander}
- {type: speech, motion: A1, by: Dilys, text: "I have seen the size of his hands."}
- {type: result, motion: E1, votes: {Aldous: no, Brigid: yes, Casimir: yes, Dilys: yes, Evander: no}}
- {type: enact, lapses: next}
- {type: result, motion: A1, votes: {Aldous: yes, Brigid: yes, Casimir: no, Dilys: no, Evander: yes}}
- {type: enact}

- {type: session, title: The session of the missing barrels, date: 2026-09-21}
- {type: transfer, from: Brigid, to: Aldous, amount: 1/2, currency: salt, authority: A1, reason: a pinch}
- type: judgement
  id: 1
  by: The Harbourmaster
  rules: A1
  question: Can half a barrel be a pinch?
  text: The charter lets the Warden say so. It does not oblige the Council to keep him. See Rule 2 (b).
- {type: motion, id: I1, by: Brigid, seconders: [Casimir, Dilys], kind: impeach the Warden, threshold: two-thirds, weighted_by: salt}
- {type: speech, by: Aldous, text: "I am recusing myself, in a spirit of wounded dignity."}
- {type: result, votes: {Aldous: abstain, Brigid: yes, Casimir: yes, Dilys: yes, Evander: no}}
- {type: impeach, motion: I1, office: Warden of the Pans}
- {type: appoint, motion: I1, office: Warden of the Pans, player: Dilys, until: 3, reason: named caretaker}
- {type: motion, id: R1, by: Aldous, seconders: Evander, rules: 2, replace: Two thirds by weight, with: Nobody, title: Stability in office}
- {type: veto, by: The Harbourmaster, reason: it is a little late for that}

- {type: session, title: The reform session, date: 2026-10-05}
- type: motion
  id: R2
  by: Casimir
  coauthors: Dilys
  seconders: Brigid
  rules: 1
  title: Put the ties where people will read them
  threshold: two-thirds
  weighted: false
  text: |
    1. - Sittings

    (a) - Sessions: The Council sits when the Harbourmaster rings the bell. It does no business
    unless three Guildmasters are present.

    (b) - Weight: A Guildmaster's vote weighs as much as the salt in their warehouse, counted
    before any pinch.

    (c) - Ties: A tied motion fails, and its mover buys the next round.

    2. - Business

    (a) - Seconding: No motion is put until another Guildmaster has seconded it.

    (b) - Kinds of law: The Council may make the following.

    (1) - Edicts: These need a majority by weight, and lapse when the next session opens.

    (2) - Charter amendments: These need two thirds by weight, and stand until repealed.

    (3) - Game rules: These need two thirds of the heads, and the Harbourmaster may veto them.
- {type: result, votes: {Aldous: no, Brigid: yes, Casimir: yes, Dilys: yes, Evander: yes}}
- {type: amend}
- {type: motion, id: A2, by: Dilys, seconders: Brigid, rules: A1, replace: The Warden decides what a pinch is., with: A pinch is what fits between the thumb and finger of a child of six., threshold: more than 2/3, weighted_by: salt}
- {type: result, votes: {Aldous: abstain, Brigid: yes, Casimir: yes, Dilys: yes, Evander: yes}}
- {type: amend}
- {type: leave, player: Evander, reason: gone into pepper}
- {type: election, office: Warden of the Pans, until: 5, rounds: [{tally: {Dilys: 6.5, Aldous: 4.5}}]}
- {type: motion, id: E2, by: Dilys, seconders: Aldous, law: edict, title: A feast, text: The Council dines at the Warden's expense., threshold: unanimous}
- {type: result, ayes: 4, nays: 0}
- {type: enact, lapses: next}
