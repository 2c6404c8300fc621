"""Evolves a warrior for the nano hill from random instructions, and prints it.

python evolve.py > evolved.red
"""

import argparse
import random
import sys

import corelab
from corelab import Instruction, Warrior

HILL = corelab.Hill("nano")
GENES: dict[str, tuple[str | int, ...]] = {
    "opcode": ("MOV", "MOV", "MOV", "SPL", "SPL", "DJN", "DJN", "JMP", "JMZ", "ADD", "SNE", "DAT"),
    "modifier": ("I",) * 7 + corelab.MODIFIERS,
    "a_mode": corelab.MODES,
    "b_mode": corelab.MODES,
    # Small numbers point into the warrior itself.
    "a": (*range(HILL.core_size), *range(-4, 5), *range(-4, 5), *(-2, -1, 0) * 12),
    "b": tuple(range(HILL.core_size)),
}


def random_warrior() -> Warrior:
    code = [Instruction("DAT").replace(**{gene: random.choice(GENES[gene]) for gene in GENES}) for _ in range(5)]
    return Warrior(code, HILL, start=random.randrange(5), name="Evolved")


def child(mother: Warrior, father: Warrior) -> Warrior:
    code = list(mother.code)
    if random.random() < 0.2:
        code[random.randrange(5)] = random.choice(father.code)
    for gene in random.choices(list(GENES), k=random.randint(1, 3)):
        line = random.randrange(5)
        code[line] = code[line].replace(**{gene: random.choice(GENES[gene])})
    return mother.replace(code=code, start=random.randrange(5) if random.random() < 0.05 else mother.start)


def evolve(opponents: list[Warrior], size: int, generations: int) -> Warrior:
    population = [random_warrior() for _ in range(size)]
    for _ in range(generations):
        # A few rounds, at other placements each time: luck does not last.
        scores = corelab.scores(population, opponents, rounds=16, seed=random.randrange(6, 2**31))
        parents = [population[index] for index in (-scores).argsort(kind="stable")[: size // 5]]
        children = [child(*random.choices(parents, k=2)) for _ in range(size - len(parents))]
        population = list(dict.fromkeys(parents + children))
    return best(population[: size // 5], opponents)


def best(warriors: list[Warrior], opponents: list[Warrior]) -> Warrior:
    return warriors[corelab.scores(warriors, opponents, every_placement=True).argmax()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=4, help="each run's champion joins the opponents of the next")
    parser.add_argument("--population", type=int, default=200, help="at least 5")
    parser.add_argument("--generations", type=int, default=100, help="in each run")
    arguments = parser.parse_args()
    random.seed(arguments.seed)

    bundled = corelab.bundled(HILL)
    champions: list[Warrior] = []
    for run in range(1, arguments.runs + 1):
        champions.append(evolve(bundled + champions, arguments.population, arguments.generations))
        score = corelab.scores(champions[-1:], bundled, every_placement=True)[0]
        print(f"Run {run}: {score:.1f} against the bundled opponents", file=sys.stderr)
    print(best(champions, bundled + champions), end="")


if __name__ == "__main__":
    main()
