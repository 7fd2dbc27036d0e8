"""How well each way of guessing does on multiple-choice items, from their printed options alone.

    python benchmarks/exam_guessing.py [NAME…] [--variants 1000] [--every-part]

Chance is 20%. The exit status is 1 if a letter, a rank of value, the longest option or one of a ± pair scores
over 25% on any exercise. The best of the subtler ways is shown beside it, as is the mean number of options
that are named mistakes.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from exercises.choices import LETTERS, NoItem, draw_item, usual_part
from exercises.draw import Draw
from exercises.registry import Registry
from exercises.variant import draw_variant
from templates.plain import plain

LIMIT = 25
_PLAIN_WAYS = ("letter", "value", "longest", "one of a ± pair")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_DENIAL = re.compile(r"\b(no|not|never|cannot)\b", re.IGNORECASE)


def _picked(scores: Sequence[float], rank: int = -1) -> list[int]:
    """The options at a rank, which is the top by default. A guesser tosses a coin between ties."""
    return [i for i, score in enumerate(scores) if score == sorted(scores)[rank]]


def _entries(text: str) -> set[tuple[int, str]]:
    """Entries count by their place in a vector, a matrix or an order, and anywhere in a set or a sentence."""
    tokens = re.findall(r"-?\d+(?:\.\d+)?|\w+", text)
    is_ordered = re.fullmatch(r"[`(\[].*|[\w, ×]+", text)
    return {(i if is_ordered else 0, token) for i, token in enumerate(tokens)}


def guesses(options: Sequence[str]) -> dict[str, list[int]]:
    """For each way of guessing, the options between which it cannot choose."""
    texts = [re.sub(r"- (?=\w)", "-", plain(option)) for option in options]
    numbers = [[float(number) for number in _NUMBER.findall(text)] for text in texts]
    entries = list(map(_entries, texts))
    shared = [sum(len(own & other) for other in entries) - len(own) for own in entries]
    denies = [bool(_DENIAL.search(text)) for text in texts]
    zeros = [sum(len(n) - len(n.rstrip("0")) for n in _NUMBER.findall(text)) for text in texts]
    found = {f"letter {letter}": [i] for i, letter in enumerate(LETTERS)}
    for rank in range(5):
        found[f"value {rank + 1} of 5"] = _picked([sum(each[:1]) for each in numbers], rank)
        found[f"sum {rank + 1} of 5"] = _picked([round(sum(each), 9) for each in numbers], rank)
    return found | {
        "longest": _picked([len(text) for text in texts]),
        "shortest": _picked([len(text) for text in texts], 0),
        "one of a ± pair": _picked([any(each) and [-x for x in each] in numbers for each in numbers]),
        "shares most": _picked(shared),
        "shares least": _picked(shared, 0),
        "roundest": _picked(zeros),
        "a denial": _picked(denies),
        "no denial": _picked(denies, 0),
        "odd polarity": _picked([denies.count(each) for each in denies], 0),
    }


def audit(asked: tuple[str, str], variants: int) -> tuple[dict[str, float], float]:
    """The percentage that each way of guessing scores, and the mean number of named mistakes on offer."""
    exercise, scores, mistakes = Registry()[asked[0]], Counter[str](), 0
    for seed in range(variants):
        item = draw_item(exercise, Draw(f"{asked} {seed}"), {}, asked[1], occasion=f"seed {seed}")
        mistakes += sum(bool(option.mistake) for option in item.options)
        for way, picks in guesses([option.text for option in item.options]).items():
            scores[way] += (item.right in picks) * 60 // len(picks)
    return {way: 100 * score / 60 / variants for way, score in scores.items()}, mistakes / variants


def _row(asked: tuple[str, str], variants: int) -> tuple[str, bool]:
    name = f"{': '.join(asked):52}"
    try:
        scores, mistakes = audit(asked, variants)
    except NoItem as refusal:
        return f"{name}{refusal}", False
    ways = sorted(scores, key=scores.__getitem__, reverse=True)
    way = next(way for way in ways if way.startswith(_PLAIN_WAYS))
    subtle = next(way for way in ways if not way.startswith(_PLAIN_WAYS))
    figures = f"{mistakes:8.1f}{scores[way]:7.1f}%  {way:16}{scores[subtle]:6.1f}%  {subtle}"
    return name + figures, scores[way] <= LIMIT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="an exercise, or exercise:part")
    parser.add_argument("--variants", type=int, default=1000)
    parser.add_argument(
        "--every-part", action="store_true", help="not only the part that is asked by default"
    )
    parser.add_argument("--jobs", type=int)
    arguments, registry = parser.parse_args(), Registry()
    asked = []
    for wanted in arguments.names or [name for name in registry.names if not name.startswith("code-")]:
        name, _, part = wanted.partition(":")
        if arguments.every_part:
            parts = draw_variant(registry[name], Draw(0), {}, occasion="seed 0").parts
            asked += [(name, each.name) for each in parts]
        else:
            asked.append((name, part or usual_part(registry[name], {})))
    print(f"{'exercise: part':52}mistakes   {'best plain way':25}best subtler way")
    passed = 0
    job = partial(_row, variants=arguments.variants)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for line, is_fair in pool.map(job, asked):
            passed += is_fair
            print(line + "  OVER" * (not is_fair), flush=True)
    print(f"{passed} of {len(asked)} are at most {LIMIT}% over {arguments.variants:,} variants.")
    return passed < len(asked)


if __name__ == "__main__":
    sys.exit(main())
