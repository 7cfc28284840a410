"""Who voted with whom, where the table was split."""

from itertools import combinations

from statutebook.analysis.observations.model import FLOOR, Candidates, candidate, scaled
from statutebook.analysis.observations.phrases import share, some
from statutebook.record import Record

_FEWEST_VOTES = 5
_MOST_VOTERS = 40
"""Only the most active are compared, since the pairs grow with the square."""


def notice(record: Record) -> Candidates:
    ayes, nays = _sides(record)
    cast = {name: ayes.get(name, 0) | nays.get(name, 0) for name in ayes | nays}
    voters = sorted(cast, key=lambda name: (-cast[name].bit_count(), name))[:_MOST_VOTERS]

    def together(names: list[str]) -> tuple[int, int]:
        """In how many split votes all of them took the same side, and in how many all of them took one."""
        for_all = against_all = present = -1
        for name in names:
            for_all, against_all = for_all & ayes.get(name, 0), against_all & nays.get(name, 0)
            present &= cast[name]
        return (for_all | against_all).bit_count(), present.bit_count()

    counts = {pair: together(list(pair)) for pair in combinations(sorted(voters), 2)}
    rates = {pair: agreed / met for pair, (agreed, met) in counts.items() if met >= _FEWEST_VOTES}
    if len(voters) < 3 or not rates:
        return
    usual = sum(rates.values()) / len(rates)
    allies = max(rates, key=lambda pair: (rates[pair], counts[pair][1]))
    if rates[allies] >= 0.8:
        bloc = list(allies)
        for name in voters:
            agreed, met = together([*bloc, name])
            if name not in bloc and met >= _FEWEST_VOTES and agreed / met >= max(0.8, rates[allies] - 0.05):
                bloc.append(name)
        agreed, met = together(bloc)
        salience = 0.25 + 0.55 * scaled(agreed / met - usual, 0.15, 0.55) * scaled(met, 0, 30)
        sentence = f"{some(sorted(bloc))} took the same side in {share(agreed, met, 'split vote')} that they "
        yield candidate(
            salience, "A voting bloc", f"{sentence}{'both' if len(bloc) == 2 else 'all'} took part in.", FLOOR
        )
    rivals = min(rates, key=lambda pair: (rates[pair], -counts[pair][1]))
    if rates[rivals] <= 0.2:
        agreed, met = counts[rivals]
        salience = 0.2 + 0.45 * scaled(rates[rivals], 0.2, 0) * scaled(met, 0, 30)
        sentence = f"{some(rivals)} took opposite sides in {share(met - agreed, met, 'split vote')}"
        yield candidate(salience, "Sworn opponents", f"{sentence} that they both took part in.", FLOOR)


def _sides(record: Record) -> tuple[dict[str, int], dict[str, int]]:
    """Each player's ayes and nays, as one bit for each vote that had both."""
    sides: dict[str, dict[str, int]] = {"aye": {}, "nay": {}}
    bit = 1
    for division in (each for motion in record.motions for each in motion.divisions):
        choices = {vote.by: vote.choice for vote in division.votes if vote.choice in sides}
        if len(set(choices.values())) == 2:
            for name, choice in choices.items():
                sides[choice][name] = sides[choice].get(name, 0) | bit
            bit <<= 1
    return sides["aye"], sides["nay"]
