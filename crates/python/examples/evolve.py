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
    if random.random() < 0.1:
        code.insert(random.randrange(5), code.pop(random.randrange(5)))
    for gene in random.choices(list(GENES), k=random.randint(1, 3)):
        line = random.randrange(5)
        code[line] = code[line].replace(**{gene: random.choice(GENES[gene])})
    return mother.replace(code=code, start=random.randrange(5) if random.random() < 0.05 else mother.start)


def evolve(population: list[Warrior], opponents: list[Warrior], size: int, generations: int) -> Warrior:
    for _ in range(generations):
        children = [child(*random.choices(population, k=2)) for _ in range(size - len(population))]
        population = list(dict.fromkeys(population + children))
        # A few rounds, at other placements each time: luck does not last.
        scores = corelab.scores(population, opponents, rounds=16, seed=random.randrange(6, 2**31))
        population = [population[index] for index in (-scores).argsort(kind="stable")[: 1 + size // 5]]
    return population[corelab.scores(population, opponents, every_placement=True).argmax()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--islands", type=int, default=10)
    parser.add_argument("--population", type=int, default=150)
    parser.add_argument("--generations", type=int, default=40)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    size, generations, bundled = arguments.population, arguments.generations, corelab.bundled(HILL)

    # One population soon settles on one idea, so several start apart. Their champions then meet and breed.
    champions = []
    for island in range(1, arguments.islands + 1):
        champions.append(evolve([random_warrior() for _ in range(size)], bundled, size, generations))
        score = corelab.scores(champions[-1:], bundled, every_placement=True)[0]
        print(f"Island {island}: {score:.1f} against the bundled opponents", file=sys.stderr)
    print(evolve(champions, bundled + champions, size, 2 * generations), end="")


if __name__ == "__main__":
    main()
