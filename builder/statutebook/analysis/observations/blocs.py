"""Who voted with whom, where the table was split."""

from itertools import combinations

from statutebook.analysis.course import Course
from statutebook.analysis.observations.model import FLOOR, Candidates, candidate, scaled

_FEWEST_VOTES = 5
_MOST_VOTERS = 40
"""Only the most active are compared, since the pairs grow with the square."""


def notice(course: Course) -> Candidates:
    sides = course.sides.in_split_votes()
    voters = sides.voters()[:_MOST_VOTERS]
    counts = {pair: sides.agreement(*pair) for pair in combinations(sorted(voters), 2)}
    rates = {pair: together / met for pair, (together, met) in counts.items() if met >= _FEWEST_VOTES}
    if len(voters) < 3 or not rates:
        return
    usual = sum(rates.values()) / len(rates)
    allies = max(rates, key=lambda pair: (rates[pair], counts[pair].met))
    if rates[allies] >= 0.8:
        bloc = list(allies)
        for name in voters:
            together, met = sides.agreement(*bloc, name)
            if name not in bloc and met >= _FEWEST_VOTES and together / met >= max(0.8, rates[allies] - 0.05):
                bloc.append(name)
        together, met = sides.agreement(*bloc)
        salience = 0.25 + 0.55 * scaled(together / met - usual, 0.15, 0.55) * scaled(met, 0, 30)
        yield candidate(salience, "bloc", FLOOR, players=sorted(bloc), together=together, met=met)
    rivals = min(rates, key=lambda pair: (rates[pair], -counts[pair].met))
    if rates[rivals] <= 0.2:
        together, met = counts[rivals]
        salience = 0.2 + 0.45 * scaled(rates[rivals], 0.2, 0) * scaled(met, 0, 30)
        yield candidate(salience, "opponents", FLOOR, players=rivals, apart=met - together, met=met)
