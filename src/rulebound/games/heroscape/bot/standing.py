"""Who is ahead: what each army has left, how long it would last, and the attacks in prospect.

The weights were fitted to 400 games of self-play, by temporal differences, and then rounded.
"""

from collections import defaultdict
from math import log, tanh
from typing import NamedTuple

from msgspec.structs import replace

from rulebound.boards.hexes import distance
from rulebound.games.heroscape.bot.eating import margin
from rulebound.games.heroscape.bot.odds import life_left, loss, outcome, remaining
from rulebound.games.heroscape.layers.c3g_terrain.battlefields import IN_PLAY
from rulebound.games.heroscape.rules.book import COMBAT_DIE
from rulebound.games.heroscape.rules.cards.valkyrie_heroes import THORIAN_SPEED
from rulebound.games.heroscape.rules.combat import (
    Attack,
    attack_range,
    attacks_allowed,
    defense_dice,
    dice_to_attack,
)
from rulebound.games.heroscape.rules.markers import FACES
from rulebound.games.heroscape.rules.turns import Turn
from rulebound.games.heroscape.state import Battle, Figure

POINTS, SIEGE = 0.7, 0.15  # of the logarithms of an army's points and of the turns it would last
WAITING = 0.55  # of the part of it that may yet arrive where it likes
POISED = 0.35  # of its best card's attacks without a move, as a part of the enemy's points
SOON = (0.7, 0.22, 0.1, 0.1, 0.08, 0.08)  # of a marked card's, by the turns until its own
A_TURN = 0.06
UNPLACED = 3.0  # the moves that a figure off the battlefield is taken to be from any other


class Fighter(NamedTuple):
    """A figure's numbers where it stands, on level ground."""

    figure: Figure
    attack: int
    attacks: int
    defense: int
    range: int
    move: int


class Duel(NamedTuple):
    """A turn's attacks by one figure on another."""

    gap: float  # beyond the attacker's range, in moves
    harm: float  # in points
    wear: float  # as a part of the target's life


class Standing:
    """As one seat reckons it, which knows the faces of its own markers alone."""

    def __init__(self, battle: Battle, seat: int) -> None:
        self.battle, self.seat, self._faces = battle, seat, COMBAT_DIE(battle)
        alive = [figure for figure in battle.figures if figure.status in ("standing", "waiting")]
        armies = [[f for f in alive if f.seat == side and f.piece is None] for side in (0, 1)]
        self.points = [sum([remaining(battle, f) for f in army]) + 1 for army in armies]
        self._armies = [[self._fighter(f, armies[1 - f.seat]) for f in army] for army in armies]
        self._harms: dict[tuple[int, int, int], tuple[float, float]] = {}

    def ahead(self) -> float:
        return self._strength(self.seat) - self._strength(1 - self.seat)

    def _fighter(self, figure: Figure, foes: list[Figure]) -> Fighter:
        battle, unit = self.battle, self.battle.unit(figure)
        if figure.status != "standing" or not foes:
            return Fighter(figure, unit.attack, 1, unit.defense, unit.range, unit.move)
        foe = replace(foes[0], spaces=figure.spaces)
        return Fighter(
            figure,
            dice_to_attack(battle, Attack(figure, foe, False, Turn(figure.seat, figure.card))),
            attacks_allowed(battle, figure),
            defense_dice(battle, Attack(foe, figure, False, Turn(foe.seat, foe.card))),
            attack_range(battle, figure),
            unit.move,
        )

    def _duel(self, one: Fighter, other: Fighter) -> Duel:
        attacker, target = one.figure, other.figure
        reach = 1 if target.has(THORIAN_SPEED) else one.range
        gap, rise = UNPLACED, 0
        if attacker.status == target.status == "standing":
            apart = min([distance(a, b) for a in attacker.hexes for b in target.hexes])
            gap, rise = max(apart - reach, 0) / (one.move or 1), attacker.level - target.level
        key = target.id, one.attack + (rise > 0), other.defense + (rise < 0)
        if key not in self._harms:
            life = life_left(self.battle, target)
            wounds, kill, _ = outcome(self._faces, key[1], key[2], life)
            self._harms[key] = loss(self.battle, target, wounds, kill), wounds / life
        harm, wear = self._harms[key]
        return Duel(gap, one.attacks * harm, one.attacks * wear * (1 if reach > 1 else 0.8))

    def _orders(self, seat: int) -> list[tuple[int, float, int, int]]:
        """Each card that may have a turn, the chance, how many turns off, and its turns before."""
        battle, is_dealt = self.battle, self.battle.stage == "turns"
        if not (is_dealt or (battle.stage == "orders" and seat == self.seat)):
            return []
        rank = battle.order.index(seat) if is_dealt and seat in battle.order else 0
        waits = {
            face: wait
            for number, face in enumerate(FACES[:-1])
            if (wait := 2 * number + rank - is_dealt * battle.turns_taken) >= 0
        }
        markers = battle.markers[seat] if battle.markers else ()
        unspent = [m.card for m in markers if m.status == "hidden" or m.face in waits]
        found: list[tuple[int, float, int, int]] = []
        for face, wait in waits.items():
            cards = [m.card for m in markers if m.face == face] if seat == self.seat else unspent
            for card in dict.fromkeys(cards):
                had = round(sum([order[1] for order in found if order[0] == card]))
                found.append((card, cards.count(card) / len(cards), wait, had))
        return found

    def _strength(self, seat: int) -> float:
        ours, theirs, prize = self._armies[seat], self._armies[1 - seat], self.points[1 - seat]
        waiting = [remaining(self.battle, f.figure) for f in ours if f.figure.status == "waiting"]
        total = POINTS * log(self.points[seat])
        if self.battle.round > 0 and any(f.figure.status == "standing" for f in ours):
            total += WAITING * sum(waiting) / self.points[seat]
        if not (ours and theirs):
            return total
        cards = defaultdict[int, list[list[Duel]]](list)  # by card, by figure, by target
        for one in ours:
            cards[one.figure.card].append([self._duel(one, other) for other in theirs])
        wears = [
            sum([duels[n].wear for card in cards.values() for duels in card]) / len(cards)
            for n in range(len(theirs))
        ]
        total -= SIEGE * log(sum([1 / (wear + 0.005) for wear in wears]))
        total += POISED * max(map(_poised, cards.values())) / prize
        for card, chance, wait, had in self._orders(seat):
            if card in cards:
                total += chance * (A_TURN + SOON[wait] * _volley(cards[card], had) / prize)
        return total


def _poised(card: list[list[Duel]]) -> float:
    return sum([max([duel.harm * (duel.gap == 0) for duel in duels]) for duels in card])


def _volley(card: list[list[Duel]], moves: int) -> float:
    """The worth of a turn with a card, after it has made so many moves."""
    return sum([max([duel.harm * _ease(duel.gap - moves) for duel in duels]) for duels in card])


def _ease(gap: float) -> float:
    return 1 - 0.25 * max(gap, 0) if gap <= 0.8 else max(0.8 - 1.2 * (gap - 0.8), 0.25 / gap**2)


def lead(battle: Battle, seat: int, /) -> float:
    """From -1 to 1. Once the battlefield is divided, the parts that it would win count for half."""
    ahead, fields = tanh(Standing(battle, seat).ahead()), IN_PLAY(battle)
    return (ahead + margin(battle, seat) / fields) / 2 if fields > 1 else ahead


def is_far_enough(start: Battle, now: Battle, /) -> bool:
    """A search follows a marker only to its placing, and anything else to the turn's end."""
    return (start.stage == "orders" and not start.markers_shown) or now.turn > start.turn
