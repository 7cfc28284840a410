# One entry for each thing that happened, in order. `statutebook audit` checks it.
- type: start
  players: [Ada, Ben, Cleo]
  rules:
    - {number: 101, mutable: false, text: Everyone follows the rules as they stand.}
    - {number: 201, mutable: true, text: A motion carries if it has more ayes than nays.}
    - {number: 202, mutable: true, text: The mover of a carried motion gains 5 points.}

- type: turn
  player: Ada
- type: motion
  id: 301
  by: Ada
  rules: 202
  replace: 5 points
  with: 7 points
- type: speech
  by: Ben
  text: Seven is a suspiciously lucky number.
- type: result
  threshold: majority
  votes: {Ada: yes, Ben: no, Cleo: yes}
- type: amend
- type: award
  to: Ada
  amount: 7
